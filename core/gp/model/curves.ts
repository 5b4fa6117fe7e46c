import { range } from '../../numeric/arrays'
import * as dense from '../../numeric/dense'
import { row, scoped } from '../../numeric/dense'
import { chiSquared, createRandom, type Random } from '../../numeric/random'
import type { Runtime } from '../../runtime'
import { cloudAt, covariance } from './hyperparameters'
import { noiseOf, posteriorOf, thinDraws, type Draw, type Model } from './model'
import { meansOf } from './posterior'
import type { Places, Problem } from './problem'
import { trendAt } from './trend'

/** σ over its typical value, where σ² is integrated out. */
function noiseMultiplier(df: number, random: Random): number {
  if (df > 1000) return 1
  const squares = chiSquared(df, random)
  return Math.sqrt(df / squares)
}

function curvesOf(
  problem: Problem,
  draw: Draw,
  places: Places,
  count: number,
  random: Random,
  runtime: Runtime,
): number[][] {
  const posterior = posteriorOf(problem, draw, runtime)
  const cloud = cloudAt(problem, draw, places)
  const covariances = covariance(problem, posterior.g, cloud, posterior.centres)
  const trend = trendAt(problem, places, range(0, places.count))
  const means = meansOf(posterior, covariances, trend)
  const { less, more } = posterior.spread(covariances, trend)
  const joint = covariance(problem, posterior.g, cloud, cloud)
  dense.addProduct(joint, less, less, { transposeB: true, scale: -1, lower: true })
  dense.addProduct(joint, more, more, { transposeB: true, lower: true })
  const l = dense.unfilled(joint.rows, joint.rows)
  // Close places are nearly collinear. The least jitter that factors is far below what a figure can show.
  for (let jitter = 1e-13 * (1 + posterior.g); jitter < Infinity; jitter *= 100) {
    dense.paste(l, joint, 0)
    dense.addToDiagonal(l, jitter)
    if (dense.cholesky(l)) break
  }
  const { variance, df } = noiseOf(draw, posterior)
  const { centre, scale } = problem.response
  return Array.from({ length: count }, () => {
    const sd = Math.sqrt(variance) * noiseMultiplier(df, random)
    const z = means.map(() => random.normal())
    return Array.from(means, (mean, i) => centre + scale * (mean + sd * dense.dot(row(l, i).subarray(0, i + 1), z)))
  })
}

/** Whole functions drawn from the posterior, in the data's units. None for a fit by neighbours, which has no joint law. */
export function drawCurves(
  { problem, draws }: Model,
  places: Places,
  count: number,
  seed: number,
  runtime: Runtime,
): number[][] {
  const random = createRandom(seed, 3)
  return thinDraws(draws, count).flatMap((draw) =>
    draw.neighbours
      ? []
      : scoped(() => curvesOf(problem, draw, places, Math.round(draw.weight * count), random, runtime)),
  )
}
