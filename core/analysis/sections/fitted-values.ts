import { columnFinder } from '../../data/find-column'
import { isMissingAt } from '../../data/prepare/derive'
import type { NumericColumn, Table } from '../../data/table'
import { range } from '../../numeric/arrays'
import { listNames } from '../../report/format'
import { pointsOf, type Sample } from '../sample'
import { columnMaker, noteColumns, rowColumns, type SharedSection } from './shared'

const ROWS_SHOWN = 10
const CHEAP_ROWS = 20_000

/** Why a row of the table is not in the sample. */
function reasonsLeftOut(table: Table, sample: Sample): (row: number) => string {
  const find = columnFinder(table)
  const withBlanks = sample.dropped.missing.map(({ column }) => find(column))
  return (row) => {
    if (table.excluded?.[row]) return 'Filtered or excluded'
    const blank = withBlanks.filter((column) => isMissingAt(column, row)).map(({ name }) => name)
    return blank.length > 0 ? `Blank ${listNames(blank, 3)}` : 'Zero weight'
  }
}

export const fittedValuesSection: SharedSection = {
  id: 'fitted-values',
  title: 'Fitted values',
  onDemand: 'The fit and the residual of every row, to export beside your sheet.',
  isCheap: ({ table }, engine) => engine.fittedValues !== undefined && table.rowCount <= CHEAP_ROWS,
  build(context, engine) {
    const { table, sample, analysis } = context
    const means = engine.fittedValues?.(context) ?? engine.predict!(context, pointsOf(sample), analysis.view.level).mean
    const fitted = new Float64Array(table.rowCount).fill(NaN)
    sample.rows.forEach((row, i) => (fitted[row] = means[i]))
    const observed = (columnFinder(table)(sample.response.name) as NumericColumn).values
    const residuals = fitted.map((value, row) => observed[row] - value)
    const numberColumn = columnMaker(residuals)
    const rows = range(0, table.rowCount)
    const reason = reasonsLeftOut(table, sample)
    const notes =
      sample.dropped.total > 0 ? Array.from(rows, (row) => (Number.isNaN(fitted[row]) ? reason(row) : '')) : []
    return [
      {
        type: 'table',
        id: 'fitted-values',
        title: `Fitted values and residuals of ${sample.response.name}`,
        caption:
          `Row is the row’s number in ${table.source.name}. The residual is the observed value minus the fitted one.` +
          (notes.length > 0 ? ' Rows that were left out keep their place, with the reason.' : ''),
        columns: [
          ...rowColumns(table, rows),
          numberColumn('Observed', observed),
          numberColumn('Fitted', fitted, 'The posterior mean'),
          numberColumn('Residual', residuals),
          ...noteColumns(notes),
        ],
        rowLimit: ROWS_SHOWN,
      },
    ]
  },
}
