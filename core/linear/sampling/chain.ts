import { createRandom, type Random } from '../../numeric/random'
import { defineTask } from '../../runtime'
import { childrenOf } from '../design/terms'
import type { EvidenceTable } from '../evidence/table'
import { evidenceTable, type Problem } from '../problem'
import { openGram } from '../reduction'
import { emptyMasses, type Masses, type Space } from '../space'
import { SweptModel } from '../swept-model'
import { cachedGram, type RowCache } from './row-cache'

/** About this many improbable terms are tried for each probable one. */
const EXPLORATION = 5
const DRAWS_PER_BATCH = 128
/** Keeps the odds of a flip within a double's range. */
const LOG_RANGE = 300

export interface Visit {
  /** The same for the same model, and all but surely different otherwise. */
  key: number
  model: number[]
  /** log (prior weight × Bayes factor) */
  score: number
}

export interface RoundInput {
  problem: Problem
  cache?: RowCache
  /** Each chain's model. */
  starts: number[][]
  seed: number
  round: number
  batches: number
  batchSteps: number
  /** By size, the score that a model must beat to be worth reporting. */
  scoresToBeat: Float64Array
}

export interface ChainRound {
  batches: Masses[]
  /** A systematic sample of the chain, by its importance weights. */
  draws: (Visit & { weight: number })[]
  leaders: Visit[]
  last: number[]
  /** Roughly in nanoseconds, but the same on every machine. */
  work: number
}

/**
 * Weighted tempered Gibbs sampling (Zanella and Roberts 2019). Every step flips a term, chosen the more readily the less
 * its present state suits the others, and an importance weight undoes that tempering.
 */
class TemperedGibbs {
  score = 0
  /** The present model's importance weight. */
  weight = 0
  private readonly rates: Float64Array
  private readonly present: Float64Array
  private readonly absent: Float64Array
  private readonly related: number[]
  private totalRate = 0

  constructor(
    readonly state: SweptModel,
    private readonly space: Space,
    private readonly table: EvidenceTable,
  ) {
    const { design, free } = space
    const children = childrenOf(design)
    this.rates = new Float64Array(free.length)
    this.present = new Float64Array(free.length)
    this.absent = new Float64Array(free.length)
    this.related = [...free.keys()].filter((i) => children[free[i]].length + design.terms[free[i]].parents.length > 0)
  }

  /** Finds each term's probability given all the others. */
  survey(): void {
    const { state, table, rates, present, absent } = this
    const { free } = this.space
    const { included } = state.position
    const score = (this.score = state.score(table))
    let largest = LOG_RANGE
    for (let i = 0; i < free.length; i++) {
      const logOdds = (rates[i] = state.scoreAfter(free[i], table) - score)
      if (logOdds > largest) largest = logOdds
    }
    const shift = largest - LOG_RANGE
    const stay = Math.exp(-Math.min(shift, LOG_RANGE))
    const floor = EXPLORATION / free.length
    let total = 0
    for (let i = 0; i < free.length; i++) {
      const move = Math.exp(rates[i] - shift)
      const inverse = 1 / (stay + move)
      const isIn = included[free[i]] === 1
      present[i] = (isIn ? stay : move) * inverse
      absent[i] = (isIn ? move : stay) * inverse
      total += rates[i] = rates[i] === -Infinity ? 0 : (present[i] + floor) * (stay + move)
    }
    this.totalRate = total
    this.weight = total > 0 ? stay / total : 1
  }

  /** Rao-Blackwellised: it adds the conditional probabilities, not the model's own terms. */
  addTo(masses: Masses): void {
    const { weight, present, absent } = this
    const { free } = this.space
    const { size, includedChildren, missingParents } = this.state.position
    masses.bySize[size] += weight
    for (let i = 0; i < free.length; i++) {
      masses.with[free[i]] += weight * present[i]
      masses.without[free[i]] += weight * absent[i]
    }
    for (const i of this.related) {
      if (includedChildren[free[i]] === 0) masses.matchedWith[free[i]] += weight * present[i]
      if (missingParents[free[i]] === 0) masses.matchedWithout[free[i]] += weight * absent[i]
    }
  }

