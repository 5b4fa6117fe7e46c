import { sumOf } from '../../numeric/arrays'
import { dot } from '../../numeric/dense'

/** Scaled to sum to 1, unless all are 0. */
export function asShares(values: Float64Array): Float64Array {
  const total = sumOf(values)
  return total > 0 ? values.map((value) => value / total) : values
}

/** How many equal weights would be as spread out: 1 / Σ w². */
export const effectiveCount = (weights: ArrayLike<number>): number => 1 / dot(weights, weights)
