import { range } from '../../numeric/arrays'
import * as dense from '../../numeric/dense'
import { block, row, scoped, type Cloud, type Matrix } from '../../numeric/dense'
import { defineTask, type Runtime } from '../../runtime'
import { cloudAt, covariance, type Hyperparameters } from './hyperparameters'
import { meansOf, type Posterior } from './posterior'
import { ownPlaces, type Problem } from './problem'
import { coefficientsOf, collapse, collapsedLogLikelihood, type Collapsed } from './regression'
import { trendAt } from './trend'

// The process is projected on its values at a few inducing rows: f(x) = φ(x)'w with w ~ N(0, σ² I), where
// φ(x) = L⁻¹ covariance(inducing, x) and L L' is the inducing rows' covariance (Titsias 2009).

/** All that the rows have to say at one set of hyperparameters. Plain data, whose size does not depend on the rows. */
export interface LowRank {
  inducing: Int32Array
  /** The lower triangle of the cross-products of φ, the trend's columns and the response, row after row. */
  crossProducts: Float64Array
}

/** Relative to g. It keeps the inducing rows' covariance positive definite when some nearly coincide. */
const JITTER = 1e-10
/** Inducing points are added until they miss less than this share of the noise variance. */
export const LOST_VARIANCE = 1e-3
const STAGE = 'Summarising the rows'
const CHUNK = 512
const MAX_PIECES = 16
const MIN_PIECE_ROWS = 2048

/**
 * Picks among `candidates`, always the row that those so far explain least (a pivoted Cholesky factorisation), until
 * the mean unexplained variance is below `tolerance` · σ², or there are `most`.
 */
export function chooseInducing(
  problem: Problem,
  at: Hyperparameters,
  candidates: Int32Array,
  most: number,
  tolerance = 0,
  runtime?: Runtime,
): Int32Array {
  return scoped(() => {
    const places = ownPlaces(problem)
    const cloud = cloudAt(problem, at, places, candidates)
    const factor = dense.zeros(Math.min(most, candidates.length), candidates.length)
    const unexplained = new Float64Array(candidates.length).fill(at.g)
    const chosen: number[] = []
    for (let pivot = 0, total = Infinity; chosen.length < factor.rows && total > tolerance * candidates.length;) {
      if (unexplained[pivot] < 10 * JITTER * at.g) break
      runtime?.progress('Choosing inducing points', chosen.length / factor.rows)
      const [k, root] = [chosen.length, Math.sqrt(unexplained[pivot])]
      const next = row(factor, k)
      scoped(() => {
        const column = covariance(problem, at.g, cloudAt(problem, at, places, [candidates[pivot]]), cloud)
        const known = block(factor, 0, 0, k, factor.columns)
        next.set(
          row(dense.addProduct(column, block(factor, 0, pivot, k, 1), known, { transposeA: true, scale: -1 }), 0),
        )
      })
      chosen.push(candidates[pivot])
      total = 0
      for (let i = 0; i < next.length; i++) total += unexplained[i] -= (next[i] /= root) ** 2
      for (let i = 0; i < next.length; i++) if (unexplained[i] > unexplained[pivot]) pivot = i
    }
    return Int32Array.from(chosen)
  })
}

type InducingFactor = { centres: Cloud; l: Matrix }

/** Undefined where the hyperparameters are too extreme to compute with. */
export function tryInducingFactor(
  problem: Problem,
  at: Hyperparameters,
  inducing: Int32Array,
): InducingFactor | undefined {
  const centres = cloudAt(problem, at, ownPlaces(problem), inducing)
  const l = covariance(problem, at.g, centres, centres, { lower: true })
  dense.addToDiagonal(l, JITTER * at.g)
  return dense.cholesky(l) ? { centres, l } : undefined
}

export function inducingFactor(problem: Problem, at: Hyperparameters, inducing: Int32Array): InducingFactor {
  const found = tryInducingFactor(problem, at, inducing)
  if (!found) throw new Error('The covariance of the inducing rows is not finite')
  return found
}

/** The pieces of work that a pass over the rows is split into. */
export const piecesFor = ({ y }: Problem): number => Math.min(MAX_PIECES, Math.ceil(y.length / MIN_PIECE_ROWS))

/** The rows of one piece, in runs that fit the cache. */
export function* chunksOf(problem: Problem, piece: number): Generator<Int32Array> {
  const [start, end] = [piece, piece + 1].map((edge) => Math.floor((problem.y.length * edge) / piecesFor(problem)))
  for (let from = start; from < end; from += CHUNK) yield range(from, Math.min(from + CHUNK, end))
}

interface Stream {
  problem: Problem
  at: Hyperparameters
  inducing: Int32Array
}