  /** Terms without relatives have no matched models of their own. */
  complete(masses: Masses): Masses {
    const related = new Set(this.related)
    this.space.free.forEach((term, i) => {
      if (related.has(i)) return
      masses.matchedWith[term] = masses.with[term]
      masses.matchedWithout[term] = masses.without[term]
    })
    return masses
  }

  /** Returns the term that it flipped, or −1 if there is only one model. */
  move(random: Random): number {
    if (!(this.totalRate > 0)) return -1
    let left = random.uniform() * this.totalRate
    let i = 0
    while (i < this.rates.length && (left -= this.rates[i]) >= 0) i++
    const term = this.space.free[i < this.rates.length ? i : this.rates.findLastIndex((rate) => rate > 0)]
    this.state.flip(term)
    return term
  }
}

interface Steps {
  start: number[]
  flips: Int32Array
  weights: Float64Array
  scores: Float64Array
}

/** Goes through a batch's steps again, now that its total weight is known, to pick its draws and leaders. */
function replay(
  steps: Steps,
  input: RoundInput,
  tags: Float64Array,
  random: Random,
  round: ChainRound,
  seen: Set<number>,
): void {
  const { flips, weights, scores } = steps
  const included = new Uint8Array(tags.length)
  const terms = [...steps.start]
  let key = 0
  for (const term of terms) [included[term], key] = [1, key + tags[term]]
  const spacing = weights.reduce((sum, weight) => sum + weight) / DRAWS_PER_BATCH
  let untilDraw = spacing * random.uniform()
  const visit = (score: number): Visit => ({ key, model: terms.toSorted((a, b) => a - b), score })
  for (let step = 0; step < flips.length; step++) {
    if (scores[step] > input.scoresToBeat[terms.length] && !seen.has(key)) {
      seen.add(key)
      round.leaders.push(visit(scores[step]))
    }
    if ((untilDraw -= weights[step]) < 0) {
      const weight = spacing * Math.ceil(-untilDraw / spacing)
      round.draws.push({ ...visit(scores[step]), weight })
      untilDraw += weight
    }
    const term = flips[step]
    if (term < 0) continue
    if ((included[term] ^= 1)) terms.push(term)
    else terms.splice(terms.indexOf(term), 1)
    key += included[term] ? tags[term] : -tags[term]
  }
}

export const SAMPLING_STAGE = 'Sampling models'

export const chainTask = defineTask('linear.chain', (input: RoundInput, runtime) => {
  const { problem, cache, batchSteps } = input
  const { sample, reduction, space } = problem
  const gram = openGram(sample, reduction)
  const state = new SweptModel(space, cache ? cachedGram(gram, cache) : gram, reduction.xy)
  const sampler = new TemperedGibbs(state, space, evidenceTable(problem))
  // Sums of these stay exact in a double for models of up to 2¹¹ terms.
  const tagSource = createRandom(0)
  const tags = Float64Array.from(space.design.terms, () => tagSource.integer(2 ** 42))
  const stepsPerCheck = Math.ceil(20_000 / reduction.xy.length / (cache ? 8 : 1))

  return (chain): ChainRound => {
    const random = createRandom(input.seed, chain, input.round)
    const round: ChainRound = { batches: [], draws: [], leaders: [], last: [], work: 0 }
    const seen = new Set<number>()
    const [flips, weights, scores] = [
      new Int32Array(batchSteps),
      new Float64Array(batchSteps),
      new Float64Array(batchSteps),
    ]
    state.moveTo(input.starts[chain])
    for (let batch = 0; batch < input.batches; batch++) {
      const masses = emptyMasses(space)
      const start = state.position.model
      for (let step = 0; step < batchSteps; step++) {
        if (step % stepsPerCheck === 0) runtime.progress(SAMPLING_STAGE)
        sampler.survey()
        sampler.addTo(masses)
        weights[step] = sampler.weight
        scores[step] = sampler.score
        flips[step] = sampler.move(random)
        round.work += reduction.xy.length * (40 + 2 * state.position.columns + (cache ? reduction.rows / 8 : 0))
      }
      round.batches.push(sampler.complete(masses))
      replay({ start, flips, weights, scores }, input, tags, random, round, seen)
    }
    return { ...round, last: state.position.model }
  }
})
