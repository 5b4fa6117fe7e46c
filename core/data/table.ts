import type { Step } from './prepare/steps'

interface ColumnBase {
  /** Unique in its table. */
  name: string
  /** Why no analysis may use the column yet, such as stray text among numbers. It begins with the quoted name. */
  fault?: string
}

export interface NumericColumn extends ColumnBase {
  kind: 'numeric'
  /** In shared memory. NaN is missing. */
  values: Float64Array
  /** The values are days since 1 January 1970. */
  date?: boolean
  /** Cells that hold something else than a number, by row index. They are NaN in `values`, and the column has a fault. */
  strays?: { rows: number[]; texts: string[] }
}

export interface CategoricalColumn extends ColumnBase {
  kind: 'categorical'
  /** In shared memory: an index into `levels`, or −1 for missing. */
  codes: Int32Array
  /** Sorted unless the user ordered them. The first is the default reference level. */
  levels: string[]
  /** The cells are numbers or dates with two plausible readings. The column has a fault until the user picks one. */
  ambiguous?: 'decimal' | 'dateOrder'
}

/** Names its rows and is never a predictor. Packed, so that a million labels cost nothing to send: use `cellText`. */
export interface LabelColumn extends ColumnBase {
  kind: 'label'
  /** In shared memory: the UTF-16 code units of all labels, end to end. */
  units: Uint16Array
  /** In shared memory: row i's label runs from `starts[i]` to `starts[i + 1]`, and is empty if missing. */
  starts: Int32Array
}

export type Column = NumericColumn | CategoricalColumn | LabelColumn

/** Immutable. Preparing data makes a new table that shares the untouched columns. */
export interface Table {
  source: { name: string; sheet?: string; checksum: string }
  rowCount: number
  /** Each row's number in the user's own sheet, from 1. */
  sheetRows: Int32Array
  columns: Column[]
  /** For a row that is left out, the number from 1 of the sentence in `preparation` that says why. Otherwise 0. */
  excluded?: Int32Array
  /** One sentence for each preparation step, for the report. */
  preparation: string[]
  /** What a prepared table was made from, so that a second file can be taken through the same steps. */
  origin?: { columns: Column[]; steps: Step[] }
}

const DAY_MS = 86_400_000

export const daysOf = (milliseconds: number): number => milliseconds / DAY_MS

/** In ISO order, with as much of the time as is not zero. */
export function dateText(days: number): string {
  const date = new Date(Math.round(days * DAY_MS))
  if (Number.isNaN(date.getTime())) return String(days)
  return date
    .toISOString()
    .replace(/(T00:00:00\.000|:00\.000|\.000)?Z$/, '')
    .replace('T', ' ')
}

/** A cell in full, or '' if it is missing. */
export function cellText(column: Column, row: number): string {
  if (column.kind === 'categorical') return column.levels[column.codes[row]] ?? ''
  if (column.kind === 'label') {
    let text = ''
    for (let k = column.starts[row]; k < column.starts[row + 1]; k++) text += String.fromCharCode(column.units[k])
    return text
  }
  const value = column.values[row]
  if (Number.isNaN(value)) return ''
  return column.date ? dateText(value) : String(value)
}
