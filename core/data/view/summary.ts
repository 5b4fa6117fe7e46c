import { sumOf } from '../../numeric/arrays'
import { moments } from '../../numeric/moments'
import { decimalsFor } from '../../report/format'
import { evenIndexes, extent } from '../../report/thin'
import type { ColumnType } from '../import/options'
import { levelCounts, similarLevels } from '../levels'
import type { Column, NumericColumn, Table } from '../table'
import type { ColumnOutline, ColumnRange, ColumnSummary, TableOutline } from './types'

const OUTLINED_LEVELS = 200
const FEW_VALUES = 100
const BINS = 16
/** The grid shows this many significant digits of a column's largest value, if its values have so many. */
const SHOWN_DIGITS = 6

export const typeOf = (column: Column): ColumnType => (column.kind === 'numeric' && column.date ? 'date' : column.kind)

function outlineColumn(column: Column): ColumnOutline {
  const { name, kind, fault } = column
  const outline: ColumnOutline = { name, kind, type: typeOf(column) }
  if (fault) outline.fault = fault
  if (column.kind === 'numeric' && column.strays) outline.firstStray = column.strays.rows[0]
  if (column.kind === 'categorical') outline.levels = column.levels.slice(0, OUTLINED_LEVELS)
  return outline
}

export function outlineTable({ source, rowCount, excluded, columns, preparation, origin }: Table): TableOutline {
  const notes = preparation.slice(0, preparation.length - (origin?.steps.length ?? 0))
  const excludedCount = excluded?.reduce((count, reason) => count + (reason ? 1 : 0), 0) ?? 0
  return { source, rowCount, excludedCount, notes, columns: columns.map(outlineColumn) }
}

/** The fewest decimals that show the column's values, so that their points line up. */
function shownDecimals(values: Float64Array, largest: number): number {
  const sample = evenIndexes(values.length, 200)
    .map((i) => values[i])
    .filter(Number.isFinite)
  const most = largest > 0 ? Math.min(12, Math.max(2, decimalsFor(largest, SHOWN_DIGITS))) : 0
  let decimals = 0
  while (decimals < most && sample.some((value) => Number(value.toFixed(decimals)) !== value)) decimals++
  return decimals
}

function fewValues(values: Float64Array): number[] | undefined {
  const seen = new Set<number>()
  for (let i = 0; i < values.length; i++)
    if (Number.isFinite(values[i]) && seen.add(values[i]).size > FEW_VALUES) return undefined
  return [...seen].sort((a, b) => a - b)
}

function summariseNumbers(values: Float64Array): Pick<ColumnSummary, 'missing' | 'histogram' | 'numbers'> {
  const { count, mean, sd } = moments(values)
  const [min, max] = extent(values)
  const decimals = count ? shownDecimals(values, Math.max(-min, max)) : 0
  const bins = decimals === 0 && count ? Math.min(BINS, Math.floor(max - min) + 1) : BINS
  const histogram = new Array<number>(count ? bins : 0).fill(0)
  const scale = max > min ? bins / (max - min) : 0
  let missing = 0
  for (let i = 0; i < values.length; i++) {
    if (Number.isFinite(values[i])) histogram[Math.min(bins - 1, Math.floor((values[i] - min) * scale) || 0)]++
    else if (Number.isNaN(values[i])) missing++
  }
  return { missing, histogram, numbers: count ? { min, max, mean, sd: sd || 0, decimals } : undefined }
}

/** The column's least or greatest value, if it is written in nines and no other is a third of its size on that side. */
export function suspectCode({ values, date }: NumericColumn): number | undefined {
  return (date ? [] : extent(values)).find((end) => {
    if (!/^-?9{2,}$/.test(String(end))) return false
    return (
      values.some((value) => value !== end && Number.isFinite(value)) &&
      values.every((value) => value === end || !(value / end > 1 / 3))
    )
  })
}

export function summariseColumn(column: Column): ColumnSummary {
  const outline = outlineColumn(column)
  if (column.kind === 'numeric') {
    const summary = summariseNumbers(column.values)
    const strayCount = column.strays?.rows.length
    return {
      ...outline,
      ...summary,
      missing: summary.missing - (strayCount ?? 0),
      strayCount,
      suspectCode: suspectCode(column),
      distinct: fewValues(column.values),
    }
  }
  if (column.kind === 'label') {
    const { starts } = column
    let missing = 0
    for (let i = 1; i < starts.length; i++) if (starts[i] === starts[i - 1]) missing++
    return { ...outline, missing, histogram: [] }
  }
  const counts = levelCounts(column)
  const missing = column.codes.length - sumOf(counts)
  if (column.ambiguous) return { ...outline, missing, histogram: [], ambiguous: column.ambiguous }
  return {
    ...outline,
    missing,
    histogram: counts.slice(0, BINS),
    levels: column.levels,
    counts,
    similar: similarLevels(column),
  }
}

/** Enough of the column for a summary of the rows that are not left out. */
function withoutExcluded(column: Column, excluded?: Int32Array): Column {
  if (!excluded || column.kind === 'label') return column
  const isKept = (_: number, row: number): boolean => !excluded[row]
  if (column.kind === 'categorical') return { ...column, codes: column.codes.filter(isKept) }
  const strays = column.strays && { ...column.strays, rows: column.strays.rows.filter((row) => !excluded[row]) }
  return { ...column, values: column.values.filter(isKept), strays }
}

export const summariseColumns = (
  { columns: all, excluded }: Table,
  { column, columns }: ColumnRange,
): ColumnSummary[] =>
  all.slice(column, column + columns).map((each) => summariseColumn(withoutExcluded(each, excluded)))
