import { createRandom } from '../../numeric/random'
import { defineTask } from '../../runtime'
import type { Visit } from '../leaders'
import { evidenceTable, type Problem } from '../problem'
import { openGram } from '../reduction'
import { addMasses, emptyMasses, type Masses } from '../space'
import { SweptModel } from '../swept/swept-model'
import { GibbsSampler } from './gibbs'
import { cachedGram, holdsEveryRow, type RowCache } from './row-cache'

export const SAMPLING_STAGE = 'Sampling models'
const DRAWS_PER_BATCH = 64
/** Offering a term a flip costs about as much as this many multiplications. */
const WORK_PER_OFFER = 150
const MIN_FULL_SCANS = 8
const WORK_PER_CHECK = 1e7

/** Evenly spaced along a chain. It weighs the scans that it stands for. */
export type Draw = Visit & { weight: number }

export interface RoundInput {
  problem: Problem
  cache?: RowCache
  /** Each chain's model. */
  starts: number[][]
  seed: number
  round: number
  batches: number
  /** A power of two, from 8. */
  batchScans: number
  /** By size, the score that a model must beat to be worth reporting. */
  scoresToBeat: Float64Array
}

export interface ChainRound {
  batches: Masses[]
  draws: Draw[]
  leaders: Visit[]
  last: number[]
  /** In multiplications, so that it is the same on every machine. */
  work: number
}

/** With many terms, only one scan in this many looks at them all. A power of two. */
const scansPerFullScan = (terms: number, batchScans: number): number =>
  Math.min(2 ** Math.floor(Math.log2(1 + terms / 150)), 16, batchScans / MIN_FULL_SCANS)

export const chainTask = defineTask('linear.chain', (input: RoundInput, runtime) => {
  const { problem, cache, batchScans, scoresToBeat } = input
  const { sample, reduction, space } = problem
  const gram = openGram(sample, reduction)
  const state = new SweptModel(space, cache ? cachedGram(gram, cache) : gram, reduction.xy)
  const { position } = state
  // Sums of these stay exact in a double for models of up to 2¹¹ terms.
  const tagSource = createRandom(0)
  const tags = Float64Array.from(space.design.terms, () => tagSource.integer(2 ** 42))
  const keyNow = (): number => position.members.reduce((key, term) => key + tags[term], 0)
  const stride = scansPerFullScan(space.free.length, batchScans)
  // Swaps matter most among many terms. Among few they take as long as the scans, and help little.
  const scansPerSwap = stride > 1 || cache ? 1 : 2
  const workPerNewColumn = cache && !holdsEveryRow(cache) ? reduction.rows : 0
  const scansPerDraw = Math.ceil(batchScans / DRAWS_PER_BATCH)

  return (chain): ChainRound => {
    const random = createRandom(input.seed, chain, input.round)
    const leaders = new Map<number, Visit>()
    const visit = (): Visit => ({ key: keyNow(), size: position.size, model: position.model, score: sampler.score })
    const sampler = new GibbsSampler(state, evidenceTable(problem), random, () => {
      if (sampler.score > scoresToBeat[position.size] && !leaders.has(keyNow())) leaders.set(keyNow(), visit())
    })
    const draws: Draw[] = []
    let [scans, work, nextCheck] = [0, 0, 0]
    sampler.start(input.starts[chain])
    const batches = Array.from({ length: input.batches }, () => {
      const masses = emptyMasses(space)
      for (let scan = 1; scan <= batchScans; scan++) {
        if (scan % stride === 0) sampler.scan(masses)
        else sampler.quickScan()
        if (scan % scansPerSwap === 0) sampler.swap()
        if (scan % scansPerDraw === 0) draws.push({ ...visit(), weight: scansPerDraw })
        const perColumn =
          (++scans * WORK_PER_OFFER) / stride + sampler.flipWork + sampler.columnsUsed * workPerNewColumn
        work = perColumn * reduction.xy.length
        if (!cache && work < nextCheck) continue
        runtime.progress(SAMPLING_STAGE)
        nextCheck = work + WORK_PER_CHECK
      }
      return addMasses(emptyMasses(space), masses, stride)
    })
    return { batches, draws, leaders: [...leaders.values()], last: position.model, work }
  }
})
