import { sumOf } from '../../numeric/arrays'
import * as dense from '../../numeric/dense'
import { block, row, rowBlock, scoped, type Cloud, type Matrix } from '../../numeric/dense'
import type { Runtime } from '../../runtime'
import { kernelTable } from '../kernels/tables'
import { cloudAt, covariance, type Hyperparameters } from './hyperparameters'
import { recallFactor } from './kept-factor'
import type { Draw } from './model'
import type { Posterior } from './posterior'
import { ownPlaces, type Problem } from './problem'
import { coefficientsOf, collapse, collapsedLogLikelihood, orthonormaliseRows, type Collapsed } from './regression'
import { trendAndResponse } from './trend'

interface Factored extends Collapsed {
  /** A = L L' */
  l: Matrix
  /** Orthonormal rows that span L⁻¹H and then L⁻¹y. */
  basis: Matrix
  /** Turns `basis` back into those. */
  factor: Matrix
}

/** Factors A = I + g R, given the lower triangle of g R, which it overwrites. */
function factorise(problem: Problem, l: Matrix, runtime?: Runtime): Factored | undefined {
  dense.addToDiagonal(l, 1)
  return dense.cholesky(l, runtime) ? whiten(problem, l) : undefined
}

function whiten(problem: Problem, l: Matrix): Factored {
  const basis = dense.solveRows(l, trendAndResponse(problem))
  const factor = orthonormaliseRows(basis)
  return { l, basis, factor, ...collapse(factor, l.rows - problem.trend.length, dense.logDeterminant(l)) }
}

function factoriseAt(problem: Problem, g: number, cloud: Cloud, runtime?: Runtime): Factored | undefined {
  return factorise(problem, covariance(problem, g, cloud, cloud, { lower: true, runtime }), runtime)
}

/** Undefined where rounding defeats the factorisation. */
export const collapseAt = (problem: Problem, at: Hyperparameters, runtime?: Runtime): Collapsed | undefined =>
  scoped(() => {
    const found = factoriseAt(problem, at.g, cloudAt(problem, at, ownPlaces(problem)), runtime)
    return found && { logDeterminants: found.logDeterminants, squares: found.squares, df: found.df }
  })

/** The collapsed log-likelihood, up to a constant: see `nullLogLikelihood`. −∞ where rounding defeats it. */
export function logLikelihood(problem: Problem, at: Hyperparameters, runtime?: Runtime): number {
  const collapsed = collapseAt(problem, at, runtime)
  return collapsed ? collapsedLogLikelihood(collapsed) : -Infinity
}

/** Rows B such that Q = A⁻¹ − B'B on the trend's rows; the last is a/√S, where a = Q y. */
const unwhitened = ({ l, basis }: Factored): Matrix => dense.solveRowsTransposed(l, dense.fromRows(dense.toRows(basis)))

export interface Derivatives {
  value: number
  /** In log g, and then in each log θ. */
  gradient: Float64Array
  /** The response less the fitted mean, standardised. */
  residuals: Float64Array
  /** The average information (Gilmour, Thompson and Cullis 1995), which stands in for minus the Hessian. */
  curvature?: Float64Array[]
  /** The best σ² here. */
  noiseVariance: number
  /** The gradient of its log. It comes with the curvature. */
  noiseGradient?: Float64Array
}

export interface DerivativeOptions {
  curvature?: boolean
  runtime?: Runtime
}

/** (n − q)/2S · v'Q v, less its part along a, for v = ∂A a. It costs n² for each input, against n³ for the gradient. */
function averageInformation(
  factored: Factored,
  slopes: Matrix,
  cloud: Cloud,
  a: Matrix,
  runtime?: Runtime,
): Pick<Derivatives, 'curvature' | 'noiseGradient'> {
  const { l, basis, df } = factored
  const byTheta = dense.toRows(dense.distanceSums(slopes, a, cloud, cloud, { runtime }))
  // In log g, ∂A a = A a − a, and the projection below removes A a.
  const v = dense.fromRows([row(a, 0).map((value) => -value), ...byTheta.map((sums) => sums.map((sum) => 2 * sum))])
  dense.solveRows(l, v, runtime)
  const along = dense.product(v, basis, { transposeB: true })
  dense.addProduct(v, along, basis, { scale: -1 })
  return {
    curvature: dense.toRows(dense.product(v, v, { transposeB: true, scale: df / 2 })),
    noiseGradient: Float64Array.from(dense.toRows(along), (parts, k) => -parts.at(-1)! - (k === 0 ? 1 : 0)),
  }
}

