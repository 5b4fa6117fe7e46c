import { gramBlock, type Gram } from './design/gram'
import { SINGULAR_PIVOT } from './design/sweep'
import type { EvidenceTable } from './evidence/table'
import { Position, type Space } from './space'

/** Rounding errors build up over sweeps, so the state is rebuilt from the cross-products this often. */
const FLIPS_PER_REBUILD = 400

/**
 * A model that moves one term at a time and knows the fit of all its neighbours. Of the swept cross-product matrix it
 * keeps only the rows of its own columns, the response's row and each term's diagonal block, so that a move costs its
 * columns times all columns.
 */
export class SweptModel {
  readonly position: Position
  /** 1 − R² */
  r = 1
  private readonly active: { column: number; row: Float64Array; gramRow: Float64Array }[] = []
  private readonly spareRows: Float64Array[] = []
  private readonly response: Float64Array
  private readonly diagonal: Float64Array
  private readonly nullDiagonal: Float64Array
  /** For each term of several columns. */
  private readonly blocks = new Map<number, Float64Array>()
  private readonly firstColumns: Int32Array
  private readonly scaled: Float64Array
  private flips = 0

  constructor(
    private readonly space: Space,
    private readonly gram: Gram,
    private readonly xy: Float64Array,
  ) {
    this.position = new Position(space)
    this.response = xy.slice()
    this.nullDiagonal = xy.map((_, j) => gram.entry(j, j))
    this.diagonal = xy.slice()
    this.scaled = xy.slice()
    this.firstColumns = Int32Array.from(space.design.terms, (term) => term.columns[0])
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
    const { position } = this
    if (!position.allows(term)) return NaN
    if (position.widths[term] > 1) return this.rAfterBlock(term)
    const j = this.firstColumns[term]
    const pivot = this.diagonal[j]
    return position.included[term] || pivot > SINGULAR_PIVOT ? this.r - this.response[j] ** 2 / pivot : NaN
  }

  /** The log of prior weight times Bayes factor. */
  score(table: EvidenceTable): number {
    return table.logWeight(this.position.columns, this.r) + this.space.logWeights[this.position.size]
  }

  /** −Infinity if the flip gives no valid model. */
  scoreAfter(term: number, table: EvidenceTable): number {
    const r = this.rAfter(term)
    if (Number.isNaN(r)) return -Infinity
    const { included, columns, widths, size } = this.position
    const change = included[term] ? -1 : 1
    return table.logWeight(columns + change * widths[term], r) + this.space.logWeights[size + change]
  }

  flip(term: number): void {
    this.position.flip(term)
    if (++this.flips >= FLIPS_PER_REBUILD) this.rebuild()
    else for (const column of this.space.design.terms[term].columns) this.sweep(column)
  }

  private rAfterBlock(term: number): number {
    const { columns } = this.space.design.terms[term]
    const size = columns.length
    const block = this.blocks.get(term)!.slice()
    const response = columns.map((column) => this.response[column])
    let { r } = this
    for (let j = size - 1; j >= 0; j--) {
      const pivot = block[j * size + j]
      if (!this.position.included[term] && !(pivot > SINGULAR_PIVOT)) return NaN
      r -= response[j] ** 2 / pivot
      for (let a = 0; a < j; a++) {
        const factor = block[j * size + a] / pivot
        response[a] -= factor * response[j]
        for (let b = 0; b <= a; b++) block[a * size + b] -= factor * block[j * size + b]
      }
    }
    return r
  }

  private rebuild(): void {
    const { design, free, forced } = this.space
    for (const { row } of this.active.splice(0)) this.spareRows.push(row)
    this.response.set(this.xy)
    this.diagonal.set(this.nullDiagonal)
    this.r = 1
    this.flips = 0
    for (const term of free) {
      const { columns } = design.terms[term]
      if (columns.length > 1) this.blocks.set(term, gramBlock(this.gram, columns))
    }
    for (const term of [...forced, ...this.position.model]) design.terms[term].columns.forEach((j) => this.sweep(j))
  }

  /** Row j of the swept matrix, for a column that is about to enter. */
  private enter(j: number): Float64Array {
    const gramRow = this.gram.row(j)
    const row = this.spareRows.pop() ?? new Float64Array(gramRow.length)
    row.set(gramRow)
    for (const other of this.active) subtractMultiple(row, other.row[j], other.gramRow)
    for (const other of this.active) row[other.column] = other.row[j]
    row[j] = this.diagonal[j]
    this.active.push({ column: j, row, gramRow })
    return row
  }

  private sweep(j: number): void {
    const { active, scaled, response, diagonal } = this
    const at = active.findIndex(({ column }) => column === j)
    const pivotRow = at < 0 ? this.enter(j) : active.splice(at, 1)[0].row
    if (at >= 0) this.spareRows.push(pivotRow)

    // Updating by ± v v', with v the pivot row over the pivot's root, keeps the matrix exactly symmetric.
    const pivot = pivotRow[j]
    const [sign, inverseRoot] = [Math.sign(pivot), 1 / Math.sqrt(Math.abs(pivot))]
    const scaledResponse = response[j] * inverseRoot
    for (let b = 0; b < scaled.length; b++) {
      const v = (scaled[b] = pivotRow[b] * inverseRoot)
      pivotRow[b] = v * inverseRoot
      diagonal[b] -= sign * v * v
      response[b] -= sign * scaledResponse * v
    }
    for (const { column, row } of active) {
      if (column === j) continue
      subtractMultiple(row, sign * scaled[column], scaled)
      row[j] = pivotRow[column]
    }
    diagonal[j] = pivotRow[j] = -1 / pivot
    response[j] = scaledResponse * inverseRoot
    this.r -= sign * scaledResponse * scaledResponse
    for (const [term, block] of this.blocks) this.sweepBlock(term, block, j, sign, pivotRow)
  }

  /** Only the lower triangle is kept up. */
  private sweepBlock(term: number, block: Float64Array, j: number, sign: number, pivotRow: Float64Array): void {
    const { columns } = this.space.design.terms[term]
    for (let a = 0; a < columns.length; a++) {
      const factor = sign * this.scaled[columns[a]]
      for (let b = 0, cell = a * columns.length; b <= a; b++, cell++) {
        if (columns[a] === j) block[cell] = pivotRow[columns[b]]
        else if (columns[b] === j) block[cell] = pivotRow[columns[a]]
        else block[cell] -= factor * this.scaled[columns[b]]
      }
    }
  }
}

function subtractMultiple(target: Float64Array, factor: number, source: Float64Array): void {
  for (let i = 0; i < target.length; i++) target[i] -= factor * source[i]
}
