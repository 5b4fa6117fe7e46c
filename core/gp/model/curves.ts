import { range } from '../../numeric/arrays'
import * as dense from '../../numeric/dense'
import { row, scoped } from '../../numeric/dense'
import { chiSquared, createRandom, type Random } from '../../numeric/random'
import type { Runtime } from '../../runtime'
import { STREAMS } from '../streams'
import { cloudAt, covariance } from './hyperparameters'
import { noiseOf, posteriorOf, thinDraws, type Draw, type Model, type Noise } from './model'
import { meansOf } from './posterior'
import { onRows, type Places, type Problem } from './problem'
import { trendAt } from './trend'
import { neighbourSearch, vecchiaMoments } from './vecchia'

/** Rows, in all, that set how a curve by neighbours wanders about its mean. */
const NEARBY_ROWS = 1800

/** σ over its typical value, where σ² is integrated out. */
const noiseMultiplier = (df: number, random: Random): number => (df > 1000 ? 1 : Math.sqrt(df / chiSquared(df, random)))

/** The standardised function at some places: its means, and the lower-triangular root of its covariance over σ². */
interface JointLaw {
  means: Float64Array
  root: dense.Matrix
  noise: Noise
}

function jointLaw(problem: Problem, draw: Draw, places: Places, runtime: Runtime): JointLaw {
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
  return { means, root: l, noise: noiseOf(draw, posterior) }
}

/** Neighbours give each place's mean and variance alone. The correlations are those of an exact fit to nearby rows. */
function lawByNeighbours(problem: Problem, draw: Draw, places: Places, runtime: Runtime): JointLaw {
  const search = neighbourSearch(problem, draw)
  const each = Math.min(Math.ceil(NEARBY_ROWS / places.count), problem.y.length)
  const nearby = new Set(Array.from(range(0, places.count), (i) => [...search(places, i, each)]).flat())
  const { root } = jointLaw(onRows({ ...problem, trend: [] }, [...nearby]), draw, places, runtime)
  const { means, variances, noise } = vecchiaMoments(problem, draw, { places }, runtime)
  variances.forEach((variance, i) => {
    const entries = row(root, i).subarray(0, i + 1)
    const rescaling = Math.sqrt(variance / dense.dot(entries, entries))
    entries.set(entries.map((entry) => entry * rescaling))
  })
  return { means, root, noise }
}

/** Whole functions drawn from the posterior, in the data's units. */
export function drawCurves(
  { problem, draws }: Model,
  places: Places,
  count: number,
  seed: number,
  runtime: Runtime,
): number[][] {
  const random = createRandom(seed, STREAMS.curves)
  const { centre, scale } = problem.response
  function drawCurve({ means, root, noise }: JointLaw): number[] {
    const sd = Math.sqrt(noise.variance) * noiseMultiplier(noise.df, random)
    const z = means.map(() => random.normal())
    return Array.from(means, (mean, i) => centre + scale * (mean + sd * dense.dot(row(root, i).subarray(0, i + 1), z)))
  }
  return thinDraws(draws, count).flatMap((draw) =>
    scoped(() => {
      const law = (draw.neighbours ? lawByNeighbours : jointLaw)(problem, draw, places, runtime)
      return Array.from({ length: Math.round(draw.weight * count) }, () => drawCurve(law))
    }),
  )
}
