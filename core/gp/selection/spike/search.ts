import { createRandom, type Random } from '../../../numeric/random'
import { pick } from '../../../report/thin'
import { defineTask, type Runtime } from '../../../runtime'
import type { Hyperparameters } from '../../model/hyperparameters'
import { onSomeRows, type Problem } from '../../model/problem'
import { STREAMS } from '../../streams'
import { CHAINS } from '../chains'
import { SLAB } from '../priors'
import { interactingPairs, ripplingPair, scoreInputs, type Pair } from '../screening'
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
/** Up to this many inputs are also tried all at once. */
const CROWD = 40
const PATIENCE_AFTER_LEAP = 2

const sameSet = (a: number[], b: number[]): boolean => a.length === b.length && a.every((j) => b.includes(j))

interface Summit extends Found {
  /** The log posterior. */
  height: number
}

interface Searcher {
  target: Target
  random: Random
  runtime: Runtime
}

/** The best place that a chain reaches from `here`. */
function ascend({ target, random, runtime }: Searcher, here: Hyperparameters, patience: number): Summit {
  const { problem, candidates } = target
  const likelihood = likelihoodOf(target)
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
  return { at: best.at, height: best.height, pairs }
}

/** Places that no single move leads to: an effect may show only once several inputs are in with short length scales. */
function leapsFrom({ target, random, runtime }: Searcher, at: Hyperparameters): Hyperparameters[] {
  const { problem, candidates } = target
  const residuals = residualsOf(target, at)
  const scores = scoreInputs(problem, candidates, at.inputs, residuals, runtime)
  const ranked = [...new Set([...at.inputs, ...byScore(candidates, scores)])]
  const pair = ripplingPair(problem, ranked, residuals)
  const starts: Hyperparameters[] = pair ? [{ inputs: pair, theta: [1, 1], g: 3 }] : []
  if (candidates.length <= CROWD) {
    const theta = (0.7 + 1.3 * random.uniform()) / Math.sqrt(candidates.length)
    starts.push({ inputs: candidates, theta: candidates.map(() => theta), g: 3 })
  }
  return starts.flatMap((start) => {
    const peak = climb(problem, start, runtime)?.at
    if (!peak) return []
    // Screening brings back any of the others that belong.
    const kept = [...peak.inputs.keys()].filter((k) => peak.theta[k] > Math.max(...peak.theta) / 4)
    return { inputs: pick(peak.inputs, kept), theta: pick(peak.theta, kept), g: peak.g }
  })
}

function searchAlone({ problem: whole, candidates, seed, patience }: Search, chain: number, runtime: Runtime): Found {
  const random = createRandom(seed, STREAMS.search, chain)
  const problem = onSomeRows(whole, SEARCH_ROWS, random.integer(2 ** 30))
  const searcher = { target: { problem, candidates }, random, runtime }
  const first = ascend(searcher, { inputs: [], theta: [], g: Math.exp(SLAB.g.mean) }, patience)
  const others = leapsFrom(searcher, first.at).map((start) => ascend(searcher, start, PATIENCE_AFTER_LEAP))
  return others.reduce((best, other) => (other.height > best.height ? other : best), first)
}

const searchTask = defineTask(
  'gp-selection-search',
  (search: Search, runtime) => (chain) => searchAlone(search, chain, runtime),
)

/** The best set of inputs that each chain finds. */
export const searchInputs = (search: Search, runtime: Runtime): Found[] =>
  runtime.map(searchTask, search, CHAINS, 'Searching for the predictors that matter')
