import { logSumExp } from '../../numeric/log-space'
import { createRandom, permutation } from '../../numeric/random'
import type { Runtime } from '../../runtime'
import { anchorOn, climb, hasFullModel } from '../climb'
import { leadersOf, scoresToJoin, type Visit } from '../leaders'
import { thin } from '../model-set'
import { largeSpacePrior } from '../prior-mass/estimated'
import { evidenceTable, type Problem } from '../problem'
import { MIXTURE_MODELS, type SampledSearch, type Search } from '../search'
import type { Masses } from '../space'
import { chainTask, SAMPLING_STAGE, type ChainRound, type Draw, type RoundInput } from './chain'
import { assess, sumMasses, type Assessment } from './diagnostics'
import { createRowCache } from './row-cache'
import { withRunnersUp } from './runners-up'

const CHAINS = 4
const WARM_UP_BATCHES = 4
/** Each chain keeps between this many batches and twice as many. Batches merge, and so outgrow the chain's memory. */
const BATCHES = 16
const MAX_BATCHES_PER_ROUND = 8
/** Chains that mix have estimates about 2 errors from the pooled one, and the widest of many gaps is some 5 times that. */
const DISAGREEMENT_IN_ERRORS = 12
/** About a minute of one core, at the default target. */
const MAX_WORK = 2e11
const TRACED_TERMS = 6
/** Sampling cannot vouch for masses below this. */
const SMALLEST_MASS = 1e-8

export const defaultTargetError = (freeTerms: number): number =>
  freeTerms <= 100 ? 0.0015 : freeTerms <= 1000 ? 0.005 : 0.0075

/** A good model, the null model, and random ones as large as the good one, or larger where the rows allow. */
function dispersedStarts({ space, reduction }: Problem, good: number[], seed: number): number[][] {
  const size = Math.max(good.length, hasFullModel(reduction) ? Math.min(space.free.length / 2, 50) : 2)
  const scattered = (chain: number): number[] =>
    [...permutation(space.free.length, createRandom(seed, chain)).subarray(0, size).sort()].map((i) => space.free[i])
  return Array.from({ length: CHAINS }, (_, chain) => [good, []][chain] ?? scattered(chain))
}

/** Fewer where each new column needs a long pass over a wide table, so that an easy problem ends early. */
function firstBatchScans({ reduction: { gram, rows, xy } }: Problem): number {
  const affordable = gram ? Infinity : 2 ** Math.floor(Math.log2(1e8 / (rows * xy.length)))
  return Math.max(8, Math.min(affordable, 128))
}

/** All chains, and what they have found since their warm-up. */
class Chains {
  batches: Masses[][] = []
  draws: Draw[][] = []
  leaders: Visit[] = []
  work = 0
  private readonly next: RoundInput

  constructor(
    problem: Problem,
    good: number[],
    seed: number,
    private readonly runtime: Runtime,
  ) {
    const { reduction, space } = problem
    this.next = {
      problem,
      cache: reduction.gram ? undefined : createRowCache(reduction.xy.length),
      starts: dispersedStarts(problem, good, seed),
      seed,
      round: 0,
      batches: 0,
      batchScans: firstBatchScans(problem),
      scoresToBeat: scoresToJoin([], space.free.length),
    }
    this.run(1)
    this.run(WARM_UP_BATCHES - 1)
  }

  /** In all chains. */
  get scansPerBatch(): number {
    return CHAINS * this.next.batchScans
  }

  advance(batches: number): void {
    this.run(batches).forEach((round, chain) => {
      this.batches[chain] = [...(this.batches[chain] ?? []), ...round.batches]
      this.draws[chain] = [...(this.draws[chain] ?? []), ...round.draws]
    })
    if (this.batches[0].length < 2 * BATCHES) return
    const { space } = this.next.problem
    this.batches = this.batches.map((own) =>
      Array.from({ length: BATCHES }, (_, i) => sumMasses(space, own.slice(2 * i, 2 * i + 2))),
    )
    this.next.batchScans *= 2
  }

  private run(batches: number): ChainRound[] {
    const { next } = this
    const rounds = this.runtime.map(chainTask, { ...next, batches }, CHAINS)
    this.work += rounds.reduce((sum, { work }) => sum + work, 0)
    this.leaders = leadersOf([...rounds.flatMap(({ leaders }) => leaders), ...this.leaders])
    next.round++
    next.starts = rounds.map(({ last }) => last)
    next.scoresToBeat = scoresToJoin(this.leaders, next.problem.space.free.length)
    return rounds
  }
}