function crossProductsOf({ problem, at, inducing }: Stream, piece: number, runtime?: Runtime): Float64Array {
  return scoped(() => {
    const [m, q] = [inducing.length, problem.trend.length]
    const places = ownPlaces(problem)
    const { centres, l } = inducingFactor(problem, at, inducing)
    const sums = dense.zeros(m + q + 1, m + q + 1)
    for (const rows of chunksOf(problem, piece)) {
      runtime?.progress(STAGE)
      scoped(() => {
        const phi = dense.solveRows(l, covariance(problem, at.g, cloudAt(problem, at, places, rows), centres))
        const others = dense.zeros(rows.length, q + 1)
        dense.paste(others, trendAt(problem, places, rows), 0)
        rows.forEach((index, i) => (others.data[i * others.stride + q] = problem.y[index]))
        dense.addProduct(block(sums, 0, 0, m, m), phi, phi, { transposeA: true, lower: true })
        dense.addProduct(block(sums, m, 0, q + 1, m), others, phi, { transposeA: true })
        dense.addProduct(block(sums, m, m, q + 1, q + 1), others, others, { transposeA: true })
      })
    }
    return dense.packLower(sums)
  })
}

const streamTask = defineTask(
  'gp-low-rank',
  (stream: Stream, runtime) => (piece) => crossProductsOf(stream, piece, runtime),
)

/** Streams every row through the inducing rows. */
export function summariseRows(
  problem: Problem,
  at: Hyperparameters,
  inducing: Int32Array,
  runtime?: Runtime,
  report = true,
): LowRank {
  const pieces = piecesFor(problem)
  const stream = { problem, at, inducing }
  const [crossProducts, ...others] =
    runtime && pieces > 1
      ? runtime.map(streamTask, stream, pieces, report ? STAGE : undefined)
      : Array.from({ length: pieces }, (_, piece) => crossProductsOf(stream, piece))
  for (const other of others) for (let i = 0; i < other.length; i++) crossProducts[i] += other[i]
  return { inducing, crossProducts }
}

export function factorSummary(problem: Problem, { inducing, crossProducts }: LowRank): { factor: Matrix } & Collapsed {
  const [m, q] = [inducing.length, problem.trend.length]
  // The ridge stays at the level of rounding unless a noise-free response needs more.
  for (let ridge = 1e-15; ridge < 1; ridge *= 100) {
    const factor = dense.unpackLower(crossProducts, dense.zeros(m + q + 1, m + q + 1))
    for (let i = 0; i < factor.rows; i++) {
      factor.data[i * factor.stride + i] =
        factor.data[i * factor.stride + i] * (1 + ridge) + (i < m ? 1 : Number.MIN_VALUE)
    }
    if (dense.cholesky(factor)) return { factor, ...collapse(factor, problem.y.length - q) }
  }
  throw new Error('The summary of the rows is not finite')
}

/** The variance, in multiples of σ² and summed over the rows, that the inducing rows cannot carry. */
export function lostVariance(problem: Problem, g: number, { inducing, crossProducts }: LowRank): number {
  const carried = inducing.reduce((sum, _, i) => sum + crossProducts[dense.packedLength(i) + i], 0)
  return Math.max(problem.y.length * g - carried, 0)
}

/** The variational lower bound on `logLikelihood`, with the same constant. */
export const lowRankLogLikelihood = (problem: Problem, g: number, summary: LowRank): number =>
  scoped(() => collapsedLogLikelihood(factorSummary(problem, summary))) - lostVariance(problem, g, summary) / 2

/** Call it inside `scoped`. */
export function lowRankPosterior(
  problem: Problem,
  at: Hyperparameters,
  summary: LowRank,
  runtime?: Runtime,
): Posterior {
  const [m, q] = [summary.inducing.length, problem.trend.length]
  const { centres, l } = inducingFactor(problem, at, summary.inducing)
  const { factor, ...collapsed } = factorSummary(problem, summary)
  const solution = coefficientsOf(factor)
  const posterior: Posterior = {
    ...collapsed,
    g: at.g,
    centres,
    weights: dense.solveRowsTransposed(l, block(solution, 0, 0, 1, m)),
    coefficients: block(solution, 0, m, 1, q),
    spread(covariances, trend) {
      const less = dense.solveRows(l, covariances, runtime)
      const more = dense.unfilled(less.rows, m + q)
      dense.paste(more, less, 0)
      dense.paste(more, trend, m)
      return { less, more: dense.solveRows(block(factor, 0, 0, m + q, m + q), more, runtime) }
    },
    // This is a linear regression on φ, so the usual formulas in the leverage hold.
    leaveOut(rows) {
      const places = ownPlaces(problem)
      const covariances = covariance(problem, at.g, cloudAt(problem, at, places, rows), centres, { runtime })
      const trend = trendAt(problem, places, rows)
      const means = meansOf(posterior, covariances, trend)
      const { less, more } = posterior.spread(covariances, trend)
      const [carried, leverages] = [dense.rowSquares(less), dense.rowSquares(more)]
      return {
        errors: means.map((mean, i) => (problem.y[rows[i]] - mean) / (1 - leverages[i])),
        variances: leverages.map((leverage, i) => 1 / (1 - leverage) + Math.max(at.g - carried[i], 0)),
      }
    },
  }
  return posterior
}
