import type { Points, Predictions, Spread } from '../../analysis/engine'
import { scoped } from '../../numeric/dense'
import { mixtureInterval, mixtureLogDensity, mixtureMoments, type Mixture } from '../../numeric/student-mixture'
import type { Runtime } from '../../runtime'
import { nominalLevel } from './coverage'
import { defineDrawWork, noiseOf, posteriorOf, type Model, type Noise } from './model'
import { meansAt, momentsAt, type Moments } from './posterior'
import type { Places, Units } from './problem'
import { vecchiaMoments } from './vecchia'

/** Places predicted at once, which bounds the memory that the draws' moments take. */
const BATCH = 50_000

export type DrawMoments = Moments & { noise: Noise }

/** Each draw's mean and variance of the regression function at each place. */
export const momentsByDraw = defineDrawWork('gp-predict', (problem, draw, places: Places, runtime): DrawMoments => {
  if (draw.neighbours) return vecchiaMoments(problem, draw, { places }, runtime)
  return scoped(() => {
    const posterior = posteriorOf(problem, draw, runtime)
    return { ...momentsAt(problem, draw, posterior, places, runtime), noise: noiseOf(draw, posterior) }
  })
})

const meansByDraw = defineDrawWork('gp-means', (problem, draw, places: Places, runtime) =>
  draw.neighbours
    ? vecchiaMoments(problem, draw, { places }, runtime).means
    : scoped(() => meansAt(problem, draw, posteriorOf(problem, draw, runtime), places, runtime)),
)

/** The means of `predict`, without the cost of its variances. */
export function predictMeans(model: Model, places: Places, runtime: Runtime): Float64Array {
  const { centre, scale } = model.problem.response
  const byDraw = meansByDraw(model, places, runtime, 'Predicting')
  return byDraw[0].map(
    (_, i) => centre + scale * model.draws.reduce((sum, { weight }, k) => sum + weight * byDraw[k][i], 0),
  )
}

/** The standardised regression function at place `i`, or with `noise` 1 a new observation there. */
export const mixtureAt = ({ draws }: Model, moments: DrawMoments[], i: number, noise: 0 | 1): Mixture =>
  moments.map(({ means, variances, noise: { variance, df } }, k) => ({
    weight: draws[k].weight,
    centre: means[i],
    scale: Math.sqrt(variance * (variances[i] + noise)),
    df,
  }))

export const emptySpread = (count: number): Spread => ({
  sd: new Float64Array(count),
  lower: new Float64Array(count),
  upper: new Float64Array(count),
})

/** Writes a standardised mixture's SD and interval to place `i` of `spread`, and returns its mean, all in `units`. */
export function describe(mixture: Mixture, level: number, { centre, scale }: Units, spread: Spread, i: number): number {
  const { mean, sd } = mixtureMoments(mixture)
  const { lower, upper } = mixtureInterval(mixture, level)
  spread.sd[i] = scale * sd
  spread.lower[i] = centre + scale * lower
  spread.upper[i] = centre + scale * upper
  return centre + scale * mean
}

export function predict(model: Model, points: Points, level: number, runtime: Runtime): Predictions {
  const { count, observed } = points
  const units = model.problem.response
  const observationLevel = nominalLevel(model, level)
  const [mean, ofMean, ofObservation] = [new Float64Array(count), emptySpread(count), emptySpread(count)]
  const logDensity = observed && new Float64Array(count)
  for (let from = 0; from < count; from += BATCH) {
    const size = Math.min(BATCH, count - from)
    const values = points.values.map((column) => column.subarray(from, from + size))
    const moments = momentsByDraw(model, { count: size, values }, runtime, 'Predicting')
    for (let i = from; i < from + size; i++) {
      if (i % 4096 === 4095) runtime.progress('Finding the intervals', i / count)
      const observation = mixtureAt(model, moments, i - from, 1)
      describe(observation, observationLevel, units, ofObservation, i)
      mean[i] = describe(mixtureAt(model, moments, i - from, 0), level, units, ofMean, i)
      // Calibration can narrow the interval for an observation, which must still hold that for the mean.
      ofMean.lower[i] = Math.max(ofMean.lower[i], ofObservation.lower[i])
      ofMean.upper[i] = Math.min(ofMean.upper[i], ofObservation.upper[i])
      if (!logDensity) continue
      logDensity[i] = mixtureLogDensity(observation, (observed[i] - units.centre) / units.scale) - Math.log(units.scale)
    }
  }
  return { mean, ofMean, ofObservation, logDensity }
}