/**
 * The models that half of the chains drew have a known total weight, and the other half tell what share of the posterior
 * that is (George and McCulloch 1997). NaN if the halves hardly meet.
 */
function estimateLogTotal({ draws, leaders }: Chains): number {
  const halves = [0, 1].map((half) => draws.filter((_, chain) => chain % 2 === half).flat())
  const mass = (some: Draw[]): number => some.reduce((sum, { weight }) => sum + weight, 0)
  const [first, second] = halves.map((known, half) => {
    const scores = new Map([...known, ...leaders].map(({ key, score }) => [key, score]))
    const others = halves[1 - half]
    const met = others.filter(({ key }) => scores.has(key))
    return met.length < 20 + leaders.length ? NaN : logSumExp([...scores.values()]) - Math.log(mass(met) / mass(others))
  })
  return (first + second) / 2
}

function mergeDraws(draws: Draw[], seed: number): Search['mixture'] {
  const byKey = new Map<number, Draw>()
  for (const draw of draws) {
    const known = byKey.get(draw.key)
    if (known) known.weight += draw.weight
    else byKey.set(draw.key, { ...draw })
  }
  return thin([...byKey.values()], MIXTURE_MODELS, createRandom(seed))
}

type Checkpoint = Assessment & { steps: number }

/** Adds batches until the inclusion probabilities meet their target. It never looks at the clock. */
function runUntilPrecise(chains: Chains, { space }: Problem, targetError: number, runtime: Runtime): Checkpoint[] {
  const maxWork = MAX_WORK * Math.min(Math.max(defaultTargetError(space.free.length) / targetError, 0.1) ** 2, 30)
  function checkpoint(count: number): Checkpoint {
    const batches = chains.batches.map((own) => own.slice(0, count))
    return { ...assess(space, batches), steps: count * chains.scansPerBatch }
  }
  chains.advance(BATCHES)
  const history = [2, 4, 8].map(checkpoint)
  for (;;) {
    const count = chains.batches[0].length
    history.push(checkpoint(count))
    const shortfall = shortfallOf(history.at(-1)!, targetError)
    if (!(shortfall > 1) || chains.work > maxWork) return history
    runtime.progress(SAMPLING_STAGE, Math.min(Math.max(1 / shortfall, chains.work / maxWork), 0.99))
    const needed = Math.ceil(count * (shortfall - 1)) + 1
    chains.advance(Math.min(needed, MAX_BATCHES_PER_ROUND, 2 * BATCHES - count))
  }
}

/** How many times longer the chains seem to need. */
const shortfallOf = ({ error, disagreement }: Assessment, targetError: number): number =>
  (Math.max(error, disagreement / DISAGREEMENT_IN_ERRORS) / targetError) ** 2

function summarise({ space }: Problem, history: Checkpoint[], targetError: number): SampledSearch {
  const last = history.at(-1)!
  const tracedTerms = space.free.toSorted((a, b) => last.errors[b] - last.errors[a]).slice(0, TRACED_TERMS)
  return {
    method: 'sampled',
    chains: CHAINS,
    steps: last.steps,
    error: last.error,
    targetError,
    disagreement: last.disagreement,
    converged: shortfallOf(last, targetError) <= 1,
    tracedTerms,
    trace: history.map(({ steps, error, disagreement, masses }) => ({
      steps,
      error,
      disagreement,
      inclusion: tracedTerms.map((term) => masses.with[term]),
    })),
  }
}

export function sampleModels(
  given: Problem,
  { seed, targetError = defaultTargetError(given.space.free.length) }: { seed: number; targetError?: number },
  runtime: Runtime,
): Search {
  const { sample, space } = given
  const good = climb(sample, given.reduction, space, evidenceTable(given), runtime)
  const problem = { ...given, reduction: anchorOn(sample, given.reduction, space, good) }
  runtime.progress(SAMPLING_STAGE)
  const chains = new Chains(problem, good, seed, runtime)
  const history = runUntilPrecise(chains, problem, targetError, runtime)
  const { masses, errors } = history.at(-1)!
  return {
    summary: summarise(problem, history, targetError),
    reduction: anchorOn(sample, problem.reduction, space, chains.leaders[0].model),
    masses,
    smallestMass: SMALLEST_MASS,
    errors,
    logTotal: estimateLogTotal(chains),
    candidates: withRunnersUp(problem, chains.leaders),
    mixture: mergeDraws(chains.draws.flat(), seed),
    prior: () => largeSpacePrior(problem, seed, runtime),
  }
}
