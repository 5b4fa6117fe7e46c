import type { Random } from '../../numeric/random'
import type { EvidenceTable } from '../evidence/table'
import type { Masses } from '../space'
import type { SweptModel } from '../swept/swept-model'

/** Below 1, or a scan over equally probable models would flip every term, and so visit only two of them. */
const EAGERNESS = 0.95
/** Keeps the odds of a flip within a double's range. */
const LOG_RANGE = 300
/** A quick scan looks at about this many of the terms that have next to no chance. */
const LONG_SHOTS = 10

/**
 * Metropolised Gibbs sampling (Liu 1996) in a fixed order, which wastes fewer steps on going back than a random one,
 * with swaps that cross between predictors that stand in for each other.
 */
export class GibbsSampler {
  /** log (prior weight × Bayes factor) of the present model. */
  score = 0
  /** So far, in multiplications for each column of the design. */
  flipWork = 0
  /** The columns of all terms that have flipped, each counted once. */
  columnsUsed = 0
  private readonly hasFlipped: Uint8Array

  constructor(
    private readonly state: SweptModel,
    private readonly table: EvidenceTable,
    private readonly random: Random,
    /** Called in every model that the chain comes to. */
    private readonly onArrival: () => void,
  ) {
    this.hasFlipped = new Uint8Array(state.position.included.length)
  }

  start(model: number[]): void {
    this.state.moveTo(model)
    this.arrive()
  }

  /** Offers each term a flip. Adds its probability given the others to `masses`, which is far less noisy than its state. */
  scan(masses: Masses): void {
    const { position } = this.state
    const { included, includedChildren, missingParents } = position
    // One uniform number serves a whole run of refusals.
    let untilFlip = this.random.uniform()
    let survival = 1
    for (const term of position.space.free) {
      const odds = this.oddsOfFlip(term, this.state.rAfter(term))
      const stay = 1 / (1 + odds)
      const present = included[term] ? stay : odds * stay
      const absent = included[term] ? odds * stay : stay
      masses.with[term] += present
      masses.without[term] += absent
      if (includedChildren[term] === 0) masses.matchedWith[term] += present
      if (missingParents[term] === 0) masses.matchedWithout[term] += absent
      survival *= 1 - EAGERNESS * Math.min(odds, 1)
      if (survival >= untilFlip) continue
      this.flip(term)
      this.arrive()
      untilFlip = this.random.uniform()
      survival = 1
    }
    masses.bySize[position.size]++
  }

  /**
   * The same moves as `scan`, for thousands of terms of which few have a chance. A term flips if a uniform number falls
   * below its odds. Only the long shots draw one below `cut`, so other terms with lower odds need not be looked at.
   */
  quickScan(): void {
    const { state, random } = this
    const { included, widths } = state.position
    const cut = LONG_SHOTS / (included.length + LONG_SHOTS)
    const gap = (): number => Math.floor(Math.log(1 - random.uniform()) / Math.log1p(-cut))
    let [longShot, weakGain] = [gap(), 0]
    for (let term = 0; (term = Math.min(state.skipWeaker(term, weakGain), longShot)) < included.length; term++) {
      const uniform = term === longShot ? cut * random.uniform() : cut + (1 - cut) * random.uniform()
      if (term === longShot) longShot += 1 + gap()
      const r = state.rAfter(term)
      const odds = this.oddsOfFlip(term, r)
      if (odds <= cut && !included[term] && widths[term] === 1 && state.r - r > weakGain) weakGain = state.r - r
      if (uniform >= EAGERNESS * Math.min(odds, 1)) continue
      this.flip(term)
      this.arrive()
      weakGain = 0
    }
  }

  /** Replaces one of the model's terms by slice sampling (Neal 2003): with any other that leaves it above a random level. */
  swap(): void {
    const { state, table, random } = this
    const { position } = state
    const leaving = position.members[random.integer(position.size)]
    if (leaving === undefined || !position.allows(leaving)) return
    const level = this.score + Math.log(1 - random.uniform())
    this.flip(leaving)
    let [chosen, candidates, weakGain] = [leaving, 0, 0]
    for (let term = 0; (term = state.skipWeaker(term, weakGain)) < position.included.length; term++) {
      if (position.included[term] || term === leaving) continue
      const r = state.rAfter(term)
      if (state.scoreAfter(term, table, r) >= level) chosen = random.integer(++candidates) === 0 ? term : chosen
      else if (position.widths[term] === 1 && state.r - r > weakGain) weakGain = state.r - r
    }
    this.flip(chosen)
    if (!position.included[chosen]) this.flip(leaving)
    this.arrive()
  }

  private oddsOfFlip(term: number, r: number): number {
    return Math.exp(Math.min(this.state.scoreAfter(term, this.table, r) - this.score, LOG_RANGE))
  }

  private flip(term: number): void {
    this.state.flip(term)
    const { widths, columns } = this.state.position
    this.flipWork += widths[term] * (columns + 3)
    if (!this.hasFlipped[term]) this.columnsUsed += widths[term]
    this.hasFlipped[term] = 1
  }

  private arrive(): void {
    this.score = this.state.score(this.table)
    this.onArrival()
  }
}
