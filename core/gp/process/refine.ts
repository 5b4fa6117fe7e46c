import { scoped } from '../../numeric/dense'
import { maximise } from '../../numeric/maximise'
import type { Runtime } from '../../runtime'
import { cloudAt, covariance } from '../model/hyperparameters'
import {
  chooseInducing,
  chunksOf,
  lostVariance,
  lowRankLogLikelihood,
  lowRankPosterior,
  piecesFor,
  summariseRows,
  type LowRank,
} from '../model/low-rank'
import { meansOf } from '../model/posterior'
import { onRows, ownPlaces, range, type Input } from '../model/problem'
import { trendAt } from '../model/trend'
import { lowRankSlopes } from './low-rank-likelihood'
import { boundsOf, fillVector, hyperparametersAt, logPrior, objectiveOf } from './parameters'
import type { Mode, Surface } from './search'

// A sample of 1,500 rows cannot see an effect that is small beside the noise, although all the rows show it plainly. Where
// a few inducing points carry the process, the hyperparameters can be climbed again on far more rows.

const STAGE = 'Refining the length scales on more rows'
const MAX_ROWS = 60_000
const CANDIDATES = 1500
const POINTS = { cheap: 100, most: 220 }
/** In log-likelihood: what the inducing points should miss, and the most that leaves the bound worth climbing. */
const LOSS = { wanted: 1, most: 150 }
const WEAK_LOG_G = Math.log(0.02)
const ROUNDS = 3
const BINS = [4, 16, 64]
/** In standard errors. */
const SUSPECT = 3.7
const MAX_SUSPECTS = 4
const MAX_LOG_THETA = Math.log(12)

/** A place in the search, with the inducing rows that suit it. */
interface Footing {
  x: Float64Array
  summary: LowRank
  height: number
  loss: number
}

function footingAt({ problem, layout, prior }: Surface, x: Float64Array, runtime: Runtime): Footing {
  runtime.progress(STAGE)
  const rows = problem.y.length
  const at = hyperparametersAt(layout, x)
  const inducing = chooseInducing(
    problem,
    at,
    range(0, Math.min(CANDIDATES, rows)),
    POINTS.most,
    (2 * LOSS.wanted) / rows,
  )
  const summary = summariseRows(problem, at, inducing, runtime, false)
  const height = lowRankLogLikelihood(problem, at.g, summary) + (prior ? logPrior(prior, x) : 0)
  return { x, height, loss: lostVariance(problem, at.g, summary) / 2, summary }
}

function residualsAt({ problem, layout }: Surface, { x, summary }: Footing): Float64Array {
  const at = hyperparametersAt(layout, x)
  const places = ownPlaces(problem)
  const residuals = problem.y.slice()
  scoped(() => {
    const posterior = lowRankPosterior(problem, at, summary)
    for (let piece = 0; piece < piecesFor(problem); piece++) {
      for (const rows of chunksOf(problem, piece)) {
        scoped(() => {
          const covariances = covariance(problem, at.g, cloudAt(problem, at, places, rows), posterior.centres)
          meansOf(posterior, covariances, trendAt(problem, places, rows)).forEach(
            (mean, i) => (residuals[rows[i]] -= mean),
          )
        })
      }
    }
  })
  return residuals
}

/** How far the residuals' means in bins of an input are from 0, in standard errors. */
function leftOver({ values, centre, scale, levels }: Input, residuals: Float64Array): number {
  const scores = (levels ? [levels.length] : BINS).map((count) => {
    const [sums, squares] = [new Float64Array(count), new Float64Array(count)]
    for (let i = 0; i < values.length; i++) {
      const bin = levels
        ? values[i]
        : Math.min(Math.max(Math.floor(count * (0.5 + (values[i] - centre) / (4 * scale))), 0), count - 1)
      sums[bin] += residuals[i]
      squares[bin] += residuals[i] ** 2
    }
    const filled = squares.filter((value) => value > 0).length
    const chiSquared = sums.reduce((total, sum, bin) => total + (sum ** 2 / squares[bin] || 0), 0)
    // Wilson and Hilferty's cube root makes it nearly normal.
    return (Math.cbrt(chiSquared / filled) - 1 + 2 / (9 * filled)) / Math.sqrt(2 / (9 * filled))
  })
  return Math.max(...scores)
}

/** Positions in x of the inputs whose effect the fit has missed, the plainest first. */
function suspects(surface: Surface, footing: Footing): number[] {
  const { problem, layout } = surface
  const residuals = residualsAt(surface, footing)
  const found = layout.inputs
    .map((j, k) => ({ position: layout.shared ? 1 : k + 1, score: leftOver(problem.inputs[j], residuals) }))
    .filter(({ score }) => score > SUSPECT)
    .sort((a, b) => b.score - a.score)
  return [...new Set(found.map(({ position }) => position))].slice(0, MAX_SUSPECTS)
}

/** Tries ever shorter length scales for one input, since a valley may lie between its present one and the right one. */
function shorten(surface: Surface, from: Footing, position: number, runtime: Runtime): Footing {
  let best = from
  // Below this the input would explain nothing that these rows could show.
  const least = -(from.x[0] + Math.log(surface.problem.y.length)) / 2 + 2
  for (let value = Math.max(from.x[position] + 1, least); value < MAX_LOG_THETA; value += 1) {
    const next = footingAt(surface, from.x.with(position, value), runtime)
    if (next.height > best.height) best = next
    else if (best !== from || next.loss > from.loss + LOSS.most) break
  }
  return best
}

/** Climbs with the inducing rows fixed, and again with new ones while that gains. */
function settle(
  surface: Surface,
  from: Footing,
  mustClimb: boolean,
  runtime: Runtime,
): { mode?: Mode; height: number } {
  const { problem, layout, prior } = surface
  let footing = from
  let mode: Mode | undefined
  for (let round = 0; round < ROUNDS && footing.loss < LOSS.most; round++) {
    const before = footing
    for (const position of suspects(surface, footing)) footing = shorten(surface, footing, position, runtime)
    if (footing === before && !(mode ? footing.height > mode.value + 2 || !mode.converged : mustClimb)) break
    const { inducing } = footing.summary
    const objective = objectiveOf(layout, prior, (at) => {
      runtime.progress(STAGE)
      return lowRankSlopes(problem, at, inducing, runtime)
    })
    mode = maximise(objective, footing.x, { ...boundsOf(layout), tolerance: 0.3, maxEvaluations: 8 }) ?? mode
    if (!mode) break
    footing = footingAt(surface, mode.x, runtime)
  }
  return { mode, height: footing.height }
}

/**
 * The peak on many rows, or undefined where the sample's peak `start` will do, or too many inducing points are needed.
 * A `faint` one may be chance, so the climb then starts afresh from a weak signal in every input.
 */
export function refineOnManyRows(
  whole: Surface,
  start: Float64Array,
  faint: boolean,
  order: Int32Array,
  runtime: Runtime,
): { mode: Mode; rows: number } | undefined {
  const surface = { ...whole, problem: onRows(whole.problem, order.subarray(0, MAX_ROWS)) }
  const { problem, layout } = surface
  const sampled = footingAt(surface, start, runtime)
  const afresh = fillVector(layout, WEAK_LOG_G, () => -Math.log(layout.inputs.length) / 2)
  const { mode, height } = faint
    ? settle(surface, footingAt(surface, afresh, runtime), true, runtime)
    : settle(surface, sampled, sampled.summary.inducing.length <= POINTS.cheap, runtime)
  return mode && height > sampled.height ? { mode, rows: problem.y.length } : undefined
}
