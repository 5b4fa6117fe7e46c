import { dot, fromRows, product, row, scoped, zeros } from '../../numeric/dense'
import { sweepIndependent } from '../../numeric/sweep'
import { gramBlock } from '../design/gram'
import { BLOCK_ROWS, StandardMatrix } from '../design/standard-matrix'
import { plainGram } from '../sections/collinearity'
import type { LinearContext } from '../sections/context'
import { modelColumns } from '../space'

/** A row this close to a leverage of 1 is fitted exactly, and has no residual to judge. */
const EXACTLY_FITTED = 1e-9

/** By position in the sample, from the least-squares fit of one model. NaN where a row is fitted exactly. */
export interface Influence {
  leverage: Float64Array
  /** Each residual over its standard error, with σ estimated from the other rows. */
  studentised: Float64Array
  /** Cook's distance. */
  distance: Float64Array
  /** The intercept and the other coefficients. */
  parameters: number
}

export function influenceOn(context: LinearContext, model: number[]): Influence {
  const { sample, fit, runtime } = context
  const { design, scaling, response, flat, rows } = fit.reduction
  const columns = [...flat.columns, ...modelColumns(fit.space, model)]
  const k = columns.length
  const matrix = new StandardMatrix(sample, design.columns, scaling)
  const swept = gramBlock(plainGram(context), columns)
  sweepIndependent(swept, k)
  const inverse = columns.map((_, a) => swept.subarray(a * k, (a + 1) * k).map((value) => -value))

  const rootWeight = (i: number): number => matrix.rootWeights?.[i] ?? 1
  const residuals = sample.response.values.map((y, i) => ((y - response.mean) / response.norm) * rootWeight(i))
  const products = matrix.project(residuals, columns)
  columns.forEach((column, a) => matrix.addColumn(column, -dot(inverse[a], products), residuals))

  const leverage = residuals.map((_, i) => rootWeight(i) ** 2 / rows)
  scoped(() => {
    const weights = fromRows(inverse, k)
    for (let from = 0; from < rows && k > 0; from += BLOCK_ROWS) {
      runtime.progress('Measuring leverage', from / rows)
      const to = Math.min(from + BLOCK_ROWS, rows)
      scoped(() => {
        const block = zeros(k, to - from)
        columns.forEach((column, a) => matrix.addBlock(column, 1, from, to, row(block, a)))
        const solved = product(weights, block)
        for (let a = 0; a < k; a++) {
          const [x, z] = [row(block, a), row(solved, a)]
          for (let i = 0; i < x.length; i++) leverage[from + i] += x[i] * z[i]
        }
      })
    }
  })

  const [squares, df] = [dot(residuals, residuals), rows - k - 1]
  const [studentised, distance] = [new Float64Array(rows).fill(NaN), new Float64Array(rows).fill(NaN)]
  for (let i = 0; i < rows; i++) {
    const rest = 1 - leverage[i]
    if (rest < EXACTLY_FITTED) continue
    const own = (residuals[i] * residuals[i]) / rest
    if (df > 1) studentised[i] = residuals[i] / Math.sqrt((rest * Math.max(squares - own, 1e-16 * squares)) / (df - 1))
    distance[i] = (own * df * leverage[i]) / (squares * rest * (k + 1))
  }
  return { leverage, studentised, distance, parameters: k + 1 }
}
