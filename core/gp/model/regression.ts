import { block, logDeterminant, row, scoped, solveRowsTransposed, zeros, type Matrix } from '../../numeric/dense'
import type { Problem } from './problem'
import { orthonormalise, trendAndResponse } from './trend'

/** A mean squared residual of the standardised response below this is rounding, and would make logs infinite. */
export const LEAST_VARIANCE = 1e-28

/** What is left once f and the trend are integrated out, for trend columns H and A = I + g R. */
export interface Collapsed {
  /** log |A| + log |H' A⁻¹ H| */
  logDeterminants: number
  /** S, the generalised residual sum of squares. */
  squares: number
  /** The rows, less the trend's columns. */
  df: number
}

/** With σ² integrated out too, or equally at its best value. Up to a constant that depends on `df` alone. */
export const collapsedLogLikelihood = ({ logDeterminants, squares, df }: Collapsed): number =>
  -0.5 * (logDeterminants + df * Math.log(squares))

/** Reads the Cholesky factor of the cross-products of some columns and, last, the response. */
export function collapse(factor: Matrix, df: number, logDeterminantSoFar = 0): Collapsed {
  const last = factor.rows - 1
  return {
    logDeterminants: logDeterminantSoFar + logDeterminant(block(factor, 0, 0, last, last)),
    squares: Math.max(row(factor, last)[last] ** 2, df * LEAST_VARIANCE),
    df,
  }
}

/** The least-squares coefficients, as one row, from the same factor. */
export function coefficientsOf(factor: Matrix): Matrix {
  const last = factor.rows - 1
  const coefficients = zeros(1, last)
  coefficients.data.set(row(factor, last).subarray(0, last))
  return solveRowsTransposed(block(factor, 0, 0, last, last), coefficients)
}

/**
 * Makes the rows orthonormal in place, and returns the Cholesky factor of their cross-products. Forming those would
 * lose the residual of a response that the trend nearly fits.
 */
export function orthonormaliseRows(stack: Matrix): Matrix {
  const factor = zeros(stack.rows, stack.rows)
  const basis: Float64Array[] = []
  for (let k = 0; k < stack.rows; k++) {
    const vector = row(stack, k)
    factor.data.set(orthonormalise(vector, basis), k * factor.stride)
    basis.push(vector)
  }
  return factor
}

/** Of the trend alone, which is g = 0. A log-likelihood less this is a log Bayes factor against the trend. */
export const nullLogLikelihood = (problem: Problem): number =>
  scoped(() => {
    const factor = orthonormaliseRows(trendAndResponse(problem))
    return collapsedLogLikelihood(collapse(factor, problem.y.length - problem.trend.length))
  })
