import type { ColumnOutline, ColumnRange, ColumnSummary, GridRange, GridRow } from '../../../core/data/view/types'

/** What a grid shows. A new object stands for changed contents. */
export interface GridSource {
  rowCount: number
  columns: ColumnOutline[]
  rows(range: GridRange): Promise<GridRow[]>
  summaries(range: ColumnRange): Promise<ColumnSummary[]>
}

/** By indexes from 0. */
export interface CellPlace {
  row: number
  column: number
}

/** The cell under the cursor, once its row has arrived. */
export interface ActiveCell {
  column: ColumnOutline
  sheetRow: number
  text: string
  excluded?: string
}
