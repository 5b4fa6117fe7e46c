import { mixtureMoments, type Mixture } from '../../numeric/student-mixture'

/** Of predictions for rows that had no part in them, in the standardised response. */
export interface Errors {
  rows: number
  rmse: number
  rmseError: number
  /** The factor on the predictive variance that would make the errors the size that it claims. */
  calibration: number
  /** The errors' sizes in calibrated SDs, ascending. */
  scaledErrors: Float64Array
}

/** Calibration starts from this many rows' worth of faith in the model, so that a short table cannot swing it far. */
const PRIOR_ROWS = 5

export interface Miss {
  error: number
  sd: number
}

export function missOf(mixture: Mixture, observed: number): Miss {
  const { mean, sd } = mixtureMoments(mixture)
  return { error: observed - mean, sd }
}

export function summariseErrors(misses: Miss[]): Errors {
  const rows = misses.length
  const sum = (term: (miss: Miss) => number): number => misses.reduce((total, miss) => total + term(miss), 0)
  const meanSquare = sum(({ error }) => error ** 2) / rows
  const errorOfMeanSquare = Math.sqrt(sum(({ error }) => (error ** 2 - meanSquare) ** 2) / (rows * (rows - 1)))
  const rmse = Math.sqrt(meanSquare)
  const sizes = Float64Array.from(misses, ({ error, sd }) => (sd > 0 ? Math.abs(error) / sd : 1))
  const calibration = sizes.reduce((total, size) => total + size ** 2, PRIOR_ROWS) / (rows + PRIOR_ROWS)
  return {
    rows,
    rmse,
    rmseError: rmse > 0 ? errorOfMeanSquare / (2 * rmse) : 0,
    calibration,
    scaledErrors: sizes.map((size) => size / Math.sqrt(calibration)).sort(),
  }
}
