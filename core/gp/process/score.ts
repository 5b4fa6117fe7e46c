import { defineTask, type Runtime } from '../../runtime'
import { collapseAt } from '../model/exact'
import { collapsedLogLikelihood } from '../model/regression'
import { boundsOf, hyperparametersAt, logPrior } from './parameters'
import type { Surface } from './search'

export type PosteriorSurface = Required<Surface>

export interface Scored {
  x: Float64Array
  /** Not normalised. */
  logPosterior: number
  noiseVariance: number
}

export type WeightedPoint = Scored & { weight: number }

/** Draws that stand for the posterior of x, and the log of its integral. */
export interface Integral {
  points: WeightedPoint[]
  logTotal: number
  /** The Monte Carlo standard error of `logTotal`. */
  error: number
  effectiveDraws: number
}

/** About how long one likelihood takes on one core. It sets budgets, which must not depend on the clock. */
export const likelihoodSeconds = (rows: number, inputs: number): number =>
  1e-5 + rows ** 3 / 8e10 + (rows ** 2 * (10 + inputs)) / 8e9

export function score({ problem, layout, prior }: PosteriorSurface, x: Float64Array): Scored {
  const { upper } = boundsOf(layout)
  const collapsed = x.every((value, k) => value <= upper[k]) && collapseAt(problem, hyperparametersAt(layout, x))
  if (!collapsed) return { x, logPosterior: -Infinity, noiseVariance: 1 }
  const logPosterior = collapsedLogLikelihood(collapsed) + logPrior(prior, x)
  return { x, logPosterior, noiseVariance: collapsed.squares / collapsed.df }
}

const scoreTask = defineTask(
  'gp-score',
  ({ surface, batches }: { surface: PosteriorSurface; batches: Float64Array[][] }) =>
    (index) =>
      batches[index].map((x) => score(surface, x)),
)

export function scoreAll(surface: PosteriorSurface, points: Float64Array[], runtime: Runtime, stage: string): Scored[] {
  const size = Math.ceil(points.length / 96)
  const batches = Array.from({ length: Math.ceil(points.length / size) }, (_, k) =>
    points.slice(k * size, (k + 1) * size),
  )
  return runtime.map(scoreTask, { surface, batches }, batches.length, stage).flat()
}
