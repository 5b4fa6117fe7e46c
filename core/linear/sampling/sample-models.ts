import { logSumExp } from '../../numeric/log-space'
import { createRandom, permutation } from '../../numeric/random'
import type { Runtime } from '../../runtime'
import { anchorOn, climb, hasFullModel } from '../climb'
import { thin } from '../model-set'
import { largeSpacePrior } from '../prior-mass'
import { evidenceTable, type Problem } from '../problem'
import { MIXTURE_MODELS, RANKED_MODELS, type SampledSearch, type Search } from '../search'
import type { Masses, Space } from '../space'
import { chainTask, SAMPLING_STAGE, type ChainRound, type Visit } from './chain'
import { assess, sumMasses } from './diagnostics'
import { createRowCache } from './row-cache'

const CHAINS = 4
const FIRST_BATCHES = 16
const BATCHES_PER_ROUND = 4
/** At this many, neighbouring batches merge, so that they grow longer than the chain's memory. */
const MAX_BATCHES = 32
/** Chains that mix have estimates about 2 errors from the pooled one, and the widest of many gaps is some 5 times that. */
const DISAGREEMENT_IN_ERRORS = 12
/** About a minute of one core, at the default target. */
const MAX_WORK = 6e10
const TRACED_TERMS = 6
/** Sampling cannot vouch for masses below this. */
const SMALLEST_MASS = 1e-8

export const defaultTargetError = (freeTerms: number): number => (freeTerms <= 100 ? 0.0015 : 0.005)

/** A good model, the null model, and random ones as large as the good one, or larger where the rows allow. */
function dispersedStarts({ space, reduction }: Problem, good: number[], seed: number): number[][] {
  const size = Math.max(good.length, hasFullModel(reduction) ? Math.min(space.free.length / 2, 50) : 2)
  const scattered = (chain: number): number[] =>
    [...permutation(space.free.length, createRandom(seed, chain)).subarray(0, size).sort()].map((i) => space.free[i])
  return Array.from({ length: CHAINS }, (_, chain) => [good, []][chain] ?? scattered(chain))
}

/** The best models met so far, overall and of each size. */
class Leaders {
  visits: Visit[] = []
  readonly scoresToBeat: Float64Array

  constructor(space: Space) {
    this.scoresToBeat = new Float64Array(space.free.length + 1).fill(-Infinity)
  }

  add(visits: Visit[]): void {
    const all = [...new Map([...visits, ...this.visits].map((visit) => [visit.key, visit])).values()]
    all.sort((a, b) => b.score - a.score || a.key - b.key)
    const cut = all[RANKED_MODELS - 1]?.score ?? -Infinity
    const sizes = new Set<number>()
    this.visits = all.filter(({ model, score }, rank) => {
      if (sizes.has(model.length)) return rank < RANKED_MODELS
      sizes.add(model.length)
      this.scoresToBeat[model.length] = Math.min(score, cut)
      return true
    })
  }
}

type Draw = ChainRound['draws'][number]

/**
 * The models that half of the chains drew have a known total weight, and the other half tell what share of the posterior
 * that is (George and McCulloch 1997). NaN if the halves hardly meet.
 */
function estimateLogTotal(halves: Draw[][], leaders: Visit[]): number {
  const estimates = halves.map((known, half) => {
    const scores = new Map([...known, ...leaders].map(({ key, score }) => [key, score]))
    const others = halves[1 - half]
    const met = others.filter(({ key }) => scores.has(key))
    const mass = (draws: Draw[]): number => draws.reduce((sum, { weight }) => sum + weight, 0)
    return met.length < 20 + leaders.length ? NaN : logSumExp([...scores.values()]) - Math.log(mass(met) / mass(others))
  })
  return (estimates[0] + estimates[1]) / 2
}

