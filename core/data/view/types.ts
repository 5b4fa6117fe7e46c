import { z } from 'zod'
import type { ColumnType, DateOrder, DecimalMark } from '../import/options'
import type { CategoricalColumn, Column, Table } from '../table'

export interface ColumnOutline {
  name: string
  kind: Column['kind']
  type: ColumnType
  fault?: string
  /** The index of the first row with stray text. */
  firstStray?: number
  /** A categorical column's levels, cut short if there are hundreds. */
  levels?: string[]
}

/** What the window knows of a table. It takes no pass over the rows of any column. */
export interface TableOutline {
  source: Table['source']
  rowCount: number
  excludedCount: number
  /** What the reader did that the user should know. */
  notes: string[]
  columns: ColumnOutline[]
}

export interface ColumnSummary extends ColumnOutline {
  missing: number
  /** Counts in equal bins, or of the first levels. */
  histogram: number[]
  /** Of the finite values. */
  numbers?: { min: number; max: number; mean: number; sd: number; decimals: number }
  /** A numeric column's values in ascending order, if they are few enough to be categories. */
  distinct?: number[]
  /** The rows at each level. `levels` is complete in a summary. */
  counts?: number[]
  strayCount?: number
  /** A value such as −999, far from all the others, which may stand for a missing one. */
  suspectCode?: number
  ambiguous?: CategoricalColumn['ambiguous']
  /** Groups of levels that differ only by case or spacing. */
  similar?: string[][]
}

const index = z.int().min(0)

export const columnRange = z.strictObject({ column: index, columns: z.int().min(0).max(500) })
export const gridRange = columnRange.extend({ row: index, rows: z.int().min(0).max(1000) })
export const firstLookRequest = z.discriminatedUnion('plot', [
  z.strictObject({ plot: z.literal('scatter'), x: z.string(), y: z.string(), colour: z.string().optional() }),
  /** Of many columns, it shows those most correlated with `around`. */
  z.strictObject({ plot: z.literal('correlation'), around: z.string().optional() }),
])

export type ColumnRange = z.infer<typeof columnRange>
export type GridRange = z.infer<typeof gridRange>
export type FirstLookRequest = z.infer<typeof firstLookRequest>

export interface GridRow {
  sheetRow: number
  /** Why the row is left out. */
  excluded?: string
  /** In full; '' is missing. */
  cells: string[]
  /** Positions in `cells` of stray text. */
  strays?: number[]
}

export interface ImportPreview {
  name: string
  /** A workbook's sheets, and the one that was read. */
  sheets?: string[]
  sheet?: string
  /** Of a text file. */
  separator?: string
  encoding?: string
  /** 0 if the table has no names. */
  headerRow: number
  /** Each is absent if no cell depends on it, or if it cannot be told. */
  decimal?: DecimalMark
  dateOrder?: DateOrder
  /** The file's first rows as they stand, for choosing the header. */
  top: { sheetRow: number; cells: string[] }[]
  /** What the reader did that the user should know, such as reading hidden rows. */
  notes: string[]
  /** Only the start of a large file was read, so `rowCount` is an estimate. */
  partial: boolean
  rowCount: number
  columnCount: number
  /** The first columns and rows. */
  columns: ColumnSummary[]
  rows: GridRow[]
  /** The first of the columns, anywhere in the table, that have a fault or similar levels. */
  doubtful: ColumnSummary[]
  /** Why these options give no table. The other fields hold what is known, so that the user can change them. */
  problem?: string
}
