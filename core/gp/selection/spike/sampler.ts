import { createRandom } from '../../../numeric/random'
import { defineTask, type Runtime } from '../../../runtime'
import type { Hyperparameters } from '../../model/hyperparameters'
import { onSomeRows } from '../../model/problem'
import { STREAMS } from '../../streams'
import { CHAINS, roundsFor, type Budget, type Sampler, type Visit } from '../chains'
import { interactingPairs, lookalikePairs, scoreInputs, type Pair } from '../screening'
import { partitionRows } from './blocks'
import { runChain, type Run } from './chain'
import { climb, referenceOf, refitted, type Peak } from './peak'
import { byScore, doubtIn, learnProposal, usualInputs } from './proposal'
import { searchInputs, type Search } from './search'
import { likelihoodOf, logPriorOf, narrowed, residualsOf, type Target } from './target'

export interface SpikeAndSlab extends Search {
  approximate: boolean
  budget: Budget
}

/** The warm-up runs on, up to the larger number, for as long as the chains keep finding inputs. */
const TUNING_ROUNDS = { least: 4, most: 12 }
/** A chain is lost if both its likelihood and its posterior are this far below the best chain's, in logs. */
const LOST = 10
const PEAK_ROWS = 1000
const MAX_DRAWS = 2000
const MAX_INTERACTIONS = 12

interface Round extends Run {
  target: Target
  starts: Hyperparameters[]
  stream: [seed: number, round: number]
}

const roundTask = defineTask(
  'gp-selection-round',
  ({ target, starts, stream: [seed, round], ...run }: Round, runtime) => {
    const evaluate = likelihoodOf(target)
    const likelihood = (at: Hyperparameters): number => {
      runtime.progress('Sampling')
      return evaluate(at)
    }
    return (chain) => runChain(starts[chain], likelihood, run, createRandom(seed, STREAMS.spikeAndSlab, round, chain))
  },
)

const screeningTask = defineTask(
  'gp-selection-screening',
  ({ target, starts }: Pick<Round, 'target' | 'starts'>, runtime) =>
    (chain) => {
      const residuals = residualsOf(target, starts[chain])
      return {
        residuals,
        scores: scoreInputs(target.problem, target.candidates, starts[chain].inputs, residuals, runtime),
      }
    },
)

const distinctPairs = (pairs: Pair[]): Pair[] => [
  ...new Map(pairs.map((pair) => [`${Math.min(...pair)} ${Math.max(...pair)}`, pair])).values(),
]

const setKey = (inputs: number[]): string => inputs.toSorted((a, b) => a - b).join()

/** The chain with the highest posterior, and those that are lost beside it. */
function standings(chains: Visit[][], candidates: number): { leader: number; lost: number[] } {
  const average = (of: (visit: Visit) => number): number[] =>
    chains.map((visits) => visits.reduce((sum, visit) => sum + of(visit), 0) / visits.length)
  const fits = average((visit) => visit.logLikelihood)
  const heights = average((visit) => visit.logLikelihood + logPriorOf(visit, candidates))
  const leader = heights.indexOf(Math.max(...heights))
  const isLost = (c: number): boolean => heights[c] < heights[leader] - LOST && fits[c] < fits[leader] - LOST
  return { leader, lost: [...chains.keys()].filter(isLost) }
}

/** Searches, then tunes one proposal on what all the chains have seen, and freezes it. */
export function startSpikeAndSlab(setting: SpikeAndSlab, runtime: Runtime): Sampler {
  const { problem, candidates, seed, approximate, budget } = setting
  const found = searchInputs(setting, runtime)
  const peakRows = onSomeRows(problem, PEAK_ROWS, seed)
  let starts = found.map(({ at }) => at)
  let interactions = found.flatMap(({ pairs }) => pairs)
  let target: Target = { problem, candidates }
  let leading = starts.reduce((most, at) => (at.inputs.length > most.inputs.length ? at : most))
  let [history, peak]: [Visit[][], Peak | undefined] = [[], undefined]
  let rounds = 0

  let fraction = 0
  // Its parts have stages of their own, which would make the progress bar flicker.
  const warming: Runtime = { ...runtime, progress: () => runtime.progress('Warming up', fraction) }

  function advance(run: Run): Visit[][] {
    const chains = runtime.map(roundTask, { target, starts, stream: [seed, rounds++], ...run }, CHAINS)
    starts = chains.map((visits) => visits.at(-1)!)
    return chains
  }

  function tune(): Run['proposal'] {
    const draws = history.length > 0 ? history.flat() : starts
    const settled = usualInputs(draws)
    if (!peak || settled.some((j) => !peak!.at.inputs.includes(j))) {
      peak = leading.inputs.length > 0 ? climb(peakRows, leading, warming) : undefined
      if (approximate) {
        target = { ...target, partition: partitionRows(...narrowed(problem, peak?.at ?? leading)) }
        peak &&= refitted(peak, (at) => {
          warming.progress('Warming up')
          return likelihoodOf(target)(at) + logPriorOf(at, candidates.length)
        })
      }
    }
    const screenings = runtime.map(screeningTask, { target, starts }, CHAINS)
    const { scores, residuals } = screenings[rounds % CHAINS]
    interactions = distinctPairs([
      ...interactingPairs(problem, byScore(candidates, scores), residuals),
      ...interactions,
    ])
    const lookalikes = lookalikePairs(problem, candidates, usualInputs(draws, 0.1), warming)
    return learnProposal(target, {
      draws,
      scores: screenings.map((screening) => screening.scores),
      pairs: distinctPairs([...lookalikes, ...interactions.slice(0, MAX_INTERACTIONS)]),
      reference: peak && referenceOf(peak, settled, history.flat()),
    })
  }

  const restarted = new Set<number>()
  const tuningSteps = budget.warmUp / TUNING_ROUNDS.least
  const tuningDraws = Math.ceil(Math.min(tuningSteps / 4, 250))
  for (let steady = 0, known = ''; rounds < TUNING_ROUNDS.most && (rounds < TUNING_ROUNDS.least || steady < 2);) {
    fraction = Math.max(fraction, rounds / Math.max(TUNING_ROUNDS.least, rounds + 2 - steady))
    warming.progress('Warming up')
    const chains = advance({
      proposal: tune(),
      draws: tuningDraws,
      stepsPerDraw: Math.round(tuningSteps / tuningDraws),
    })
    const { leader, lost } = standings(chains, candidates.length)
    leading = starts[leader]
    // After one round, a lost chain has had its chance to take up what the others found.
    const moved = rounds > 1 ? lost : []
    for (const c of moved) {
      starts[c] = leading
      restarted.add(c)
    }
    const kept = chains.filter((_, c) => !moved.includes(c)).flat()
    const settled = setKey(usualInputs(kept))
    steady = settled === known && lost.length === 0 ? steady + 1 : 0
    history = [...history.slice(steady > 0 ? -2 : Infinity), kept]
    known = settled
  }

  const proposal = { ...tune(), doubt: doubtIn(history.flat()) }
  const count = roundsFor(budget.sampling, budget.seconds)
  const stepsPerDraw = Math.ceil(budget.sampling / MAX_DRAWS)
  const draws = Math.ceil(budget.sampling / stepsPerDraw / count)
  return {
    restarted: restarted.size,
    stepsPerDraw,
    rounds: count,
    next: () => advance({ proposal, draws, stepsPerDraw }),
  }
}
