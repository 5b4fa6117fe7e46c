import { clamp } from '../../numeric/arrays'
import type { Hyperparameters } from '../model/hyperparameters'

/** Fixed, so that the thread count changes no digit. */
export const CHAINS = 4

/** Where a chain stands. */
export interface Visit extends Hyperparameters {
  logLikelihood: number
  /** τ, under a shrinkage prior. */
  globalScale?: number
}

/** Chains that are warmed up and no longer adapt. */
export interface Sampler {
  /** Chains that were lost at the end of the warm-up, and were moved to where the best one stood. */
  restarted: number
  /** The Metropolis steps or the gradients that each chain has spent on one draw. */
  stepsPerDraw: number
  /** About how many rounds make a standard run. */
  rounds: number
  /** Runs every chain for one more round, and gives each one's draws. */
  next(): Visit[][]
}

/** How much work each chain may do, in evaluations of the likelihood or its gradient. */
export interface Budget {
  warmUp: number
  sampling: number
  /** The time of one evaluation on one core. It comes from the problem's size, never from a clock. */
  seconds: number
}

/** Progress is reported between rounds, so they are short, but long enough to pay for sending them to threads. */
export const roundsFor = (evaluations: number, seconds: number): number =>
  clamp(Math.round((evaluations * seconds) / 0.15), 2, 100)
