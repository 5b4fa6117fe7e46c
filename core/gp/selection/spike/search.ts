import { createRandom } from '../../../numeric/random'
import { defineTask, type Runtime } from '../../../runtime'
import type { Hyperparameters } from '../../model/hyperparameters'
import { onRows, shuffledRows, type Problem } from '../../model/problem'
import { CHAINS } from '../chains'
import { SLAB } from '../priors'
import { interactingPairs, scoreInputs, type Pair } from '../screening'
import { runChain } from './chain'
import { climb } from './peak'
import { byScore, learnProposal } from './proposal'
import { likelihoodOf, logPriorOf, residualsOf, type Target } from './target'

// Each chain looks for the inputs that matter on its own, starting with none: with all of them in, no two rows are
// correlated and no move gains anything. Its proposal follows its residuals, so this is a search and not yet sampling.

export interface Search {
  problem: Problem
  candidates: number[]
  seed: number
  /** A chain stops after this many screenings without a gain. */
  patience: number
}

export interface Found {
  at: Hyperparameters
  pairs: Pair[]
}

/** A longer table is searched on this many rows, which differ between chains. */
export const SEARCH_ROWS = 300
export const STEPS_PER_SCREENING = 50
const SCREENINGS_PER_PAIRING = 4
const MAX_SCREENINGS = 60
/**
 * By turns, the prior's charge for each input is lowered and raised by this share. Weak inputs can then enter and bring
 * each other out, and false ones are shed before they hide the rest.
 */
const SWING = 0.4

const sameSet = (a: number[], b: number[]): boolean => a.length === b.length && a.every((j) => b.includes(j))

/** At most `count` rows, chosen by `seed`. A linear trend needs more rows than it has slopes. */
export function onSomeRows(problem: Problem, count: number, seed: number): Problem {
  const rows = Math.max(count, 2 * problem.trend.length)
  return problem.y.length > rows ? onRows(problem, shuffledRows(problem, seed).subarray(0, rows)) : problem
}

function searchAlone({ problem: whole, candidates, seed, patience }: Search, chain: number, runtime: Runtime): Found {
  const random = createRandom(seed, 10, chain)
  const problem = onSomeRows(whole, SEARCH_ROWS, random.integer(2 ** 30))
  const target: Target = { problem, candidates }
  const likelihood = likelihoodOf(target)
  let here: Hyperparameters = { inputs: [], theta: [], g: Math.exp(SLAB.g.mean) }
  let best = { at: here, height: -Infinity, round: 0 }
  let pairs: Pair[] = []
  for (let round = 0; round <= best.round + patience && round < MAX_SCREENINGS + patience; round++) {
    const residuals = residualsOf(target, here)
    const scores = scoreInputs(problem, candidates, here.inputs, residuals, runtime)
    if (round % SCREENINGS_PER_PAIRING === 1) pairs = interactingPairs(problem, byScore(candidates, scores), residuals)
    const proposal = learnProposal(target, { scores: [scores], draws: [], pairs })
    const bonus = (round % 2 === 0 ? SWING : -SWING) * Math.log(candidates.length)
    const swayed = (at: Hyperparameters): number => likelihood(at) + bonus * at.inputs.length
    const [next] = runChain(here, swayed, { proposal, draws: 1, stepsPerDraw: STEPS_PER_SCREENING }, random)
    const isNewSet = next.inputs.length > 0 && !sameSet(here.inputs, next.inputs)
    here = (isNewSet && climb(problem, next, runtime)?.at) || next
    const height = likelihood(here) + logPriorOf(here, candidates.length)
    if (height > best.height) best = { at: here, height, round: height > best.height + 1 ? round : best.round }
  }
  return { at: best.at, pairs }
}

const searchTask = defineTask(
  'gp-selection-search',
  (search: Search, runtime) => (chain) => searchAlone(search, chain, runtime),
)

/** The best set of inputs that each chain finds. */
export const searchInputs = (search: Search, runtime: Runtime): Found[] =>
  runtime.map(searchTask, search, CHAINS, 'Searching for the inputs that matter')
