import type { Column, Table } from '../table'

/** Allows for numbers that were rounded for display before they were saved. */
const TOLERANCE = 2e-3
/** A row without a name is judged only below this many others. */
const MIN_ROWS = 5

type Measure = 'sum' | 'mean'

/** Whether `values[row]` is that measure of the rows from `from` up to it. Undefined if that would say nothing. */
function agrees(
  values: Float64Array,
  from: number,
  row: number,
  skipped: Set<number>,
  measure: Measure,
): boolean | undefined {
  let [count, sum, least, most] = [0, 0, Infinity, -Infinity]
  for (let i = from; i < row; i++) {
    const value = values[i]
    if (Number.isNaN(value) || (skipped.size > 0 && skipped.has(i))) continue
    count++
    sum += value
    least = Math.min(least, value)
    most = Math.max(most, value)
  }
  const expected = measure === 'sum' ? sum : sum / count
  // A mean lies among the values, where chance could put a case, so it must be exact and not a round number.
  const tolerance = measure === 'sum' ? TOLERANCE : 1e-9
  if (!(Math.abs(values[row] - expected) <= tolerance * Math.abs(expected))) return false
  const isTelling = measure === 'sum' ? sum > most || sum < least : least < most && !Number.isInteger(100 * expected)
  return isTelling || undefined
}

/** The count of columns that show the row to be such a measure, or 0 if any of its numbers speaks against that. */
function evidence(columns: Column[], from: number, row: number, skipped: Set<number>, measure: Measure): number {
  let count = 0
  for (const column of columns) {
    if (column.kind !== 'numeric' || Number.isNaN(column.values[row])) continue
    const verdict = agrees(column.values, from, row, skipped, measure)
    if (verdict === false) return 0
    if (verdict) count++
  }
  return count
}

/**
 * The numbers of the rows that only add up others, in whatever language: those `named` like a total that add up the
 * rows since the last one, and a last row that adds up or averages the whole table.
 */
export function findTotals({ columns, rowCount, sheetRows }: Table, named: number[]): number[] {
  const found = new Set<number>()
  const candidates = new Set(named)
  for (let [row, from] = [0, 0]; candidates.size > 0 && row < rowCount; row++) {
    if (!candidates.has(sheetRows[row])) continue
    if (evidence(columns, from, row, found, 'sum') > 0) found.add(row)
    from = row + 1
  }
  const last = rowCount - 1
  const hasBlank = columns.some((column) => column.kind === 'numeric' && Number.isNaN(column.values[last]))
  const needed = hasBlank || candidates.has(sheetRows[last]) || sheetRows[last] > sheetRows[last - 1] + 1 ? 1 : 2
  const isTotal = (measure: Measure): boolean => evidence(columns, 0, last, found, measure) >= needed
  if (last >= MIN_ROWS && (isTotal('sum') || isTotal('mean'))) found.add(last)
  return [...found].map((row) => sheetRows[row])
}
