import { sumOf } from '../../numeric/arrays'
import * as dense from '../../numeric/dense'
import { block, dot, row, scoped, type Cloud, type Matrix } from '../../numeric/dense'
import { defineTask, type Runtime } from '../../runtime'
import { kernelTable } from '../kernels/tables'
import { cloudAt, covariance, type Hyperparameters } from '../model/hyperparameters'
import { chunksOf, factorSummary, inducingFactor, lostVariance, piecesFor, summariseRows } from '../model/low-rank'
import { ownPlaces, type Problem } from '../model/problem'
import { coefficientsOf, collapsedLogLikelihood } from '../model/regression'
import { trendAt } from '../model/trend'
import type { Slopes } from './parameters'

// The variational bound of low-rank.ts, with its gradient and average information. K holds the covariances of the rows
// with the inducing rows, Φ = K L'⁻¹, and Z is Φ beside the trend's columns. B = Z'Z + I on Φ's part, β solves B β = Z'y,
// and a = y − Z β. The change in the rows' covariance acts on a as v = u + Φ t, where u = ∂K w and w = L'⁻¹β.

/** The derivative of the covariance in a log θ is this times that input's part of the squared distance. */
function slopesBetween(problem: Problem, g: number, a: Cloud, b: Cloud): Matrix {
  const distances = dense.squaredDistances(a, b)
  return dense.applyTable(distances, distances, kernelTable(problem.kernel, 'slope'), { scale: 2 * g })
}

const rowSums = (matrix: Matrix): number[] => dense.toRows(matrix).map(sumOf)

interface Pass {
  problem: Problem
  at: Hyperparameters
  inducing: Int32Array
  beta: Float64Array
  w: Float64Array
  /** Z times this is the derivative in K of the bound's determinant and trace. */
  pull: Float64Array[]
}

/** For each input, side by side: u'Z, u'u, a'∂K, u'a, and the derivative through K of the determinant and trace. */
const sumsTask = defineTask(
  'gp-low-rank-slopes',
  ({ problem, at, inducing, ...vectors }: Pass) =>
    (piece) =>
      scoped(() => {
        const [d, m, width] = [at.inputs.length, inducing.length, vectors.beta.length]
        const [beta, w, pull] = [[vectors.beta], [vectors.w], vectors.pull].map((rows) => dense.fromRows(rows))
        const { centres, l } = inducingFactor(problem, at, inducing)
        const sums = dense.zeros(d, width + d + m + 2)
        for (const rows of chunksOf(problem, piece)) {
          scoped(() => {
            const cloud = cloudAt(problem, at, ownPlaces(problem), rows)
            const z = dense.unfilled(rows.length, width)
            dense.paste(z, dense.solveRows(l, covariance(problem, at.g, cloud, centres)), 0)
            dense.paste(z, trendAt(problem, ownPlaces(problem), rows), m)
            const a = dense.fromRows([Float64Array.from(rows, (i) => problem.y[i])])
            dense.addProduct(a, beta, z, { transposeB: true, scale: -1 })
            const slopes = slopesBetween(problem, at.g, cloud, centres)
            const u = dense.distanceSums(slopes, w, cloud, centres)
            dense.addProduct(block(sums, 0, 0, d, width), u, z)
            dense.addProduct(block(sums, 0, width, d, d), u, u, { transposeB: true })
            const across = dense.distanceSums(slopesBetween(problem, at.g, centres, cloud), a, centres, cloud)
            const throughK = rowSums(dense.distanceSums(slopes, dense.product(z, pull), cloud, centres))
            for (let k = 0; k < d; k++) {
              const rest = row(sums, k).subarray(width + d)
              row(across, k).forEach((value, i) => (rest[i] += value))
              rest[m] += dot(row(u, k), a.data)
              rest[m + 1] += throughK[k]
            }
          })
        }
        return dense.toRows(sums)
      }),
)

