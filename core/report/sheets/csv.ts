import { rowCount, rowRange } from '../cells'
import { fileStem, uniqueNamer } from '../file-names'
import type { ExportedFile } from '../options'
import type { Report, TableBlock } from '../report'
import { joinBytes } from './bytes'
import { sheetColumns } from './columns'
import { aboutRows, listTables } from './contents'
import { delimitedText } from './delimited'

/** Without it Excel reads UTF-8 as the system's legacy encoding. */
const BYTE_ORDER_MARK = '\ufeff'
const ROWS_AT_ONCE = 2000

const encode = (text: string): Uint8Array => new TextEncoder().encode(text)

/** Every row at full precision, a slice at a time, since a million rows can outgrow the longest string. */
export function tableCsv(table: TableBlock): Uint8Array {
  const columns = sheetColumns(table)
  const total = rowCount(table)
  const chunks = [encode(BYTE_ORDER_MARK + delimitedText([columns.map(({ label }) => label)], ','))]
  for (let start = 0; start < total; start += ROWS_AT_ONCE) {
    const rows = rowRange(start, Math.min(total, start + ROWS_AT_ONCE))
    chunks.push(
      encode(
        delimitedText(
          rows.map((row) => columns.map(({ cell }) => cell(row))),
          ',',
        ),
      ),
    )
  }
  return joinBytes(chunks)
}

export function writeCsv(report: Report): ExportedFile[] {
  const unique = uniqueNamer((name, count) => `${name}-${count}`)
  const aboutName = `${unique('about')}.csv`
  const tables = listTables(report).map((listed) => ({
    ...listed,
    name: `${unique(fileStem(listed.prefix + listed.table.id, 'table'))}.csv`,
  }))
  const index = tables.map(({ name, table }) => [name, `${table.title}. ${table.caption}`.trim()])
  const about = delimitedText([['Item', 'Value'], ...aboutRows(report), ...index], ',')
  return [
    ...tables.map(({ name, table }) => ({ name, bytes: tableCsv(table) })),
    { name: aboutName, bytes: encode(BYTE_ORDER_MARK + about) },
  ]
}
