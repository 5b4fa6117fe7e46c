import * as dense from '../../numeric/dense'
import { row, scoped } from '../../numeric/dense'
import type { Runtime } from '../../runtime'
import { kernelTable } from '../kernels/tables'
import { cloudAt } from '../model/hyperparameters'
import { defineDrawWork, posteriorOf, thinDraws, type Model } from '../model/model'
import { ownPlaces } from '../model/problem'
import type { Encoding } from './encoding'
import type { Vectors } from './products'

// Swapping each of 20,000 predictors in turn, as for an ordinary process, would cost more than the fit. So a predictor's
// relevance is its variance times the mean squared slope of the fitted function along it (Sobol' and Kucherenko 2009).

const SAMPLED_ROWS = 256
const MAX_DRAWS = 8

/** The slope of the posterior mean along each coordinate (a row) at each of `rows` (a column). */
const slopesByDraw = defineDrawWork('gp-compress-slopes', (problem, draw, rows: Int32Array, runtime): Vectors =>
  scoped(() => {
    const { centres, weights, coefficients, g } = posteriorOf(problem, draw, runtime)
    const cloud = cloudAt(problem, draw, ownPlaces(problem), rows)
    const pulls = dense.squaredDistances(cloud, centres)
    dense.applyTable(pulls, pulls, kernelTable(problem.kernel, 'slope'), { scale: 2 * g })
    const totals = Float64Array.from(rows, (_, i) => {
      const pull = row(pulls, i)
      for (let c = 0; c < pull.length; c++) pull[c] *= weights.data[c]
      return pull.reduce((sum, value) => sum + value, 0)
    })
    const towards = dense.product(centres.coordinates, pulls, { transposeB: true })
    return problem.inputs.map(({ scale }, k) => {
      const inTrend = problem.trend.findIndex(({ input }) => input === k)
      const linear = inTrend < 0 ? 0 : coefficients.data[inTrend]
      if (k >= draw.inputs.length) return totals.map(() => linear / scale)
      const [own, others] = [row(cloud.coordinates, k), row(towards, k)]
      return totals.map((total, i) => (draw.theta[k] * (total * own[i] - others[i]) + linear) / scale)
    })
  }),
)

function asShares(values: Float64Array): Float64Array {
  const sum = values.reduce((total, value) => total + value, 0)
  return sum > 0 ? values.map((value) => value / sum) : values
}

export interface Relevance {
  ofCoordinates: Float64Array
  ofPredictors: Float64Array
}

/** Shares that sum to 1. `order` is a shuffle of the rows. */
export function relevanceOf(
  { problem, draws: all }: Model,
  { encoding, directions, predictors }: { encoding: Encoding; directions: Vectors; predictors: number },
  order: Int32Array,
  runtime: Runtime,
): Relevance {
  const draws = thinDraws(all, MAX_DRAWS)
  const byDraw = slopesByDraw(
    { problem, draws },
    order.slice(0, SAMPLED_ROWS),
    runtime,
    'Measuring each predictor’s share',
  )
  const slopes = byDraw[0].map((first, k) =>
    first.map((_, i) => draws.reduce((sum, { weight }, d) => sum + weight * byDraw[d][k][i], 0)),
  )
  return scoped(() => {
    const [s, v] = [dense.fromRows(slopes), dense.fromRows(directions)]
    const weighted = dense.product(dense.product(s, s, { transposeB: true }), v, { runtime })
    const ofPredictors = new Float64Array(predictors)
    directions.forEach((direction, k) => {
      const other = row(weighted, k)
      for (let j = 0; j < other.length; j++)
        ofPredictors[encoding.predictors[j]] += encoding.variances[j] * direction[j] * other[j]
    })
    const ofCoordinates = dense
      .rowSquares(s)
      .map((squares, k) => squares * dense.dot(problem.inputs[k].values, problem.inputs[k].values))
    return {
      ofCoordinates: asShares(ofCoordinates),
      ofPredictors: asShares(ofPredictors.map((value) => Math.max(value, 0))),
    }
  })
}
