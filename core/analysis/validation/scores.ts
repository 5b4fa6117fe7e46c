import { range } from '../../numeric/arrays'
import { meanAndNorm, moments } from '../../numeric/moments'
import type { HeldOut } from './held-out'

export interface Estimate {
  value: number
  /** Its standard error. */
  error: number
}

/** Each scored row's part in the scores. */
export interface Pointwise {
  logDensity: Float64Array
  /** In `unit`s, so that no square overflows. It depends on the response alone. */
  squaredError: Float64Array
  unit: number
  covered: Float64Array
}

export function average(values: Float64Array): Estimate {
  const { count, mean, sd } = moments(values)
  return { value: mean, error: sd / Math.sqrt(count) }
}

/** The positions that all of `results` scored. */
export const scoredByAll = (results: HeldOut[]): Int32Array =>
  range(0, results[0].mean.length).filter((i) => results.every(({ mean }) => Number.isFinite(mean[i])))

export function pointwise(heldOut: HeldOut, observed: Float64Array, positions: Int32Array): Pointwise {
  const unit = meanAndNorm(observed).norm
  return {
    unit,
    // A density that underflowed must still count against its model.
    logDensity: Float64Array.from(positions, (i) => Math.max(heldOut.logDensity[i], -1e100)),
    squaredError: Float64Array.from(positions, (i) => ((observed[i] - heldOut.mean[i]) / unit) ** 2),
    covered: Float64Array.from(positions, (i) => heldOut.covered[i]),
  }
}

/** The standard error is by the delta method. */
export function rootMeanSquare({ squaredError, unit }: Pointwise): Estimate {
  const { value, error } = average(squaredError)
  return { value: unit * Math.sqrt(value), error: value > 0 ? (unit * error) / (2 * Math.sqrt(value)) : 0 }
}

export type Scores = Record<'logScore' | 'rmse' | 'coverage', Estimate>

export const scoresOf = (rows: Pointwise): Scores => ({
  logScore: average(rows.logDensity),
  rmse: rootMeanSquare(rows),
  coverage: average(rows.covered),
})

/** Paired by row, which cancels what is hard for both (Vehtari, Gelman and Gabry 2017, section 5.2). */
export const logScoreDifference = (a: Pointwise, b: Pointwise): Estimate =>
  average(a.logDensity.map((value, i) => value - b.logDensity[i]))

export function rootMeanSquareDifference(a: Pointwise, b: Pointwise): Estimate {
  const sum = (rootMeanSquare(a).value + rootMeanSquare(b).value) / a.unit
  const { value, error } = average(a.squaredError.map((square, i) => (square - b.squaredError[i]) / (sum || 1)))
  return { value: a.unit * value, error: a.unit * error }
}

/** The share of the baseline's squared error that is gone. */
export const explainedShare = (scores: Pointwise, baseline: Pointwise): number =>
  1 - average(scores.squaredError).value / average(baseline.squaredError).value
