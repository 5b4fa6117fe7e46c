import { InputError } from '../../errors'
import { rowCount, rowRange } from '../cells'
import { uniqueNamer } from '../file-names'
import { formatInteger } from '../format'
import { printable } from '../markup'
import type { Report, TableBlock } from '../report'
import { wrapText } from '../wrap'
import type { CellStyle } from './cell-styles'
import { type SheetCell, type SheetColumn, sheetColumns } from './columns'
import { aboutRows, type ListedTable, listTables } from './contents'
import { MAX_SHEET_ROWS, packWorkbook, type Sheet } from './workbook'

const MAX_SHEET_COLUMNS = 16_384
const MAX_NAME_LENGTH = 31
const ABOUT_WIDTHS = [34, 110]
/** Each part of the file must stay below the 4 GB that a plain zip archive can describe. */
const MAX_SHEET_CELLS = 50_000_000

/** Without the characters that Excel forbids in a sheet's name. */
function sheetName(title: string, length = MAX_NAME_LENGTH): string {
  const words = title
    .replace(/'/g, '’')
    .replace(/[\\/?*:[\]\s]+/g, ' ')
    .trim()
  const cut =
    words.length > length
      ? words
          .slice(0, length + 1)
          .replace(/ \S*$/, '')
          .slice(0, length)
      : words
  return printable(cut).trim() || 'Table'
}

/** A title cut short says less than the table's id does. */
function tabLabel({ table: { id, title }, prefix }: ListedTable): string {
  const fits = (prefix + title).length <= MAX_NAME_LENGTH
  return prefix + (fits ? title : id.replaceAll('-', ' ').replace(/^./, (first) => first.toUpperCase()))
}

function columnWidth({ label, format, cell }: SheetColumn, count: number): number {
  const cells = rowRange(0, Math.min(count, 200)).map(cell)
  const lengths = cells.map((value) => (typeof value === 'string' ? value.length : format === 'integer' ? 7 : 13))
  return 2 + Math.min(80, Math.max(Math.min(label.length + 1, 22), ...lengths))
}

/** Styles change only what is displayed: the cell holds every digit. */
function cellStyle({ format }: SheetColumn, row: number, value: SheetCell): CellStyle {
  if (row === 0) return format === 'text' ? 'header' : 'numberHeader'
  if (format === 'text') return 'text'
  if (typeof value !== 'number') return 'right'
  if (format === 'percent') return 'percent'
  if (format === 'integer') return 'plain'
  const size = Math.abs(value)
  return size >= (format === 'bayes-factor' ? 1e5 : 1e8) || (size > 0 && size < 1e-3) ? 'scientific' : 'decimal'
}

/** A table longer than a sheet goes on in further sheets, each with the header. */
function tableSheets(table: TableBlock, nextName: () => string): Sheet[] {
  const columns = sheetColumns(table)
  if (columns.length > MAX_SHEET_COLUMNS) {
    const [count, limit] = [columns.length, MAX_SHEET_COLUMNS].map(formatInteger)
    throw new InputError(`The table “${table.title}” has ${count} columns, and Excel holds ${limit}. Export it as CSV.`)
  }
  const total = rowCount(table)
  const perSheet = Math.min(MAX_SHEET_ROWS - 1, Math.floor(MAX_SHEET_CELLS / columns.length))
  return rowRange(0, Math.max(1, Math.ceil(total / perSheet))).map((part) => ({
    name: nextName(),
    frozen: true,
    widths: columns.map((column) => columnWidth(column, total)),
    rowCount: 1 + Math.min(perSheet, total - part * perSheet),
    row: (index) => columns.map(({ label, cell }) => (index === 0 ? label : cell(part * perSheet + index - 1))),
    style: (row, column, value) => cellStyle(columns[column], row, value),
  }))
}

const linesOf = (text: string, width: number): number => wrapText(text, width - 2, (part) => part.length).length

function aboutSheet(report: Report, name: string, sheets: (Sheet & ListedTable)[]): Sheet {
  const about = [...aboutRows(report), [], ['Sheet', 'What it holds']]
  const index = sheets.map(({ name, table }) => [name, `${table.title}. ${table.caption}`.trim()])
  const rows = [...about, ...index]
  return {
    name,
    widths: ABOUT_WIDTHS,
    lines: (row) => Math.max(1, ...rows[row].map((text, j) => linesOf(String(text ?? ''), ABOUT_WIDTHS[j]))),
    rowCount: rows.length,
    row: (index) => rows[index],
    style: (row, column) =>
      row === about.length - 1 ? 'header' : column ? 'wrapped' : row < about.length ? 'label' : 'link',
    links: sheets.map((sheet, k) => ({ row: about.length + k, column: 0, sheet: sheet.name })),
  }
}

export function writeXlsx(report: Report): Uint8Array {
  const unique = uniqueNamer((name, count) => `${sheetName(name, MAX_NAME_LENGTH - 6)} (${count})`)
  // Excel keeps this name for its own log of changes.
  unique('History')
  const aboutName = unique('About')
  const sheets = listTables(report).flatMap((listed) =>
    tableSheets(listed.table, () => unique(sheetName(tabLabel(listed)))).map((sheet) => ({
      ...sheet,
      ...listed,
    })),
  )
  return packWorkbook([aboutSheet(report, aboutName, sheets), ...sheets])
}
