import { range, sumOf } from '../../numeric/arrays'
import * as dense from '../../numeric/dense'
import { row, scoped } from '../../numeric/dense'
import type { Runtime } from '../../runtime'
import { kernelTable } from '../kernels/tables'
import { collapseAt } from '../model/exact'
import { cloudAt } from '../model/hyperparameters'
import { defineDrawWork, posteriorOf, thinDraws, type Model } from '../model/model'
import { ownPlaces, type Input } from '../model/problem'
import { asShares } from '../model/weights'
import type { Encoding } from './encoding'
import { leading } from './processes'
import type { Vectors } from './products'

// Swapping each of 20,000 predictors in turn, as for an ordinary process, would cost more than the fit. So a predictor's
// relevance is its variance times the mean squared slope of the fitted function along it (Sobol' and Kucherenko 2009).

const SAMPLED_ROWS = 256
const MAX_DRAWS = 8
/** Squared slopes times variances sum to at most 1 for a linear fit of the standardised response, and past this for ripples. */
const RIPPLED = 1.7
/** Limits for a process that sees only the broad shape. Those on θ, alone and as a vector, are in SDs of the coordinates. */
const BROAD = { g: 30, theta: 1, allTheta: 1.5, rows: 500 }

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
      return sumOf(pull)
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

/** Coordinates are centred already. */
const sdOf = ({ values }: Input): number => Math.sqrt(dense.dot(values, values) / values.length)

export interface Relevance {
  ofCoordinates: Float64Array
  ofPredictors: Float64Array
}

interface Source {
  encoding: Encoding
  directions: Vectors
  predictors: number
}

function sharesBySlope(
  { problem, draws: all }: Model,
  { encoding, directions, predictors }: Source,
  rows: Int32Array,
  runtime: Runtime,
): Relevance & { steepness: number } {
  const draws = thinDraws(all, MAX_DRAWS)
  const byDraw = slopesByDraw({ problem, draws }, rows, runtime, 'Measuring each predictor’s share')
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
    const ofCoordinates = dense.rowSquares(s).map((squares, k) => squares * sdOf(problem.inputs[k]) ** 2)
    return {
      steepness: sumOf(ofCoordinates) / rows.length,
      ofCoordinates: asShares(ofCoordinates),
      ofPredictors: asShares(ofPredictors.map((value) => Math.max(value, 0))),
    }
  })
}

/** The process without its ripples, on a sample of the rows, and the share of the response's variance that it explains. */
function broadShape({ problem, draws }: Model, order: Int32Array): { model: Model; explained: number } {
  const few = leading(problem, order, BROAD.rows)
  const { inputs, theta, g } = draws.reduce((a, b) => (b.weight > a.weight ? b : a))
  // Slopes go as θ √g, so those of a nearly linear effect survive the smaller g.
  const steeper = Math.sqrt(Math.max(g / BROAD.g, 1))
  const sds = inputs.map((k) => sdOf(problem.inputs[k]) / problem.inputs[k].scale)
  const capped = theta.map((value, k) => Math.min(steeper * value, BROAD.theta / sds[k]))
  const gentler = Math.min(BROAD.allTheta / Math.hypot(...capped.map((value, k) => value * sds[k])), 1)
  const draw = { inputs, theta: capped.map((value) => gentler * value), g: Math.min(g, BROAD.g), weight: 1 }
  const [left, whole] = [draw, { ...draw, g: 0 }].map((at) => collapseAt(few, at)!.squares)
  return { model: { problem: few, draws: [draw] }, explained: 1 - left / whole }
}

/**
 * Shares that sum to 1. A small ripple can be as steep as a large trend, so the broad shape shares out the variance that it
 * explains, and the whole process only the rest. `order` is a shuffle of the rows.
 */
export function relevanceOf(model: Model, source: Source, order: Int32Array, runtime: Runtime): Relevance {
  const rows = order.slice(0, SAMPLED_ROWS)
  const { steepness, ...ofWhole } = sharesBySlope(model, source, rows, runtime)
  if (steepness < RIPPLED) return ofWhole
  const broad = broadShape(model, order)
  const ofBroad = sharesBySlope(broad.model, source, range(0, rows.length), runtime)
  const blend = (part: keyof Relevance): Float64Array =>
    asShares(ofBroad[part].map((share, j) => broad.explained * share + (1 - broad.explained) * ofWhole[part][j]))
  return { ofCoordinates: blend('ofCoordinates'), ofPredictors: blend('ofPredictors') }
}
