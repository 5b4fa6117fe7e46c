import { SINGULAR_PIVOT } from '../../numeric/sweep'
import { gramBlock, type Gram } from '../design/gram'
import type { EvidenceTable } from '../evidence/table'
import { Position, type Space } from '../space'
import { SweptRows } from './swept-rows'

/** Rounding errors build up over sweeps, so the state is rebuilt from the cross-products this often. */
const FLIPS_PER_REBUILD = 400
/** Sweeping out a column with this variance inflation leaves as much error as another flip. */
const INFLATION_PER_FLIP = 1000

/** A model that moves one term at a time and knows the fit of all its neighbours. */
export class SweptModel {
  readonly position: Position
  /** 1 − R² */
  r = 1
  private readonly rows: SweptRows
  /** For each term of several columns, the lower triangle of its block of the swept matrix. */
  private readonly blocks = new Map<number, Float64Array>()
  private readonly scratch: Float64Array
  private readonly firstColumns: Int32Array
  /** By column, the first term that starts there or later. */
  private readonly termsFrom: Int32Array
  /** By term, the first term of several columns from it on. */
  private readonly blocksFrom: Int32Array
  private flips = 0

  constructor(
    private readonly space: Space,
    private readonly gram: Gram,
    xy: Float64Array,
  ) {
    const { terms } = space.design
    this.position = new Position(space)
    this.rows = new SweptRows(gram, xy)
    this.firstColumns = Int32Array.from(terms, (term) => term.columns[0])
    this.termsFrom = new Int32Array(xy.length).fill(terms.length)
    this.blocksFrom = new Int32Array(terms.length + 1).fill(terms.length)
    for (let term = terms.length - 1; term >= 0; term--) {
      this.termsFrom.fill(term, term > 0 ? this.firstColumns[term - 1] + 1 : 0, this.firstColumns[term] + 1)
      this.blocksFrom[term] = this.position.widths[term] > 1 ? term : this.blocksFrom[term + 1]
    }
    const widest = this.position.widths.reduce((a, b) => Math.max(a, b))
    this.scratch = new Float64Array(widest * (widest + 1))
    this.rebuild()
  }

  /** Goes to `model`, less any of its terms that cannot join the ones before. */
  moveTo(model: number[]): void {
    for (const term of this.position.model) this.position.flip(term)
    this.rebuild()
    for (const term of model) if (!Number.isNaN(this.rAfter(term))) this.flip(term)
  }

  /** 1 − R² with the term flipped, or NaN if that is no valid model. */
  rAfter(term: number): number {
    const { position, rows } = this
    if (!position.allows(term)) return NaN
    if (position.widths[term] > 1) return this.rAfterBlock(term)
    const j = this.firstColumns[term]
    const pivot = rows.diagonal[j]
    const product = rows.response[j]
    return position.included[term] || pivot > SINGULAR_PIVOT ? this.r - (product * product) / pivot : NaN
  }

  /** Skips, from `term` on, the absent terms of one column that would lower r by less than `gain`. */
  skipWeaker(term: number, gain: number): number {
    const { blocksFrom, termsFrom } = this
    if (term === blocksFrom[term]) return term
    const column = this.rows.nextAbove(this.firstColumns[term], gain)
    return column < termsFrom.length ? Math.min(termsFrom[column], blocksFrom[term]) : blocksFrom[term]
  }

  /** The log of prior weight times Bayes factor. */
  score(table: EvidenceTable): number {
    return table.logWeight(this.position.columns, this.r) + this.space.logWeights[this.position.size]
  }

  /** −Infinity if the flip gives no valid model. */
  scoreAfter(term: number, table: EvidenceTable, r = this.rAfter(term)): number {
    if (Number.isNaN(r)) return -Infinity
    const { included, columns, widths, size } = this.position
    const change = included[term] ? -1 : 1
    return table.logWeight(columns + change * widths[term], r) + this.space.logWeights[size + change]
  }

  /**
   * Flips a term whose `rAfter` is a number. It stays out if it would leave another column all but spanned by the rest:
   * that model is singular in some other order of its columns.
   */
  flip(term: number): void {
    const { position, rows } = this
    position.flip(term)
    if (position.included[term]) {
      this.sweepTerm(term, true)
      if (rows.largestInflation() < 1 / SINGULAR_PIVOT) return
      position.flip(term)
      this.rebuild()
    } else {
      this.flips += 2 + rows.largestInflation() / INFLATION_PER_FLIP
      if (this.flips < FLIPS_PER_REBUILD) this.sweepTerm(term, false)
      else this.rebuild()
    }
  }

  private rAfterBlock(term: number): number {
    const { columns } = this.space.design.terms[term]
    const [size, block] = [columns.length, this.scratch]
    const response = size * size
    block.set(this.blocks.get(term)!)
    for (let a = 0; a < size; a++) block[response + a] = this.rows.response[columns[a]]
    let { r } = this
    for (let j = size - 1; j >= 0; j--) {
      const pivot = block[j * size + j]
      if (!this.position.included[term] && !(pivot > SINGULAR_PIVOT)) return NaN
      r -= block[response + j] ** 2 / pivot
      for (let a = 0; a < j; a++) {
        const factor = block[j * size + a] / pivot
        block[response + a] -= factor * block[response + j]
        for (let b = 0; b <= a; b++) block[a * size + b] -= factor * block[j * size + b]
      }
    }
    return r
  }

  private rebuild(): void {
    const { design, forced } = this.space
    this.rows.reset()
    this.r = 1
    this.flips = 0
    for (let term = this.blocksFrom[0]; term < design.terms.length; term = this.blocksFrom[term + 1]) {
      if (design.terms[term].role === 'free') this.blocks.set(term, gramBlock(this.gram, design.terms[term].columns))
    }
    for (const term of [...forced, ...this.position.model]) this.sweepTerm(term, true)
  }

  private sweepTerm(term: number, isEntering: boolean): void {
    for (const j of this.space.design.terms[term].columns) {
      this.r -= isEntering ? this.rows.sweepIn(j) : this.rows.sweepOut(j)
      if (this.blocks.size > 0) this.sweepBlocks(j, isEntering ? 1 : -1)
    }
  }

  private sweepBlocks(j: number, sign: number): void {
    const { scaled, diagonal } = this.rows
    const inverseRoot = Math.sqrt(Math.abs(diagonal[j]))
    for (const [term, block] of this.blocks) {
      const { columns } = this.space.design.terms[term]
      for (let a = 0; a < columns.length; a++) {
        const factor = sign * scaled[columns[a]]
        for (let b = 0, cell = a * columns.length; b <= a; b++, cell++) {
          if (columns[a] === j) block[cell] = a === b ? diagonal[j] : scaled[columns[b]] * inverseRoot
          else if (columns[b] === j) block[cell] = scaled[columns[a]] * inverseRoot
          else block[cell] -= factor * scaled[columns[b]]
        }
      }
    }
  }
}
