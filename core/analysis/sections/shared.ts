import { cellText, type Table } from '../../data/table'
import type { TableColumn } from '../../report/report'
import type { RegressionAnalysis } from '../common'
import type { SectionContext, SectionDefinition } from '../engine'
import { labelColumn } from '../rows'

/** A section that any engine with `predict` can list. */
export type SharedSection = SectionDefinition<RegressionAnalysis, object>
export type SharedContext = SectionContext<RegressionAnalysis, object>

/** The columns that say which rows of the user's sheet a table is about. */
export function rowColumns(file: Table, rows: Int32Array, labels = labelColumn(file)): TableColumn[] {
  const numbers: TableColumn = {
    label: 'Row',
    format: 'integer',
    values: new Float64Array(rows.length).map((_, i) => file.sheetRows[rows[i]]),
    help: `The row’s number in ${file.source.name}`,
  }
  if (!labels) return [numbers]
  return [numbers, { label: labels.name, format: 'text', values: Array.from(rows, (row) => cellText(labels, row)) }]
}

export const numberColumn = (label: string, values: TableColumn['values'], help?: string): TableColumn => ({
  label,
  format: 'number',
  values,
  help,
})

/** A column of remarks, unless there are none. */
export const noteColumns = (values: string[]): TableColumn[] =>
  values.some(Boolean) ? [{ label: 'Note', format: 'text', values }] : []
