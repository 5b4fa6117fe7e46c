import { clamp } from '../../../numeric/arrays'
import { maximise } from '../../../numeric/maximise'
import type { Runtime } from '../../../runtime'
import { MAX_G, type Hyperparameters } from '../../model/hyperparameters'
import type { Problem } from '../../model/problem'
import { boundsOf, hyperparametersAt } from '../../process/parameters'
import { exactObjective } from '../../process/search'
import { inverseOf, momentsOf, rootOf, squareOf, type Square } from '../gaussian'
import { SLAB } from '../priors'

/** The best hyperparameters for one set of inputs, with the normal approximation to log g and each log θ there. */
export interface Peak {
  at: Hyperparameters
  covariance: Square
}

/** The posterior's shape in log g and the log θ of the `inputs` that are nearly always in. */
export interface Reference {
  inputs: number[]
  mean: Float64Array
  root: Square
  precision: Square
}

/** So many draws for each coordinate count as much as the normal approximation. */
const DRAWS_PER_COORDINATE = 40
const LEAST_BEND = 0.5

/** log g, and then the log θ of each of `inputs`. */
const logsOf = (at: Hyperparameters, inputs: number[]): Float64Array =>
  Float64Array.of(at.g, ...inputs.map((j) => at.theta[at.inputs.indexOf(j)])).map(Math.log)

export function climb(problem: Problem, from: Hyperparameters, runtime: Runtime): Peak | undefined {
  const layout = { inputs: from.inputs, shared: false }
  const objective = exactObjective({ problem, layout, prior: SLAB }, runtime, () => runtime.progress('Warming up'))
  const peak = maximise(objective, logsOf(from, from.inputs), {
    ...boundsOf(layout),
    tolerance: 0.05,
    maxEvaluations: 10,
  })
  if (!peak) return undefined
  // Without noise g stops at its bound, below which the posterior falls away at the rate of its slope.
  peak.curvature[0][0] += peak.gradient[0] ** 2
  const covariance = inverseOf(peak.curvature)
  return covariance && { at: hyperparametersAt(layout, peak.x), covariance }
}

/** Moves and rescales a peak to fit another log posterior, by a parabola along each of its axes in turn. */
export function refitted({ at, covariance }: Peak, logPosterior: (at: Hyperparameters) => number): Peak {
  const root = rootOf(covariance)
  if (!root) return { at, covariance }
  const layout = { inputs: at.inputs, shared: false }
  const axes = squareOf(root.length, (i, j) => root[j][i])
  let x = logsOf(at, at.inputs)
  for (const axis of [...axes, ...axes]) {
    const along = (step: number): Float64Array => x.map((value, k) => value + step * axis[k])
    const [back, middle, forth] = [-1, 0, 1].map((step) => logPosterior(hyperparametersAt(layout, along(step))))
    const bend = Math.max(2 * middle - back - forth, LEAST_BEND)
    if (!Number.isFinite(bend)) continue
    const moved = along(clamp((forth - back) / (2 * bend), -2, 2))
    if (moved[0] < Math.log(MAX_G)) x = moved
    axis.forEach((value, k) => (axis[k] = value / Math.sqrt(bend)))
  }
  return {
    at: hyperparametersAt(layout, x),
    covariance: squareOf(x.length, (i, j) => axes.reduce((sum, axis) => sum + axis[i] * axis[j], 0)),
  }
}

/** Blends the peak's approximation with the draws, which see how the posterior is skewed. */
export function referenceOf(peak: Peak, settled: number[], draws: Hyperparameters[]): Reference | undefined {
  const inputs = settled.filter((j) => peak.at.inputs.includes(j))
  if (inputs.length === 0) return undefined
  const places = [0, ...inputs.map((j) => 1 + peak.at.inputs.indexOf(j))]
  const top = logsOf(peak.at, inputs)
  const points = draws
    .filter((draw) => inputs.every((j) => draw.inputs.includes(j)))
    .map((draw) => logsOf(draw, inputs))
  const seen = momentsOf([top, ...points])
  const weight = points.length / (points.length + DRAWS_PER_COORDINATE * top.length)
  const gap = seen.mean.map((value, k) => value - top[k])
  const covariance = squareOf(
    top.length,
    (i, j) =>
      weight * seen.covariance[i][j] +
      (1 - weight) * (peak.covariance[places[i]][places[j]] + weight * gap[i] * gap[j]),
  )
  const [root, precision] = [rootOf(covariance), inverseOf(covariance)]
  return root && precision && { inputs, mean: top.map((value, k) => value + weight * gap[k]), root, precision }
}
