interface ColumnBase {
  /** Unique in its table. */
  name: string
  /** Why no analysis may use the column yet, such as stray text among numbers. It names the cells and the remedy. */
  fault?: string
}

export interface NumericColumn extends ColumnBase {
  kind: 'numeric'
  /** In shared memory. NaN is missing. */
  values: Float64Array
}

/** Categories can be predictors; labels only name their rows. */
export interface TextColumn extends ColumnBase {
  kind: 'categorical' | 'label'
  /** In shared memory: an index into `levels`, or −1 for missing. */
  codes: Int32Array
  /** Categories are sorted unless the user ordered them. The first is the default reference level. */
  levels: string[]
}

export type Column = NumericColumn | TextColumn

/** Immutable. Preparing data makes a new table that shares the untouched columns. */
export interface Table {
  source: { name: string; sheet?: string; checksum: string }
  rowCount: number
  /** Each row's number in the user's own sheet, from 1. */
  sheetRows: Int32Array
  columns: Column[]
  /** Non-zero for a row that a filter leaves out. */
  excluded?: Int32Array
  /** One sentence for each preparation step, for the report. */
  preparation: string[]
}