/** The bound with the inducing rows held fixed. */
export function lowRankSlopes(problem: Problem, at: Hyperparameters, inducing: Int32Array, runtime: Runtime): Slopes {
  const summary = summariseRows(problem, at, inducing, runtime, false)
  return scoped(() => {
    const [d, m, width] = [at.inputs.length, inducing.length, inducing.length + problem.trend.length]
    const { centres, l } = inducingFactor(problem, at, inducing)
    const { factor, ...collapsed } = factorSummary(problem, summary)
    const [solution, rootOfB] = [coefficientsOf(factor), block(factor, 0, 0, width, width)]
    const beta = block(solution, 0, 0, 1, m)
    const [unwhiten, inverseRoot] = [dense.inverseFactor(l), dense.inverseFactor(rootOfB)]
    const w = dense.product(beta, unwhiten, { transposeB: true })
    // The determinant and trace have the derivative Z E in Φ, where E is I − B⁻¹, and Φ'Z E is Φ'Φ − E.
    const e = dense.product(inverseRoot, dense.rowBlock(inverseRoot, 0, m), { transposeB: true, scale: -1 })
    dense.addToDiagonal(dense.rowBlock(e, 0, m), 1)
    const inner = dense.zeros(m, m)
    const crossProduct = (i: number, j: number): number => summary.crossProducts[dense.packedLength(i) + j]
    for (let i = 0; i < m; i++)
      row(inner, i).set(row(e, i).map((value, j) => crossProduct(Math.max(i, j), Math.min(i, j)) - value))
    const pull = dense.toRows(dense.product(e, unwhiten, { transposeB: true }))

    const pass = { problem, at, inducing, beta: row(solution, 0).slice(), w: row(w, 0).slice(), pull }
    const sums = runtime
      .map(sumsTask, pass, piecesFor(problem))
      .reduce((total, piece) => total.map((values, k) => values.map((value, i) => value + piece[k][i])))

    const slopes = slopesBetween(problem, at.g, centres, centres)
    const ownPull = dense.product(dense.product(unwhiten, inner), unwhiten, { transposeB: true })
    const throughInducing = rowSums(dense.distanceSums(slopes, ownPull, centres, centres))
    const moved = dense.toRows(dense.distanceSums(slopes, w, centres, centres))
    const whitened = dense.solveRows(
      l,
      dense.fromRows(moved.map((values, k) => values.map((value, i) => sums[k][width + d + i] - value))),
    )
    // In log g, u is 0 and t is β. Then v'Q v = u'u + t't − (Z'u − t)' B⁻¹ (Z'u − t).
    const t = [row(beta, 0), ...dense.toRows(whitened)]
    const ofU = (k: number, column: number): number => (k === 0 ? 0 : sums[k - 1][column])
    const gaps = t.map((values, k) => pass.beta.map((_, i) => ofU(k, i) - (i < m ? values[i] : 0)))
    const explained = dense.toRows(dense.solveRows(rootOfB, dense.fromRows(gaps)))
    const along = Float64Array.from(t, (values, k) => ofU(k, width + d + m) + dot(values, t[0]))

    const { squares, df } = collapsed
    const lost = lostVariance(problem, at.g, summary)
    const inLogG = -(lost + inducing.reduce((sum, _, i) => sum + row(e, i)[i], 0)) / 2
    const vQv = (k: number, j: number): number =>
      (j === 0 ? 0 : ofU(k, width + j - 1)) + dot(t[k], t[j]) - dot(explained[k], explained[j])
    return {
      value: collapsedLogLikelihood(collapsed) - lost / 2,
      gradient: along.map(
        (value, k) =>
          (df * value) / (2 * squares) + (k === 0 ? inLogG : ofU(k, width + d + m + 1) - throughInducing[k - 1] / 2),
      ),
      curvature: t.map((_, k) =>
        along.map((value, j) => (df * (vQv(k, j) - (value * along[k]) / squares)) / (2 * squares)),
      ),
      noiseVariance: squares / df,
      noiseGradient: along.map((value) => -value / squares),
    }
  })
}
