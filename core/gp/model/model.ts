import { defineTask, type Runtime, type Task } from '../../runtime'
import { exactPosterior } from './exact'
import type { Hyperparameters } from './hyperparameters'
import { lowRankPosterior, type LowRank } from './low-rank'
import type { Posterior } from './posterior'
import type { Problem } from './problem'
import type { Collapsed } from './regression'

/** One set of hyperparameters, and how to predict with it. Plain data. */
export interface Draw extends Hyperparameters {
  weight: number
  /** σ² of the standardised response, where it is taken as known. Otherwise it is integrated out. */
  noiseVariance?: number
  /** Predicts through inducing rows. */
  lowRank?: LowRank
  /** Predicts from this many nearest rows. It needs `noiseVariance`. */
  neighbours?: number
  /** Multiplies every predictive variance, so that an approximation's errors on held-out rows are the right size. */
  calibration?: number
  /** See `keepingFactors`. It holds only for these hyperparameters and the fit's own rows. */
  keptFactor?: Float64Array
}

/** A fitted process: a mixture over draws whose weights sum to 1. Prediction and effects work on any such. */
export interface Model {
  problem: Problem
  draws: Draw[]
  /** Sizes of left-out errors in predictive SDs, ascending. If given, they set the width of prediction intervals. */
  scaledErrors?: Float64Array
}

/** Errors are √variance times a t variable. */
export interface Noise {
  variance: number
  df: number
}

export function noiseOf(
  { noiseVariance, calibration = 1 }: Draw,
  { squares, df }: Omit<Collapsed, 'logDeterminants'>,
): Noise {
  return { variance: calibration * (noiseVariance ?? squares / df), df: noiseVariance === undefined ? df : Infinity }
}

/** For a draw without `neighbours`. Call it inside `scoped`. */
export const posteriorOf = (problem: Problem, draw: Draw, runtime?: Runtime): Posterior =>
  draw.lowRank ? lowRankPosterior(problem, draw, draw.lowRank, runtime) : exactPosterior(problem, draw, runtime)

/** At most `count` draws that stand for the weighted `draws`, by systematic resampling. */
export function thinDraws<Item extends { weight: number }>(draws: Item[], count: number): Item[] {
  if (draws.length <= count) return draws
  let sum = 0
  return draws.flatMap((draw) => {
    const before = Math.round(sum * count)
    const copies = Math.round((sum += draw.weight) * count) - before
    return copies > 0 ? [{ ...draw, weight: copies / count }] : []
  })
}

/**
 * Defines work to be done for each draw. Several draws are shared among the threads; a single one has them all for its
 * linear algebra. Call it at a module's top level.
 */
export function defineDrawWork<Request, Result>(
  name: string,
  work: (problem: Problem, draw: Draw, request: Request, runtime: Runtime) => Result,
): (model: Model, request: Request, runtime: Runtime, stage: string) => Result[] {
  const task: Task<Model & { request: Request }, Result> = defineTask(
    name,
    ({ problem, draws, request }, runtime) =>
      (index) =>
        work(problem, draws[index], request, runtime),
  )
  return ({ problem, draws }, request, runtime, stage) => {
    if (draws.length > 1) return runtime.map(task, { problem, draws, request }, draws.length, stage)
    runtime.progress(stage)
    return [work(problem, draws[0], request, runtime)]
  }
}

/** About how many correlations it takes to predict at one place, with the costliest draw. */
export const costOfPlace = ({ problem, draws }: Model): number =>
  Math.max(
    ...draws.map(({ lowRank, neighbours }) => (neighbours ? 4000 : (lowRank?.inducing.length ?? problem.y.length))),
  )
