import { cellText, type Column, type Table } from '../data/table'
import { formatCount, formatInteger, listNames } from '../report/format'
import type { Sample } from './sample'

const COLUMNS_NAMED = 5

function blankCounts({ missing }: Sample['dropped']): string {
  const counts = missing
    .toSorted((a, b) => b.rows - a.rows)
    .map(({ column, rows }) => `${formatInteger(rows)} in ${column}`)
  if (counts.length <= COLUMNS_NAMED) return listNames(counts)
  const others = formatCount(counts.length - COLUMNS_NAMED + 1, 'other column')
  return listNames([...counts.slice(0, COLUMNS_NAMED - 1), `some in ${others}`])
}

/** “111 of 153 rows were used. Left out: 42 with blanks (37 in Ozone and 7 in Solar.R).” */
export function describeRows({ rows, dropped }: Pick<Sample, 'rows' | 'dropped'>): string {
  const { total, filtered, zeroWeight, missing } = dropped
  if (total === 0) return `All ${formatCount(rows.length, 'row')} were used.`
  const where = missing.length === 1 ? `a blank in ${missing[0].column}` : `blanks (${blankCounts(dropped)})`
  const reasons = [
    { count: total - filtered - zeroWeight, reason: `with ${where}` },
    { count: filtered, reason: 'filtered or excluded' },
    { count: zeroWeight, reason: 'with zero weight' },
  ].flatMap(({ count, reason }) => (count > 0 ? `${formatInteger(count)} ${reason}` : []))
  return `${formatInteger(rows.length)} of ${formatCount(rows.length + total, 'row')} were used. Left out: ${listNames(reasons)}.`
}

/** The first column of labels, which says what each row is. */
export const labelColumn = (table: Table): Column | undefined => table.columns.find((column) => column.kind === 'label')

/** Names a row of the table, given its index: “Row 12”, or “Row 12 (Norway)”. */
export function rowNamer(table: Table): (index: number) => string {
  const labels = labelColumn(table)
  return (index) => {
    const label = labels && cellText(labels, index)
    return `Row ${table.sheetRows[index]}${label ? ` (${label})` : ''}`
  }
}
