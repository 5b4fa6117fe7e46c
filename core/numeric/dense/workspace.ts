import { defineTask, type Runtime } from '../../runtime'
import compiledKernels from './kernels.as.ts?shared-wasm'

/** Kernels whose first arguments are scratch space and a range of rows, and whose rows do not depend on each other. */
type RowKernel = 'addProducts' | 'solveForward' | 'squaredDistances' | 'distanceSums' | 'applyTable'
type Argument = number | boolean
type VectorKernel = 'addRowProduct' | 'addRowDots' | 'dotProduct' | 'solveOneRow'
type Kernels = Record<
  RowKernel | VectorKernel | 'factorBlock' | 'solveBackward' | 'clear',
  (...values: Argument[]) => number
>

const PAGE_BYTES = 2 ** 16
/** Holds a packed block of 256 × 256 and one more panel, or a row of 65,536 columns. */
const SCRATCH_BYTES = 9 * PAGE_BYTES
/** A piece smaller than this, about a third of a millisecond, is not worth sending to another thread. */
const MIN_PIECE_FLOPS = 8e6

interface Workspace {
  memory: WebAssembly.Memory
  buffer: ArrayBuffer
  kernels: Kernels
}

const instantiate = (memory: WebAssembly.Memory): Kernels =>
  new WebAssembly.Instance(compiledKernels(), { env: { memory } }).exports as Kernels

/** The first pages are this thread's scratch space, and then room for one function's table. */
export const SCRATCH = 0
export const TABLE = SCRATCH_BYTES

let own: Workspace | undefined
let top = TABLE + 2 * PAGE_BYTES
let depth = 0

/** Each thread has one memory, used as a stack. Being shared, it can grow without detaching the views of it. */
export function workspace(): Workspace {
  if (own) return own
  const memory = new WebAssembly.Memory({ initial: 64, maximum: 65536, shared: true })
  return (own = { memory, buffer: memory.buffer, kernels: instantiate(memory) })
}

/** Runs `work`, and then frees every matrix that it made. Copy out whatever must outlive it. */
export function scoped<Result>(work: () => Result): Result {
  const mark = top
  depth++
  try {
    return work()
  } finally {
    top = mark
    depth--
  }
}

/** The address of `bytes` of uncleared memory, which lasts until the enclosing `scoped` ends. */
export function reserve(bytes: number): number {
  if (depth === 0) throw new Error('Matrices can be made only inside scoped()')
  const space = workspace()
  const address = top
  top += Math.ceil(bytes / 64) * 64
  if (top > space.buffer.byteLength) {
    space.memory.grow(Math.ceil((top - space.buffer.byteLength) / PAGE_BYTES) + 64)
    space.buffer = space.memory.buffer
  }
  return address
}

interface Split {
  memory: WebAssembly.Memory
  kernel: RowKernel
  values: Argument[]
  ranges: [scratch: number, from: number, to: number][]
}

const rowsTask = defineTask('dense-rows', ({ memory, kernel, values, ranges }: Split) => {
  const run = instantiate(memory)[kernel]
  return (index) => void run(...ranges[index], ...values)
})

export interface Work {
  rows: number
  flops: number
  /** The share of the rows that holds a given share of the work, where rows differ in cost. */
  rowsFor?: (share: number) => number
}

/** Each cell is computed in the same way however the rows are split, so the thread count changes no digit. */
export function runRows(kernel: RowKernel, values: Argument[], work: Work, runtime?: Runtime): void {
  const { memory, kernels } = workspace()
  const { rows, flops, rowsFor = (share) => share } = work
  const worthwhile = Math.floor(Math.min(flops / MIN_PIECE_FLOPS, rows / 32))
  if (!runtime || runtime.threads < 2 || worthwhile < 2) return void kernels[kernel](SCRATCH, 0, rows, ...values)
  const count = Math.min(worthwhile, 2 * runtime.threads)
  const edge = (piece: number): number =>
    piece === count ? rows : 4 * Math.floor((rows * rowsFor(piece / count) + 1) / 4)
  scoped(() => {
    const ranges: Split['ranges'] = []
    for (let piece = 0; piece < count; piece++) ranges.push([reserve(SCRATCH_BYTES), edge(piece), edge(piece + 1)])
    runtime.map(rowsTask, { memory, kernel, values, ranges }, count)
  })
}
