import { dateText } from '../../table'
import type { Cell } from '../row'

/** A workbook as either library reads it. */
export interface Book {
  sheets: { name: string; hidden: boolean }[]
  read(index: number): Promise<Worksheet>
}

export interface Worksheet {
  /** From the sheet's first row and column, with '' for an empty cell. */
  rows: Cell[][]
  /** Cut short for a preview. */
  partial?: boolean
  hiddenRows: number
  hasFilter: boolean
  /** Formulas that were saved without their values. */
  uncomputed: number
  /** Cells merged down one column, by indexes from 0. */
  merges: { column: number; from: number; to: number }[]
}

/** Serial numbers below this are times of day or durations, and spreadsheets count a 29 February 1900 among them. */
const FIRST_TRUE_DATE = 61
export const serialOf1970 = (from1904: boolean): number => (from1904 ? 24_107 : 25_569)

/** Whether a number format shows a date or a time of day. A duration, such as [h]:mm, is a number of days. */
export const showsDate = (format: string): boolean =>
  !/\[(h+|m+|s+)\]/i.test(format) && /[ydh]|mmm|ss/i.test(format.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|general/gi, ''))

/** A number that the sheet shows as a date or time. */
export const dateCell = (serial: number, from1904: boolean): Cell =>
  serial < FIRST_TRUE_DATE ? serial : dateText(serial - serialOf1970(from1904))
