import { isDateFormat, readXlsx, type CellValue } from 'hucre'
import { daysOf } from '../../table'
import type { Cell } from '../row'
import { dateCell, serialOf1970, showsDate, type Book, type Worksheet } from './book'

const MARCH_1900 = Date.UTC(1900, 2, 1)

/** The built-in format [h]:mm:ss. */
const DURATION_STYLE = /<(\w+:)?xf [^>]*numFmtId="46"/

/** hucre would take durations for dates, and also amounts in a format such as [$₪-40D]. */
export function hasMisleadingFormat(styles: string): boolean {
  const formats = [...styles.matchAll(/formatCode="([^"]*)"/g)].map(([, code]) => code.replaceAll('&quot;', '"'))
  return DURATION_STYLE.test(styles) || formats.some((format) => isDateFormat(format) && !showsDate(format))
}

function toCell(value: CellValue, from1904: boolean): Cell {
  if (typeof value === 'number' || typeof value === 'string') return value
  if (!(value instanceof Date)) return value === null ? '' : String(value)
  // hucre makes up for the 29 February 1900 that spreadsheets count, and this undoes it.
  const leapDay = value.getTime() < MARCH_1900 ? 1 : 0
  const milliseconds = value.getTime() + (serialOf1970(from1904) - leapDay) / daysOf(1)
  return dateCell(daysOf(Math.round(milliseconds)), from1904)
}

/** Through hucre, which is twice as fast as SheetJS. */
export async function openXlsx(bytes: Uint8Array, maxRows?: number): Promise<Book> {
  const sheets: Book['sheets'] = []
  await readXlsx(bytes, {
    sheets: ({ name, hidden, veryHidden }) => {
      sheets.push({ name, hidden: !!(hidden || veryHidden) })
      return false
    },
  })
  async function read(index: number): Promise<Worksheet> {
    const book = await readXlsx(bytes, { sheets: [index], maxRows })
    const [{ rows, rowDefs, cells, merges = [], autoFilter }] = book.sheets
    const from1904 = book.dateSystem === '1904'
    for (const row of rows) for (let j = 0; j < row.length; j++) row[j] = toCell(row[j], from1904)
    return {
      rows: rows as Cell[][],
      partial: maxRows !== undefined && rows.length >= maxRows,
      hiddenRows: [...(rowDefs?.values() ?? [])].filter((row) => row.hidden).length,
      hasFilter: !!autoFilter,
      uncomputed: [...(cells?.values() ?? [])].filter((cell) => cell.formula !== undefined && cell.value === null)
        .length,
      merges: merges
        .filter((merge) => merge.startCol === merge.endCol)
        .map((merge) => ({ column: merge.startCol, from: merge.startRow, to: merge.endRow })),
    }
  }
  return { sheets, read }
}