/** Each derivative is −½ tr(W ∂A), with W = Q − (n − q) a a'/S. Undefined where rounding defeats the factorisation. */
export function logLikelihoodDerivatives(
  problem: Problem,
  at: Hyperparameters,
  { curvature = false, runtime }: DerivativeOptions = {},
): Derivatives | undefined {
  return scoped(() => {
    const n = problem.y.length
    const q = problem.trend.length
    const cloud = cloudAt(problem, at, ownPlaces(problem))
    const options = { lower: !curvature, scale: at.g, runtime }
    const slopes = dense.squaredDistances(cloud, cloud, options)
    const table = kernelTable(problem.kernel, 'correlation')
    const factored = factorise(
      problem,
      dense.applyTable(dense.unfilled(n, n), slopes, table, { ...options, lower: true }),
      runtime,
    )
    if (!factored) return undefined
    dense.applyTable(slopes, slopes, kernelTable(problem.kernel, 'slope'), options)

    const b = unwhitened(factored)
    const [trendRows, a] = [rowBlock(b, 0, q), rowBlock(b, q, 1)]
    const w = dense.inverse(factored.l, runtime)
    const weighted = dense.fromRows([...dense.toRows(trendRows), row(a, 0).map((value) => value * factored.df)])
    dense.addProduct(w, b, weighted, { transposeA: true, scale: -1, lower: true })
    const byTheta = dense.toRows(dense.distanceSums(w, slopes, cloud, cloud, { lower: true, runtime }))
    // tr(W A) is 0, so in log g, where ∂A = A − I, only the trace of W is left.
    let trace = 0
    for (let i = 0; i < n; i++) trace += w.data[i * w.stride + i]
    return {
      value: collapsedLogLikelihood(factored),
      gradient: Float64Array.from([trace / 2, ...byTheta.map((sums) => -2 * sumOf(sums))]),
      residuals: row(a, 0).map((value) => value * Math.sqrt(factored.squares)),
      noiseVariance: factored.squares / factored.df,
      ...(curvature && averageInformation(factored, slopes, cloud, a, runtime)),
    }
  })
}

/** The closed-form posterior (Rasmussen and Williams 2006, section 2.7). Call it inside `scoped`. */
export function exactPosterior(problem: Problem, at: Omit<Draw, 'weight'>, runtime?: Runtime): Posterior {
  const centres = cloudAt(problem, at, ownPlaces(problem))
  const known = recallFactor(at.keptFactor, problem.y.length)
  const factored = known ? whiten(problem, known) : factoriseAt(problem, at.g, centres, runtime)
  if (!factored) {
    if (!(at.g > 1)) throw new Error('The covariance matrix is not finite')
    // Only rounding makes I + g R indefinite, and a little more noise cures it.
    return exactPosterior(problem, { ...at, g: at.g / 10, keptFactor: undefined }, runtime)
  }
  const { l, basis, factor, logDeterminants, squares, df } = factored
  if (at.keptFactor && !known) dense.packLower(l, at.keptFactor)
  const q = problem.trend.length
  const b = unwhitened(factored)
  const weights = dense.fromRows([row(b, q).map((value) => value * row(factor, q)[q])])
  return {
    logDeterminants,
    squares,
    df,
    g: at.g,
    centres,
    weights,
    coefficients: coefficientsOf(factor),
    spread(covariances, trend) {
      const less = dense.solveRows(l, covariances, runtime)
      const more = dense.solveRows(block(factor, 0, 0, q, q), trend)
      return { less, more: dense.addProduct(more, less, rowBlock(basis, 0, q), { transposeB: true, scale: -1 }) }
    },
    // Dubrule (1983): the error is aᵢ/Qᵢᵢ, and its variance 1/Qᵢᵢ.
    leaveOut(rows) {
      const precisions = dense.rowSquares(dense.inverseFactor(l, runtime))
      for (let k = 0; k < q; k++) row(b, k).forEach((value, i) => (precisions[i] -= value * value))
      return {
        errors: Float64Array.from(rows, (i) => weights.data[i] / precisions[i]),
        variances: Float64Array.from(rows, (i) => 1 / precisions[i]),
      }
    },
  }
}
