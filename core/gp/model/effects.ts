import type { Spread } from '../../analysis/engine'
import { clamp, range, sumOf } from '../../numeric/arrays'
import * as dense from '../../numeric/dense'
import { row, scoped, type Matrix } from '../../numeric/dense'
import type { Runtime } from '../../runtime'
import { representativeRows } from './background'
import { cloudAt, covariance } from './hyperparameters'
import { costOfPlace, defineDrawWork, noiseOf, posteriorOf, thinDraws, type Draw, type Model } from './model'
import { meansOf } from './posterior'
import { describe, emptySpread, mixtureAt, type DrawMoments } from './predict'
import { ownPlaces, placesAt, stacked, type Places, type Problem } from './problem'
import { trendAt } from './trend'
import { vecchiaMoments, withFewNeighbours } from './vecchia'

// An effect is a partial dependence (Friedman 2001): the change in the mean prediction for a sample of rows when some of
// their inputs are all set to one value. That is linear in f, so its posterior has a closed form.

/** Values to give to some inputs, in the data's units. */
export type Setting = [input: number, value: number][]

const BACKGROUND_ROWS = { least: 12, most: 32 }
const MAX_DRAWS = 8
/** Correlations computed for one draw: about a twentieth of a second. */
const WORK = 1e7

interface Request {
  background: Places
  settings: Setting[]
}

function applied({ count, values }: Places, setting: Setting): Places {
  const changed = [...values]
  for (const [input, value] of setting) changed[input] = new Float64Array(count).fill(value)
  return { count, values: changed }
}

function denseEffects(problem: Problem, draw: Draw, { background, settings }: Request, runtime: Runtime): DrawMoments {
  const posterior = posteriorOf(problem, draw, runtime)
  const rows = range(0, background.count)
  const averager = dense.fromRows([new Float64Array(rows.length).fill(1 / rows.length)])
  const average = (matrix: Matrix): number => dense.dot(row(dense.product(averager, matrix), 0), averager.data)
  const covariances = dense.zeros(settings.length, posterior.centres.coordinates.columns)
  const trend = dense.zeros(settings.length, problem.trend.length)
  const base = cloudAt(problem, draw, background)
  const baseCovariances = row(
    dense.product(averager, covariance(problem, posterior.g, base, posterior.centres), { scale: -1 }),
    0,
  )
  const baseTrend = row(dense.product(averager, trendAt(problem, background, rows), { scale: -1 }), 0)
  const baseVariance = average(covariance(problem, posterior.g, base, base))
  const priorVariances = Float64Array.from(settings, (setting, k) =>
    scoped(() => {
      if (k % 64 === 0) runtime.progress('Drawing the effects', k / settings.length)
      const places = applied(background, setting)
      const cloud = cloudAt(problem, draw, places)
      const between = (other: dense.Cloud): Matrix => covariance(problem, posterior.g, cloud, other)
      row(covariances, k).set(baseCovariances)
      row(trend, k).set(baseTrend)
      dense.addProduct(dense.rowBlock(covariances, k, 1), averager, between(posterior.centres))
      dense.addProduct(dense.rowBlock(trend, k, 1), averager, trendAt(problem, places, rows))
      return average(between(cloud)) - 2 * average(between(base)) + baseVariance
    }),
  )
  const means = meansOf(posterior, covariances, trend)
  const { less, more } = posterior.spread(covariances, trend)
  const [known, added] = [dense.rowSquares(less), dense.rowSquares(more)]
  const variances = priorVariances.map((prior, k) => Math.max(prior - known[k], 0) + added[k])
  return { means, variances, noise: noiseOf(draw, posterior) }
}

/** Neighbours give no covariance between places, so the variance is a single prediction's, which errs on the wide side. */
function vecchiaEffects(
  problem: Problem,
  draw: Draw,
  { background, settings }: Request,
  runtime: Runtime,
): DrawMoments {
  const { count } = background
  const all = [...settings.map((setting) => applied(background, setting)), background]
  const found = vecchiaMoments(problem, withFewNeighbours(draw), { places: stacked(all) }, runtime)
  const average = (values: Float64Array, k: number): number =>
    sumOf(values.subarray(k * count, (k + 1) * count)) / count
  return {
    means: Float64Array.from(settings, (_, k) => average(found.means, k) - average(found.means, settings.length)),
    variances: Float64Array.from(settings, (_, k) => average(found.variances, k)),
    noise: found.noise,
  }
}

const effectsByDraw = defineDrawWork('gp-effects', (problem, draw, request: Request, runtime) =>
  scoped(() => (draw.neighbours ? vecchiaEffects : denseEffects)(problem, draw, request, runtime)),
)

/** The effect of each setting on the response, in the data's units, with its credible interval. */
export function effectsOf(
  { problem, draws: all }: Model,
  settings: Setting[],
  level: number,
  runtime: Runtime,
): Spread & { mean: Float64Array } {
  const model = { problem, draws: thinDraws(all, MAX_DRAWS) }
  const count = Math.round(
    clamp(WORK / (settings.length * costOfPlace(model)), BACKGROUND_ROWS.least, BACKGROUND_ROWS.most),
  )
  const background = placesAt(
    ownPlaces(problem),
    representativeRows(
      problem,
      model.draws.reduce((best, draw) => (draw.inputs.length > best.inputs.length ? draw : best)),
      count,
    ),
  )
  const moments = effectsByDraw(model, { background, settings }, runtime, 'Drawing the effects')
  const spread = emptySpread(settings.length)
  const units = { centre: 0, scale: problem.response.scale }
  return {
    mean: Float64Array.from(settings, (_, k) => describe(mixtureAt(model, moments, k, 0), level, units, spread, k)),
    ...spread,
  }
}
