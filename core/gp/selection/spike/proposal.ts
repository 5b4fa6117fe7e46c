import { clamp, meanOf, sumOf } from '../../../numeric/arrays'
import type { Hyperparameters } from '../../model/hyperparameters'
import type { Pair } from '../screening'
import type { Reference } from './peak'
import type { Target } from './target'

/** All that the moves have learned. Its arrays go by the problem's inputs. Plain data. */
export interface Proposal {
  /** Of the inputs that may be selected. */
  count: number
  /** How readily each input is proposed when it is out, and the running total of that. */
  addRates: Float64Array
  addedUpTo: Float64Array
  /** How readily it is proposed for removal when it is in. */
  removeRates: Float64Array
  /** The mean and SD of log θ√g for an input that enters. */
  amplitudes: Float64Array
  spreads: Float64Array
  pairs: Pair[]
  reference?: Reference
  /** How far the set of inputs is in doubt, from 0 to 1. */
  doubt: number
}

/** What the warm-up has seen. */
export interface Experience {
  /** Of one or more screenings, by input. */
  scores: Float64Array[]
  draws: Hyperparameters[]
  pairs: Pair[]
  reference?: Reference
}

/** The total rate of proposing inputs that no chain has held. */
const EXPLORING = 1.5
/** This share of it ignores the scores, so that every input is tried in time. */
const UNIFORM = 0.25
const LEAST_REMOVE_RATE = 0.04
/** An input in this share of the draws takes part in the joint move. */
const SETTLED = 0.85

/** By input, the log θ√g of each draw that holds it. */
function amplitudesIn(draws: Hyperparameters[]): Map<number, number[]> {
  const seen = new Map<number, number[]>()
  for (const { inputs, theta, g } of draws) {
    inputs.forEach((j, k) => {
      if (!seen.has(j)) seen.set(j, [])
      seen.get(j)!.push(Math.log(theta[k] * Math.sqrt(g)))
    })
  }
  return seen
}

/** The inputs in at least `share` of the draws. */
export const usualInputs = (draws: Hyperparameters[], share = SETTLED): number[] =>
  [...amplitudesIn(draws)].flatMap(([j, seen]) => (seen.length >= share * draws.length ? [j] : []))

export function doubtIn(draws: Hyperparameters[]): number {
  const shares = [...amplitudesIn(draws).values()].map((seen) => seen.length / draws.length)
  return Math.min(
    shares.reduce((sum, share) => sum + share * (1 - share), 0),
    1,
  )
}

export const byScore = (inputs: number[], scores: Float64Array): number[] =>
  inputs.toSorted((a, b) => scores[b] - scores[a])

/** The rates are those of Griffin, Łatuszyński and Steel (2021), on top of a rate that falls with the input's rank. */
export function learnProposal(
  { problem, candidates }: Target,
  { scores, draws, pairs, reference }: Experience,
): Proposal {
  const filled = (value: number): Float64Array => new Float64Array(problem.inputs.length).fill(value)
  const [addRates, removeRates, amplitudes, spreads] = [filled(0), filled(1), filled(0), filled(1)]
  const rankWeights = candidates.map((_, rank) => 1 / ((rank + 2) * Math.sqrt(rank + 2)))
  const total = scores.length * sumOf(rankWeights)
  for (const screening of scores) {
    byScore(candidates, screening).forEach((j, rank) => {
      addRates[j] +=
        EXPLORING * (((1 - UNIFORM) * rankWeights[rank]) / total + UNIFORM / (scores.length * candidates.length))
      // A straight line of this amplitude would have about this score.
      amplitudes[j] += Math.log(Math.max(screening[j], 4) / problem.y.length) / (2 * scores.length)
    })
  }
  for (const [j, seen] of amplitudesIn(draws)) {
    const odds = seen.length / (draws.length - seen.length)
    addRates[j] += Math.min(odds, 1)
    removeRates[j] = clamp(1 / odds, LEAST_REMOVE_RATE, 1)
    amplitudes[j] = meanOf(seen)
    spreads[j] = Math.sqrt(0.3 + seen.reduce((sum, value) => sum + (value - amplitudes[j]) ** 2, 0) / seen.length)
  }
  let sum = 0
  const addedUpTo = addRates.map((rate) => (sum += rate))
  return { count: candidates.length, addRates, addedUpTo, removeRates, amplitudes, spreads, pairs, reference, doubt: 1 }
}
