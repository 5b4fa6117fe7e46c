import type { Sample } from '../../analysis/sample'
import { clamp } from '../../numeric/arrays'
import { dot } from '../../numeric/dense'
import { sweepIndependent } from '../../numeric/sweep'
import type { Gram } from '../design/gram'
import { SMALLEST_R } from '../evidence/table'
import { createSolver, type LeastSquares } from '../least-squares'
import type { WeightedModel } from '../model-set'
import { openGram, type Reduction } from '../reduction'
import type { Space } from '../space'

/** A column's row of the cross-products, swept on the base model. */
interface SweptRow {
  column: number
  /** Its place among the base's columns, or −1. */
  at: number
  /** Its cells for the base's columns, after the sweep and, for a column outside the base, before it. */
  cells: Float64Array
  products?: Float64Array
  response: number
}

/** A model's least-squares fit, on the reduced scale. */
export interface Neighbour extends Omit<LeastSquares, 'swept'> {
  /** Of (X'X)⁻¹. */
  inverseDiagonal: Float64Array
  /** The columns in which it differs from the base, as indexes of the neighbourhood's rows. */
  changes: number[]
  /** Their block of the base's swept matrix, with the response last, swept on them. */
  block: Float64Array
}

const MAX_CHUNK = 2 ** 16

/** In multiplications: about half a second. */
const MAX_WORK = 5e8
const MIN_MODELS = 128

/** How many models like these can be fitted quickly. One of k columns, d of them changes, costs d²(k + d)/2. */
export function affordableModels(space: Space, base: number[], models: WeightedModel[]): number {
  const width = (terms: number[]): number =>
    terms.reduce((sum, term) => sum + space.design.terms[term].columns.length, 0)
  const [inBase, baseWidth, forcedWidth] = [new Set(base), width(base), width(space.forced)]
  const work = models.reduce((sum, { model }) => {
    const d = width(model) + baseWidth - 2 * width(model.filter((term) => inBase.has(term)))
    return sum + (d * d * (forcedWidth + width(model) + d)) / 2
  }, 0)
  return Math.max(MIN_MODELS, Math.floor((models.length * MAX_WORK) / work))
}

/** Fits models by their differences from a base model, so that the columns they share with it cost next to nothing. */
export class Neighbourhood {
  private readonly base: LeastSquares
  private readonly gram: Gram
  private readonly rows: SweptRow[]
  /** By column, its index in `rows`, or −1. The base's columns come first. */
  private readonly indexes: Int32Array
  /** The columns whose coefficients differ from the anchor's, and by how much. */
  private readonly offsets: [number, number][]
  private readonly isHeld: Uint8Array
  private chunk = new Float64Array(0)
  private used = 0

  constructor(
    sample: Sample,
    private readonly reduction: Reduction,
    baseColumns: number[],
  ) {
    this.gram = openGram(sample, reduction)
    this.base = createSolver(sample, reduction)(baseColumns)
    const { columns, coefficients, swept } = this.base
    const k = columns.length
    this.rows = columns.map((column, at) => {
      return { column, at, cells: swept.subarray(at * (k + 1), at * (k + 1) + k), response: coefficients[at] }
    })
    this.indexes = new Int32Array(reduction.xy.length).fill(-1)
    columns.forEach((column, at) => (this.indexes[column] = at))
    const offsets = reduction.anchored.anchor.map((value, j) => (coefficients[this.indexes[j]] ?? 0) - value)
    this.offsets = [...offsets.entries()].filter(([, offset]) => offset !== 0)
    this.isHeld = new Uint8Array(k)
  }

