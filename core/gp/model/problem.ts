import type { Predictor, Sample } from '../../analysis/sample'
import { InputError } from '../../errors'
import { meanAndNorm } from '../../numeric/moments'
import { createRandom, permutation } from '../../numeric/random'
import { sharedColumns, sharedFloat64 } from '../../numeric/shared-memory'
import { formatCount } from '../../report/format'
import type { Kernel } from '../kernels/kernels'
import type { Trend } from '../options'
import { STREAMS } from '../streams'
import { trendColumns, type TrendColumn } from './trend'

/** (value − centre) / scale is standardised. A constant has scale 0. */
export interface Units {
  centre: number
  scale: number
}

export type Input = Predictor & Units

/** All that a likelihood needs but the hyperparameters. Its arrays are shared, so it is cheap to send to threads. */
export interface Problem {
  kernel: Kernel
  /** In the data's units. */
  inputs: Input[]
  /** Standardised. */
  y: Float64Array
  response: Units
  trend: TrendColumn[]
}

/** Rows of inputs in the data's units, such as the problem's own or those to predict at. */
export interface Places {
  count: number
  values: ArrayLike<number>[]
}

function numericUnits(values: Float64Array): Units {
  const { mean, norm } = meanAndNorm(values)
  return { centre: mean, scale: norm > 0 ? norm / Math.sqrt(values.length - 1) : 0 }
}

/** Any two levels are one unit apart. The scale gives rows the same mean squared distance as a number's does. */
function factorUnits(codes: Float64Array, levels: number): Units {
  const n = codes.length
  const counts = new Float64Array(levels)
  for (let i = 0; i < n; i++) counts[codes[i]]++
  const unlikePairs = counts.reduce((sum, count) => sum + count * (n - count), 0)
  return { centre: 0, scale: Math.sqrt(unlikePairs / (2 * n * (n - 1))) }
}

const toInput = (predictor: Predictor): Input => ({
  ...predictor,
  ...(predictor.levels ? factorUnits(predictor.values, predictor.levels.length) : numericUnits(predictor.values)),
})

export function createProblem(
  { response, predictors }: Pick<Sample, 'response' | 'predictors'>,
  { kernel, trend }: { kernel: Kernel; trend: Trend },
): Problem {
  const { values } = response
  const { centre, scale } = numericUnits(values)
  const units = { centre, scale: scale || 1 }
  const y = sharedFloat64(values.length)
  for (let i = 0; i < y.length; i++) y[i] = (values[i] - centre) / units.scale
  const inputs = predictors.map(toInput)
  const columns = trendColumns(inputs, trend, y.length)
  if (columns.length > y.length - 2) {
    throw new InputError(
      `A linear trend in these predictors needs more than the ${formatCount(y.length, 'row')} available. Choose a constant trend, or fewer predictors.`,
    )
  }
  return { kernel, inputs, y, response: units, trend: columns }
}

/** The same problem on some of its rows, in the same units. */
export function onRows(problem: Problem, rows: ArrayLike<number>): Problem {
  const copies = sharedColumns(problem.inputs.length + 1, rows.length)
  const copy = (source: Float64Array, j: number): Float64Array => {
    for (let i = 0; i < rows.length; i++) copies[j][i] = source[rows[i]]
    return copies[j]
  }
  const inputs = problem.inputs.map((input, j) => ({ ...input, values: copy(input.values, j + 1) }))
  const trend = problem.trend.length > 1 ? trendColumns(inputs, 'linear', rows.length) : problem.trend
  return { ...problem, inputs, y: copy(problem.y, 0), trend }
}

export const ownPlaces = ({ inputs, y }: Problem): Places => ({
  count: y.length,
  values: inputs.map((input) => input.values),
})

/** Indexes of the inputs that are not constant. */
export const varyingInputs = ({ inputs }: Problem): number[] =>
  inputs.flatMap((input, j) => (input.scale > 0 ? [j] : []))

/** The problem's rows in a random order, so that any leading part is a random sample of them. */
export const shuffledRows = ({ y }: Problem, seed: number): Int32Array =>
  permutation(y.length, createRandom(seed, STREAMS.rowOrder))

/** At most `count` rows, chosen by `seed`. A linear trend needs more rows than it has slopes. */
export function onSomeRows(problem: Problem, count: number, seed: number): Problem {
  const rows = Math.max(count, 2 * problem.trend.length)
  return problem.y.length > rows ? onRows(problem, shuffledRows(problem, seed).subarray(0, rows)) : problem
}

/** The given rows of some places. */
export const placesAt = ({ values }: Places, rows: Int32Array): Places => ({
  count: rows.length,
  values: values.map((column) => Float64Array.from(rows, (i) => column[i])),
})

/** Sets of places of one size, end to end. */
export function stacked(sets: Places[]): Places {
  const [{ count, values }] = sets
  const columns = sharedColumns(values.length, sets.length * count)
  columns.forEach((column, j) => sets.forEach((places, k) => column.set(places.values[j], k * count)))
  return { count: sets.length * count, values: columns }
}
