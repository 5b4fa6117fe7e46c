import { range } from '../../numeric/arrays'
import { addProduct, product, rowSquares, scoped, type Cloud, type Matrix } from '../../numeric/dense'
import type { Runtime } from '../../runtime'
import { cloudAt, covariance, type Hyperparameters } from './hyperparameters'
import type { Places, Problem } from './problem'
import type { Collapsed } from './regression'
import { trendAt } from './trend'

/** Of the standardised response. Variances are multiples of σ². */
export interface Moments {
  means: Float64Array
  variances: Float64Array
}

/** Of each row's response about its prediction from the others. Variances are multiples of σ², and include the noise. */
export interface LeftOut {
  errors: Float64Array
  variances: Float64Array
}

/** The posterior at one set of hyperparameters, exact or low-rank. It lasts as long as the scope that it was made in. */
export interface Posterior extends Collapsed {
  g: number
  centres: Cloud
  /** One row each. The mean at x is weights · covariance(x, centres) + coefficients · trend(x). */
  weights: Matrix
  coefficients: Matrix
  /** The posterior covariance is the prior's − less less' + more more'. Overwrites its arguments. */
  spread(covariances: Matrix, trend: Matrix): { less: Matrix; more: Matrix }
  leaveOut(rows: Int32Array): LeftOut
}

const CHUNK = 1024

export function meansOf({ weights, coefficients }: Posterior, covariances: Matrix, trend: Matrix): Float64Array {
  const means = addProduct(product(weights, covariances, { transposeB: true }), coefficients, trend, {
    transposeB: true,
  })
  return means.data.slice(0, covariances.rows)
}

function eachChunk(
  problem: Problem,
  at: Hyperparameters,
  { g, centres }: Posterior,
  places: Places,
  runtime: Runtime | undefined,
  visit: (covariances: Matrix, trend: Matrix, from: number) => void,
): void {
  for (let from = 0; from < places.count; from += CHUNK) {
    runtime?.progress('Predicting', from / places.count)
    const rows = range(from, Math.min(from + CHUNK, places.count))
    scoped(() => {
      const cloud = cloudAt(problem, at, places, rows)
      visit(covariance(problem, g, cloud, centres, { runtime }), trendAt(problem, places, rows), from)
    })
  }
}

/** The mean of the regression function at each place. */
export function meansAt(
  problem: Problem,
  at: Hyperparameters,
  posterior: Posterior,
  places: Places,
  runtime?: Runtime,
): Float64Array {
  const means = new Float64Array(places.count)
  eachChunk(problem, at, posterior, places, runtime, (covariances, trend, from) =>
    means.set(meansOf(posterior, covariances, trend), from),
  )
  return means
}

/** The mean and variance of the regression function at each place. */
export function momentsAt(
  problem: Problem,
  at: Hyperparameters,
  posterior: Posterior,
  places: Places,
  runtime?: Runtime,
): Moments {
  const [means, variances] = [new Float64Array(places.count), new Float64Array(places.count)]
  eachChunk(problem, at, posterior, places, runtime, (covariances, trend, from) => {
    means.set(meansOf(posterior, covariances, trend), from)
    const { less, more } = posterior.spread(covariances, trend)
    const added = rowSquares(more)
    // Rounding alone can take the difference below 0.
    rowSquares(less).forEach((known, i) => (variances[from + i] = Math.max(posterior.g - known, 0) + added[i]))
  })
  return { means, variances }
}
