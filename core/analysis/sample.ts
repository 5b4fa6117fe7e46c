import { dateText, type Column } from '../data/table'
import { InputError } from '../errors'
import { meanOf } from '../numeric/arrays'
import { sharedColumns } from '../numeric/shared-memory'
import { formatInteger } from '../report/format'
import type { Points } from './engine'

/** Which columns an analysis reads. */
export interface Roles {
  response?: string
  predictors?: string[]
  factors?: string[]
  weights?: string
  standardErrors?: string
}

export interface Predictor {
  name: string
  /** In shared memory, and never written to. For a factor, indexes into `levels`. */
  values: Float64Array
  /** A factor's levels. In a subset of the sample, some may have no rows. */
  levels?: string[]
  /** The values are days since 1 January 1970. */
  date?: boolean
}

/** The complete, finite rows of the columns in use: all that an engine sees of the data. */
export interface Sample {
  response: { name: string; values: Float64Array }
  predictors: Predictor[]
  /** Positive precision weights. */
  weights?: { name: string; values: Float64Array }
  /** The response's known, positive standard errors. */
  standardErrors?: { name: string; values: Float64Array }
  /** Each row's index in the table. */
  rows: Int32Array
  /** Rows left out. One with several blanks counts under each of their columns. */
  dropped: { total: number; filtered: number; zeroWeight: number; missing: { column: string; rows: number }[] }
}

export const MIN_ROWS = 3

function copyRows(source: Float64Array, rows: Int32Array, copy: Float64Array): Float64Array {
  for (let i = 0; i < rows.length; i++) copy[i] = source[rows[i]]
  return copy
}

/** The given rows, in ascending order, of each array. One that is already just that is shared rather than copied. */
export function gather(sources: Float64Array[], rows: Int32Array): Float64Array[] {
  const isReady = (source: Float64Array): boolean =>
    source.length === rows.length && source.buffer instanceof SharedArrayBuffer
  const copies = sharedColumns(sources.filter((source) => !isReady(source)).length, rows.length)
  let next = 0
  return sources.map((source) => (isReady(source) ? source : copyRows(source, rows, copies[next++])))
}

/** The name of the level that a column's code or number stands for. */
export function levelText(column: Column, cell: number): string {
  if (column.kind === 'categorical') return column.levels[cell]
  return column.kind === 'numeric' && column.date ? dateText(cell) : String(cell)
}

/** Differences in the last digits, as a formula leaves them, are no variation. */
export function requireVariation({ name, values }: Sample['response']): void {
  const [first] = values
  if (values.some((value) => Math.abs(value - first) > 4 * Number.EPSILON * Math.abs(first))) return
  const constant = `it is ${Number(first.toPrecision(15))} in all ${formatInteger(values.length)} rows used`
  throw new InputError(`The response “${name}” is constant: ${constant}. Choose a column that varies.`)
}

/** The sample at the given positions, as for one fold. Factors keep all their levels. It overwrites `room`, if given. */
export function subsample(sample: Sample, positions: Int32Array, room?: Float64Array[]): Sample {
  const { response, predictors, weights } = sample
  const sources = [response, ...predictors, ...(weights ? [weights] : [])].map((variable) => variable.values)
  const copies = room ?? sharedColumns(sources.length, positions.length)
  const [y, ...others] = sources.map((source, j) =>
    copyRows(source, positions, copies[j].subarray(0, positions.length)),
  )
  return {
    ...sample,
    response: { ...response, values: y },
    predictors: predictors.map((predictor, j) => ({ ...predictor, values: others[j] })),
    weights: weights && { ...weights, values: others[predictors.length] },
    rows: positions.map((position) => sample.rows[position]),
  }
}

export const meanWeightOf = ({ weights }: Sample): number => (weights ? meanOf(weights.values) : 1)

/** The sample's own rows, as places to predict at. */
export const pointsOf = ({ rows, predictors, weights }: Sample): Points => ({
  count: rows.length,
  values: predictors.map(({ values }) => values),
  weights: weights?.values,
})

export function levelCountsOf({ values, levels }: Pick<Predictor, 'values' | 'levels'>): number[] {
  const counts = levels!.map(() => 0)
  for (let i = 0; i < values.length; i++) counts[values[i]]++
  return counts
}