  fit(columns: number[]): Neighbour {
    const { base, rows, isHeld } = this
    const added: number[] = []
    isHeld.fill(0)
    for (const column of columns) {
      const index = this.indexOf(column)
      if (index < isHeld.length) isHeld[index] = 1
      else added.push(index)
    }
    // Columns leave first, or one that stands in for another would look singular.
    const changes: number[] = []
    for (let at = 0; at < isHeld.length; at++) if (!isHeld[at]) changes.push(at)
    const leaving = changes.length
    const d = changes.push(...added)
    const block = this.blockOf(changes)
    const aliased = sweepIndependent(block, d + 1, d, leaving).map((at) => rows[changes[at]].column)
    if (aliased.length > 0) return { ...this.fit(columns.filter((column) => !aliased.includes(column))), aliased }

    const [coefficients, inverseDiagonal] = [this.allocate(columns.length), this.allocate(columns.length)]
    const links = new Array<number>(d).fill(0)
    for (let a = 0, entering = leaving; a < columns.length; a++) {
      const { at, cells, response } = rows[this.indexes[columns[a]]]
      if (at < 0) {
        coefficients[a] = block[d * (d + 1) + entering]
        inverseDiagonal[a] = -block[entering++ * (d + 2)]
      } else {
        for (let i = 0; i < d; i++) links[i] = rows[changes[i]].cells[at]
        coefficients[a] = response - alongResponse(block, links, d)
        inverseDiagonal[a] = -cells[at] - quadraticForm(block, links, d)
      }
    }
    const r = columns.length === 0 ? 1 : clamp(base.r + block[d * (d + 2)], SMALLEST_R, 1)
    return { columns, coefficients, inverseDiagonal, r, aliased, changes, block }
  }

  /** For multipliers c by column, gives c'β̂ and c'(X'X)⁻¹c in each of `models`, in turn. */
  project(models: Neighbour[], multipliers: Float64Array): { estimates: number[]; leverages: number[] } {
    const onBase = Float64Array.from(this.base.columns, (column) => multipliers[column])
    // The combination is swept like one more column, whose cross-products are the multipliers.
    const cells = this.rows.map(({ column, at, cells }) => (at < 0 ? multipliers[column] : 0) - dot(onBase, cells))
    const estimate = dot(onBase, this.base.coefficients)
    const leverage = onBase.reduce((sum, value, at) => sum + value * cells[at], 0)
    const [estimates, leverages, links]: number[][] = [[], [], []]
    for (const { changes, block } of models) {
      for (let i = 0; i < changes.length; i++) links[i] = cells[changes[i]]
      const left = leverage - quadraticForm(block, links, changes.length)
      // A combination of columns that the model lacks is exactly zero there, and not a rounding error.
      const isAbsent = left <= 1e-13 * leverage
      estimates.push(isAbsent ? 0 : estimate + alongResponse(block, links, changes.length))
      leverages.push(isAbsent ? 0 : left)
    }
    return { estimates, leverages }
  }

  private indexOf(column: number): number {
    if (this.indexes[column] >= 0) return this.indexes[column]
    const { gram, base, rows } = this
    const products = Float64Array.from(base.columns, (other) => gram.entry(column, other))
    const cells = products.map((_, at) => -dot(products, rows[at].cells))
    const response = this.offsets.reduce(
      (sum, [j, offset]) => sum - gram.entry(column, j) * offset,
      this.reduction.anchored.xy[column],
    )
    return (this.indexes[column] = rows.push({ column, at: -1, cells, products, response }) - 1)
  }

  /** Its lower triangle. The corner starts at 0, and so ends as the change in r. */
  private blockOf(changes: number[]): Float64Array {
    const size = changes.length + 1
    const block = this.allocate(size * size)
    for (let a = 0; a < changes.length; a++) {
      const { column, cells, response } = this.rows[changes[a]]
      block[changes.length * size + a] = response
      for (let b = 0; b <= a; b++) {
        const { column: other, at, products } = this.rows[changes[b]]
        block[a * size + b] = products ? this.gram.entry(column, other) - dot(products, cells) : cells[at]
      }
    }
    return block
  }

  /** Cut from growing chunks. With a buffer each, thousands of fits cost more to collect than to compute. */
  private allocate(length: number): Float64Array {
    if (this.used + length > this.chunk.length) {
      this.chunk = new Float64Array(Math.max(length, Math.min(4 * this.chunk.length, MAX_CHUNK)))
      this.used = 0
    }
    return this.chunk.subarray(this.used, (this.used += length))
  }
}

/** v'Bv, for the top left d × d cells of a block of d + 1 rows. */
function quadraticForm(block: Float64Array, v: number[], d: number): number {
  let sum = 0
  for (let a = 0, row = 0; a < d; a++, row += d + 1) {
    let inner = 0
    for (let b = 0; b < a; b++) inner += block[row + b] * v[b]
    sum += v[a] * (2 * inner + block[row + a] * v[a])
  }
  return sum
}

function alongResponse(block: Float64Array, v: number[], d: number): number {
  let sum = 0
  for (let a = 0; a < d; a++) sum += block[d * (d + 1) + a] * v[a]
  return sum
}
