import { range } from '../../../numeric/arrays'
import { row, scoped } from '../../../numeric/dense'
import { exactPosterior, logLikelihood } from '../../model/exact'
import { MAX_G, type Hyperparameters } from '../../model/hyperparameters'
import { lowRankPosterior, summariseRows } from '../../model/low-rank'
import type { Problem } from '../../model/problem'
import { logNormal } from '../../process/parameters'
import { oddsOfOneMore, SLAB } from '../priors'
import { blockLogLikelihood, type Partition } from './blocks'

/** The posterior that the chains sample. Plain data. */
export interface Target {
  problem: Problem
  /** The inputs that may be selected. */
  candidates: number[]
  /** Set where the exact likelihood would cost too much. */
  partition?: Partition
}

export type Likelihood = (at: Hyperparameters) => number

/** Of the set of inputs, log g and each log θ, up to a constant. */
export const logPriorOf = ({ theta, g }: Hyperparameters, candidates: number): number =>
  g > MAX_G
    ? -Infinity
    : theta.reduce(
        (sum, value, k) => sum + Math.log(oddsOfOneMore(k, candidates)) + logNormal(Math.log(value), SLAB.theta),
        logNormal(Math.log(g), SLAB.g),
      )

/** Leaves out the inputs not in use, so that an evaluation costs nothing for them. A linear trend uses all. */
export function narrowed(problem: Problem, at: Hyperparameters): [Problem, Hyperparameters] {
  if (problem.trend.length > 1) return [problem, at]
  return [
    { ...problem, inputs: at.inputs.map((j) => problem.inputs[j]) },
    { inputs: at.inputs.map((_, k) => k), theta: at.theta, g: at.g },
  ]
}

export const likelihoodOf =
  ({ problem, partition }: Target): Likelihood =>
  (at) =>
    partition ? blockLogLikelihood(...narrowed(problem, at), partition) : logLikelihood(...narrowed(problem, at))

/** The response less the fit. */
export const residualsOf = ({ problem, partition }: Target, at: Hyperparameters): Float64Array =>
  scoped(() => {
    const few = narrowed(problem, at)
    if (!partition) return row(exactPosterior(...few).weights, 0).slice()
    const posterior = lowRankPosterior(...few, summariseRows(...few, partition.inducing))
    // A row that alone decides part of the trend cannot be predicted from the others.
    return posterior.leaveOut(range(0, problem.y.length)).errors.map((error) => (Math.abs(error) < 1e3 ? error : 0))
  })
