import { formatCount, listNames } from '../../report/format'
import { cleanText } from './cells'
import type { Row } from './row'

/** Rows of cells from a text file or a workbook, before anything is known of the table in them. */
export interface Sheet {
  /** In a workbook: this sheet's name, and those of all. */
  name?: string
  names?: string[]
  /** In a text file, whose rows may differ in length. */
  separator?: string
  encoding?: string
  /** No fewer than the rows that hold anything. */
  capacity: number
  /** The length of a workbook's longest row. */
  width?: number
  /** Only the start was read, and this is the share of the file that it takes, or 0 if unknown. */
  partial?: { share: number }
  notes: string[]
  /** Starts again at each call. */
  rows(): Iterable<Row>
}

export interface HeadRow {
  number: number
  cells: string[]
  /** Its line in a text file has quotation marks. */
  quoted: boolean
}

const HEAD_ROWS = 200
const HEAD_CELLS = 20_000
const MIN_HEAD_ROWS = 6
const ROWS_NAMED = 5

/** The rules of a Markdown or console table, and the fence around one that was copied from a page. */
export const DECORATION = /^(:?[-=+]{3,}:?|```\w*)$/

export const isEmptyRow = (cells: string[]): boolean => cells.every((cell) => cell === '' || DECORATION.test(cell))

/** The first rows that hold anything, cleaned. Of those above a known `headerRow`, the first and last are enough. */
export function headOf(rows: Iterable<Row>, headerRow = 0): HeadRow[] {
  const head: HeadRow[] = []
  let cellCount = 0
  for (const row of rows) {
    if (head.length > 0 && row.number < headerRow - 1) continue
    const cells = row.toCells().map((cell) => cleanText(String(cell)))
    if (isEmptyRow(cells)) continue
    head.push({ number: row.number, cells, quoted: row.quoted })
    cellCount += cells.length
    if (head.length === HEAD_ROWS || (cellCount > HEAD_CELLS && head.length >= MIN_HEAD_ROWS)) break
  }
  return head
}

/** As in “rows 3, 7 and 9”. */
export function listRows(numbers: number[]): string {
  const named = numbers.slice(0, ROWS_NAMED).map(String)
  if (numbers.length > ROWS_NAMED) named.push(formatCount(numbers.length - ROWS_NAMED, 'other'))
  return `${numbers.length === 1 ? 'row' : 'rows'} ${listNames(named)}`
}

/** The most frequent of the values, and the larger at a tie. */
export function mode(values: number[]): number {
  const counts = new Map<number, number>()
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1)
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0
}
