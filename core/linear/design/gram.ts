import type { Sample } from '../../analysis/sample'
import { addProduct, dot, row, scoped, zeros } from '../../numeric/dense'
import { sharedFloat64 } from '../../numeric/shared-memory'
import { BoundedCache } from '../../remember'
import { defineTask, type Runtime } from '../../runtime'
import type { DesignColumn } from './columns'
import { BLOCK_ROWS, StandardMatrix, type Scaling } from './standard-matrix'

/** Up to this many columns, cubic work in them is quick. */
export const NARROW = 600
const MAX_STORED = 2500
const MAX_PIECES = 8
const CACHE_CELLS = 2 ** 23

/** Whether to compute all of X'X at once. A wide table needs only the rows of the columns that enter a model. */
export const storesGram = (columns: number, rows: number): boolean =>
  columns <= NARROW || (columns <= MAX_STORED && rows >= columns)

interface GramInput {
  sample: Sample
  columns: DesignColumn[]
  scaling: Scaling
  rowsPerPiece: number
}

const gramTask = defineTask('linear.gram', ({ sample, columns, scaling, rowsPerPiece }: GramInput, runtime) => {
  const matrix = new StandardMatrix(sample, columns, scaling)
  const size = columns.length
  return (piece) =>
    scoped(() => {
      const sum = zeros(size, size)
      const end = Math.min((piece + 1) * rowsPerPiece, matrix.rows)
      for (let from = piece * rowsPerPiece; from < end; from += BLOCK_ROWS) {
        runtime.progress('Summing the data')
        const to = Math.min(from + BLOCK_ROWS, end)
        scoped(() => {
          const block = zeros(size, to - from)
          for (let j = 0; j < size; j++) matrix.addBlock(j, 1, from, to, row(block, j))
          addProduct(sum, block, block, { transposeB: true, lower: true })
        })
      }
      return Array.from({ length: size }, (_, j) => row(sum, j).slice(0, j + 1))
    })
})

/** The correlations of all columns, row by row. */
export function computeGram(sample: Sample, columns: DesignColumn[], scaling: Scaling, runtime: Runtime): Float64Array {
  const [size, rows] = [columns.length, sample.rows.length]
  const pieces = Math.min(MAX_PIECES, Math.ceil(rows / (8 * BLOCK_ROWS)))
  const gram = sharedFloat64(size * size)
  const input = { sample, columns, scaling, rowsPerPiece: Math.ceil(rows / pieces) }
  for (const triangle of runtime.map(gramTask, input, pieces, 'Summing the data')) {
    triangle.forEach((cells, a) => cells.forEach((cell, b) => (gram[b * size + a] = gram[a * size + b] += cell)))
  }
  return gram
}

/** X'X of the standardised design. */
export interface Gram {
  entry(a: number, b: number): number
  /** Not to be written to. */
  row(a: number): Float64Array
}

export function storedGram(gram: Float64Array, size: number): Gram {
  const rows: Float64Array[] = []
  return { entry: (a, b) => gram[a * size + b], row: (a) => (rows[a] ??= gram.subarray(a * size, (a + 1) * size)) }
}

function remembering<Value extends object | number>(capacity: number, compute: (key: number) => Value): typeof compute {
  const cache = new BoundedCache<number, Value>(capacity)
  return (key) => cache.get(key, compute)
}

export function lazyGram(matrix: StandardMatrix): Gram {
  const size = matrix.columns.length
  const column = remembering(CACHE_CELLS / matrix.rows, (j) => matrix.addColumn(j))
  const pair = remembering(CACHE_CELLS / 8, (key) => dot(column(Math.floor(key / size)), column(key % size)))
  return {
    entry: (a, b) => pair(Math.max(a, b) * size + Math.min(a, b)),
    row: (a) => matrix.project(matrix.addColumn(a)),
  }
}

/** The entries among `columns`, in the top left of a square matrix of `size` rows. */
export function gramBlock(gram: Gram, columns: number[], size = columns.length): Float64Array {
  const block = new Float64Array(size * size)
  for (let a = 0; a < columns.length; a++) {
    for (let b = 0; b <= a; b++) block[a * size + b] = block[b * size + a] = gram.entry(columns[a], columns[b])
  }
  return block
}
