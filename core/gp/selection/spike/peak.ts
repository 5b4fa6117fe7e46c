import { maximise } from '../../../numeric/maximise'
import type { Runtime } from '../../../runtime'
import { logLikelihoodDerivatives } from '../../model/exact'
import type { Hyperparameters } from '../../model/hyperparameters'
import type { Problem } from '../../model/problem'
import { boundsOf, hyperparametersAt, objectiveOf, type Slopes } from '../../process/parameters'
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

/** log g, and then the log θ of each of `inputs`. */
const logsOf = (at: Hyperparameters, inputs: number[]): Float64Array =>
  Float64Array.of(at.g, ...inputs.map((j) => at.theta[at.inputs.indexOf(j)])).map(Math.log)

export function climb(problem: Problem, from: Hyperparameters, runtime: Runtime): Peak | undefined {
  const layout = { inputs: from.inputs, shared: false }
  const objective = objectiveOf(layout, SLAB, (at) => {
    runtime.progress('Warming up')
    return logLikelihoodDerivatives(problem, at, { curvature: true, runtime }) as Slopes | undefined
  })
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
