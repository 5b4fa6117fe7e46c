import { range } from '../../../numeric/arrays'
import * as dense from '../../../numeric/dense'
import { block, scoped, type Matrix } from '../../../numeric/dense'
import { cloudAt, covariance, type Hyperparameters } from '../../model/hyperparameters'
import { chooseInducing, tryInducingFactor } from '../../model/low-rank'
import { ownPlaces, type Problem } from '../../model/problem'
import { collapse, collapsedLogLikelihood } from '../../model/regression'
import { trendAt } from '../../model/trend'

// The partially independent conditional (Snelson and Ghahramani 2007). Inducing rows carry the smooth part of
// the process, and what they miss is correlated within blocks of nearby rows. Inducing rows alone would count all that
// they miss as error, and so would be biased against wiggly effects and against adding inputs.

/** It is chosen during the warm-up and then frozen, so that the chains have one target. */
export interface Partition {
  inducing: Int32Array
  blocks: Int32Array[]
}

export const INDUCING_ROWS = 128
export const BLOCK_ROWS = 64

/** Cuts the rows across their widest input, in length scales, until the parts are small enough. */
function split(problem: Problem, at: Hyperparameters, rows: Int32Array): Int32Array[] {
  const count = Math.ceil(rows.length / BLOCK_ROWS)
  if (count === 1) return [rows]
  const widths = at.inputs.map((j, k) => {
    const { values, scale } = problem.inputs[j]
    const mean = rows.reduce((sum, i) => sum + values[i] / rows.length, 0)
    return rows.reduce((sum, i) => sum + (((values[i] - mean) * at.theta[k]) / scale) ** 2, 0)
  })
  const widest = problem.inputs[at.inputs[widths.indexOf(Math.max(...widths))]]
  const sorted = widest ? rows.toSorted((a, b) => widest.values[a] - widest.values[b]) : rows
  const cut = BLOCK_ROWS * (count >> 1)
  return [...split(problem, at, sorted.slice(0, cut)), ...split(problem, at, sorted.slice(cut))]
}

export function partitionRows(problem: Problem, at: Hyperparameters): Partition {
  const rows = range(0, problem.y.length)
  const chosen = new Set(chooseInducing(problem, at, rows, INDUCING_ROWS))
  // A simple function needs few, but the chains must be able to weigh richer ones.
  for (let k = 0; k < INDUCING_ROWS && chosen.size < INDUCING_ROWS / 2; k++) {
    chosen.add(Math.floor(((k * 0.618034) % 1) * rows.length))
  }
  return { inducing: Int32Array.from(chosen), blocks: split(problem, at, rows) }
}

/** Writes the transpose of `source` into `target`, starting at row `top`. */
function pasteTransposed(target: Matrix, { data, rows, columns, stride }: Matrix, top: number): void {
  const [cells, step] = [target.data, target.stride]
  for (let j = 0; j < columns; j++) {
    for (let i = 0, to = (top + j) * step; i < rows; i++) cells[to + i] = data[i * stride + j]
  }
}

/** It has the same constant as the exact `logLikelihood`. */
export function blockLogLikelihood(problem: Problem, at: Hyperparameters, { inducing, blocks }: Partition): number {
  return scoped(() => {
    const [m, q, places] = [inducing.length, problem.trend.length, ownPlaces(problem)]
    const factor = tryInducingFactor(problem, at, inducing)
    if (!factor) return -Infinity
    const { centres, l } = factor
    // A regression on the inducing rows' features φ and the trend, with errors that are correlated within blocks.
    const sums = dense.zeros(m + q + 1, m + q + 1)
    let logDeterminant = 0
    function addBlock(rows: Int32Array): boolean {
      const cloud = cloudAt(problem, at, places, rows)
      const phi = dense.solveRows(l, covariance(problem, at.g, cloud, centres))
      const errors = covariance(problem, at.g, cloud, cloud, { lower: true })
      dense.addProduct(errors, phi, phi, { transposeB: true, scale: -1, lower: true })
      dense.addToDiagonal(errors, 1)
      if (!dense.cholesky(errors)) return false
      const columns = dense.unfilled(m + q + 1, rows.length)
      pasteTransposed(columns, phi, 0)
      pasteTransposed(columns, trendAt(problem, places, rows), m)
      rows.forEach((index, i) => (columns.data[(m + q) * columns.stride + i] = problem.y[index]))
      dense.solveRows(errors, columns)
      dense.addProduct(sums, columns, columns, { transposeB: true, lower: true })
      logDeterminant += dense.logDeterminant(errors)
      return true
    }
    if (!blocks.every((rows) => scoped(() => addBlock(rows)))) return -Infinity
    dense.addToDiagonal(block(sums, 0, 0, m, m), 1)
    // The trend may fit the response to within rounding.
    sums.data[(m + q) * (sums.stride + 1)] *= 1 + 1e-13
    return dense.cholesky(sums)
      ? collapsedLogLikelihood(collapse(sums, problem.y.length - q, logDeterminant))
      : -Infinity
  })
}