function mergeDraws(draws: Draw[], seed: number): Search['mixture'] {
  const byKey = new Map<number, Draw>()
  for (const draw of draws) byKey.set(draw.key, { ...draw, weight: draw.weight + (byKey.get(draw.key)?.weight ?? 0) })
  return thin([...byKey.values()], MIXTURE_MODELS, createRandom(seed))
}

/** Runs the chains in rounds until the inclusion probabilities meet their target. It never looks at the clock. */
export function sampleModels(
  given: Problem,
  options: { seed: number; targetError?: number },
  runtime: Runtime,
): Search {
  const { sample, space } = given
  const usualError = defaultTargetError(space.free.length)
  const { seed, targetError = usualError } = options
  const maxWork = MAX_WORK * Math.min(Math.max(usualError / targetError, 0.1) ** 2, 30)
  const good = climb(sample, given.reduction, space, evidenceTable(given), runtime)
  const problem = { ...given, reduction: anchorOn(sample, given.reduction, space, good) }
  const cache = problem.reduction.gram ? undefined : createRowCache(problem.reduction.xy.length)

  const leaders = new Leaders(space)
  let starts = dispersedStarts(problem, good, seed)
  let batchSteps = Math.max(32, Math.min(512, Math.round(20_000 / (space.free.length + 1))))
  let [round, work] = [0, 0]
  function advance(batches: number): ChainRound[] {
    const input = {
      problem,
      cache,
      starts,
      seed,
      round: round++,
      batches,
      batchSteps,
      scoresToBeat: leaders.scoresToBeat,
    }
    const results = runtime.map(chainTask, input, CHAINS)
    starts = results.map(({ last }) => last)
    work += results.reduce((sum, result) => sum + result.work, 0)
    leaders.add(results.flatMap((result) => result.leaders))
    return results
  }

  runtime.progress(SAMPLING_STAGE)
  advance(2 * BATCHES_PER_ROUND)
  let chains: Masses[][] = starts.map(() => [])
  const halves: Draw[][] = [[], []]
  const history: (Omit<SampledSearch['trace'][number], 'inclusion'> & { inclusion: Float64Array })[] = []
  for (;;) {
    advance(history.length === 0 ? FIRST_BATCHES : BATCHES_PER_ROUND).forEach(({ batches, draws }, chain) => {
      chains[chain].push(...batches)
      halves[chain % 2].push(...draws)
    })
    const { masses, errors, error, disagreement } = assess(space, chains)
    const steps = CHAINS * chains[0].length * batchSteps
    history.push({ steps, error, disagreement, inclusion: masses.with })
    const converged = error <= targetError && disagreement <= DISAGREEMENT_IN_ERRORS * targetError
    if (converged || work > maxWork) {
      const tracedTerms = space.free.toSorted((a, b) => errors[b] - errors[a]).slice(0, TRACED_TERMS)
      const trace = history.map((point) => ({ ...point, inclusion: tracedTerms.map((term) => point.inclusion[term]) }))
      return {
        summary: {
          method: 'sampled',
          chains: CHAINS,
          steps,
          error,
          targetError,
          disagreement,
          converged,
          trace,
          tracedTerms,
        },
        reduction: anchorOn(sample, problem.reduction, space, leaders.visits[0].model),
        masses,
        smallestMass: SMALLEST_MASS,
        errors,
        logTotal: estimateLogTotal(halves, leaders.visits),
        candidates: leaders.visits,
        mixture: mergeDraws(halves.flat(), seed),
        prior: () => largeSpacePrior(problem, seed, runtime),
      }
    }
    runtime.progress(SAMPLING_STAGE, Math.min(Math.max((targetError / error) ** 2, work / maxWork), 0.99))
    if (chains[0].length >= MAX_BATCHES) {
      const pairs = (batches: Masses[]): Masses[] =>
        Array.from({ length: MAX_BATCHES / 2 }, (_, i) => sumMasses(space, batches.slice(2 * i, 2 * i + 2)))
      chains = chains.map(pairs)
      batchSteps *= 2
    }
  }
}
