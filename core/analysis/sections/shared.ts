import { cellText, type Table } from '../../data/table'
import { columnsFrom } from '../../report/blocks'
import { formatPercent } from '../../report/format'
import type { Control, TableBlock, TableColumn } from '../../report/report'
import type { RegressionAnalysis } from '../common'
import { decimalsAt } from '../digits'
import type { SectionContext, SectionDefinition } from '../engine'
import { labelColumn } from '../rows'

/** A section that any engine with `predict` can list. */
export type SharedSection = SectionDefinition<RegressionAnalysis, object>
export type SharedContext = SectionContext<RegressionAnalysis, object>

/** The columns that say which rows of the user's sheet a table is about. */
export function rowColumns(file: Table, rows: Int32Array): TableColumn[] {
  const labels = labelColumn(file)
  const numbers: TableColumn = {
    label: 'Row',
    format: 'integer',
    values: new Float64Array(rows.length).map((_, i) => file.sheetRows[rows[i]]),
    help: `The row’s number in ${file.source.name}`,
  }
  if (!labels) return [numbers]
  return [numbers, { label: labels.name, format: 'text', values: Array.from(rows, (row) => cellText(labels, row)) }]
}

/** Makes columns in one unit, with the decimals that suit `errors`. */
export function columnMaker(
  errors: ArrayLike<number>,
): (label: string, values: Float64Array, help?: string) => TableColumn {
  const decimals = decimalsAt(errors)
  return (label, values, help) => ({ label, format: 'number', values, help, decimals })
}

/** A column of remarks, unless there are none. */
export const noteColumns = (values: string[]): TableColumn[] =>
  values.some(Boolean) ? [{ label: 'Note', format: 'text', values }] : []

const LEVELS = [0.5, 0.8, 0.9, 0.95, 0.99]

/** Sets the probability of every interval in the analysis. */
export function levelControl(level: number): Control {
  const options = [...new Set([...LEVELS, level])]
    .sort((a, b) => a - b)
    .map((value) => ({ value, label: formatPercent(value) }))
  return { key: 'level', label: 'Interval', input: 'select', value: level, options }
}

export const settingsTable = (settings: string[][]): TableBlock => ({
  type: 'table',
  id: 'settings',
  title: 'Settings',
  caption: 'With the same data, these settings give the same results.',
  columns: columnsFrom(settings, [
    ['Setting', 'text', ([label]) => label],
    ['Value', 'text', ([, value]) => value],
  ]),
})
