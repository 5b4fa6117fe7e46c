import type { Gram } from '../design/gram'
import compiledKernel from './rows.as.ts?wasm'

const PAGE = 65536
const SLOT_WORDS = 2

interface Kernel {
  memory: WebAssembly.Memory
  enter(count: number): void
  sweep(count: number): number
  nextAbove(column: number, gain: number): number
}

/**
 * Of a swept cross-product matrix, the diagonal, the response's row and the rows of the swept columns. A sweep so costs
 * the swept columns times all columns.
 */
export class SweptRows {
  // Views of the kernel's memory, which are replaced when it grows.
  response!: Float64Array
  diagonal!: Float64Array
  /** The last pivot row over the root of its pivot. */
  scaled!: Float64Array
  private floats!: Float64Array
  private slots!: Uint32Array
  private readonly kernel: Kernel
  private readonly nullDiagonal: Float64Array
  /** In doubles, as are the positions below. */
  private readonly stride: number
  private count = 0
  private capacity = 0

  constructor(
    private readonly gram: Gram,
    private readonly xy: Float64Array,
  ) {
    this.stride = 8 * Math.ceil(xy.length / 8)
    this.nullDiagonal = xy.map((_, j) => gram.entry(j, j))
    const stride = 8 * this.stride
    const imports = { stride, response: 0, diagonal: stride, scaled: 2 * stride, slots: 3 * stride }
    this.kernel = new WebAssembly.Instance(compiledKernel(), { 'rows.as': imports }).exports as unknown as Kernel
    this.grow()
  }

  reset(): void {
    this.count = 0
    this.response.set(this.xy)
    this.diagonal.set(this.nullDiagonal)
  }

  /** Both return the fall in the residual sum of squares. */
  sweepIn(column: number): number {
    if (this.count === this.capacity) this.grow()
    const slot = SLOT_WORDS * this.count
    this.slots[slot] = 8 * column
    this.floats.set(this.gram.row(column), this.slots[slot + 1] / 8 + this.stride)
    this.kernel.enter(this.count)
    return this.kernel.sweep(this.count++)
  }

  sweepOut(column: number): number {
    const { slots } = this
    const last = SLOT_WORDS * --this.count
    let slot = last
    while (slots[slot] !== 8 * column) slot -= SLOT_WORDS
    for (let word = 0; word < SLOT_WORDS; word++) {
      const moved = slots[slot + word]
      slots[slot + word] = slots[last + word]
      slots[last + word] = moved
    }
    return this.kernel.sweep(this.count)
  }

  /** The first column from `column` on that is swept or would gain at least `gain`. Without one, it is past the last. */
  nextAbove(column: number, gain: number): number {
    return this.kernel.nextAbove(column, gain)
  }

  /** The largest diagonal entry of (X'X)⁻¹. */
  largestInflation(): number {
    let largest = 0
    for (let i = 0; i < this.count; i++) largest = Math.max(largest, -this.diagonal[this.slots[SLOT_WORDS * i] >> 3])
    return largest
  }

  private grow(): void {
    const { stride, capacity } = this
    const { memory } = this.kernel
    const rowAt = (slot: number): number => 8 * stride * (4 + 2 * slot)
    this.capacity = Math.min(2 * capacity + 16, stride)
    memory.grow(Math.max(Math.ceil((rowAt(this.capacity) - memory.buffer.byteLength) / PAGE), 0))
    this.floats = new Float64Array(memory.buffer)
    this.response = this.floats.subarray(0, stride)
    this.diagonal = this.floats.subarray(stride, 2 * stride)
    this.scaled = this.floats.subarray(2 * stride, 3 * stride)
    this.slots = new Uint32Array(memory.buffer, 8 * 3 * stride, SLOT_WORDS * stride)
    for (let slot = capacity; slot < this.capacity; slot++) this.slots[SLOT_WORDS * slot + 1] = rowAt(slot)
  }
}
