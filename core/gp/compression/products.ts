import * as dense from '../../numeric/dense'
import { scoped, type Matrix } from '../../numeric/dense'
import { sharedColumns } from '../../numeric/shared-memory'
import { defineTask, type Runtime } from '../../runtime'
import { eachBlock, widthOf, type Encoded } from './encoding'

// Products with X, each in one pass over the table. Threads take ranges of columns, whose number depends on the table's
// size alone, and their sums are added in order.

/** A short, wide matrix, such as a few directions or a few coordinates of every row. */
export type Vectors = Float64Array[]

const PRODUCTS_PER_PIECE = 2.5e8
/** Reading a cell of X takes as long as this many multiplications. */
export const READING_COST = 25
const MAX_PIECES = 8
/** Each piece's sums wait in memory for the others. */
const MAX_WAITING_CELLS = 1.2e7

export function sharedCopy(vectors: Vectors): Vectors {
  const copies = sharedColumns(vectors.length, vectors[0].length)
  vectors.forEach((vector, k) => copies[k].set(vector))
  return copies
}

type Blocks = (visit: (block: Matrix, first: number) => void) => void
/** `size` is the number of vectors that it sums. */
type Pass = (x: Encoded, vectors: Vectors, runtime: Runtime, size?: number) => Vectors[]

/** `work` gets the blocks of one piece. */
function definePass(name: string, work: (blocks: Blocks, vectors: Vectors, count: number) => Vectors): Pass {
  const task = defineTask(
    name,
    ({ x, vectors, pieces }: { x: Encoded; vectors: Vectors; pieces: number }, runtime) =>
      (piece) => {
        const [from, to] = [piece, piece + 1].map((edge) => Math.floor((widthOf(x.encoding) * edge) / pieces))
        const blocks: Blocks = (visit) =>
          eachBlock(x, from, to, (block, first) => {
            runtime.progress(name)
            visit(block, first)
          })
        return scoped(() => work(blocks, vectors, x.count))
      },
  )
  return (x, vectors, runtime, size = vectors.length) => {
    const width = widthOf(x.encoding)
    const worthwhile = (x.count * width * (size + READING_COST)) / PRODUCTS_PER_PIECE
    const pieces = Math.ceil(Math.min(worthwhile, MAX_WAITING_CELLS / (size * x.count), MAX_PIECES, width))
    return runtime.map(task, { x, vectors, pieces }, pieces, 'Compressing the predictors')
  }
}

function total([sums, ...others]: Vectors[]): Vectors {
  for (const other of others) {
    sums.forEach((sum, k) => {
      const addend = other[k]
      for (let i = 0; i < sum.length; i++) sum[i] += addend[i]
    })
  }
  return sums
}

const projectPass = definePass('gp-compress-project', (blocks, directions, count) => {
  const sums = dense.zeros(directions.length, count)
  blocks((block, first) => {
    const part = dense.fromRows(directions.map((direction) => direction.subarray(first, first + block.rows)))
    dense.addProduct(sums, part, block)
  })
  return dense.toRows(sums)
})

/** X v for each direction v: the rows' coordinates along it. */
export const project = (x: Encoded, directions: Vectors, runtime: Runtime): Vectors =>
  total(projectPass(x, directions, runtime))

const combinePass = definePass('gp-compress-combine', (blocks, vectors) => {
  const weights = dense.fromRows(vectors)
  const byColumn: Vectors = []
  blocks((block) => void byColumn.push(...dense.toRows(dense.product(block, weights, { transposeB: true }))))
  return byColumn
})

/** X'u for each u: a direction, as a weighted sum of the rows. */
export function combineRows(x: Encoded, vectors: Vectors, runtime: Runtime): Vectors {
  const directions = sharedColumns(vectors.length, widthOf(x.encoding))
  combinePass(x, vectors, runtime)
    .flat()
    .forEach((entries, column) => entries.forEach((entry, k) => (directions[k][column] = entry)))
  return directions
}

const gramTimesPass = definePass('gp-compress-gram-times', (blocks, vectors, count) => {
  const weights = dense.fromRows(vectors)
  const sums = dense.zeros(vectors.length, count)
  blocks((block) => dense.addProduct(sums, dense.product(weights, block, { transposeB: true }), block))
  return dense.toRows(sums)
})

const gramPass = definePass('gp-compress-gram', (blocks, _, count) => {
  const sums = dense.zeros(count, count)
  blocks((block) => dense.addProduct(sums, block, block, { transposeA: true, lower: true }))
  return dense.toRows(sums)
})

const squaresPass = definePass('gp-compress-squares', (blocks, _, count) => {
  const sums = new Float64Array(count)
  blocks(({ data, rows, stride }) => {
    for (let k = 0; k < rows; k++) for (let i = 0, at = k * stride; i < count; i++, at++) sums[i] += data[at] * data[at]
  })
  return [sums]
})

/** X X' */
export interface Gram {
  diagonal: Float64Array
  times(vectors: Vectors, runtime: Runtime): Vectors
}

/** With few rows and many columns, forming X X' once is cheaper than passing over X for each product. */
export const formsGram = (rows: number, width: number): boolean => rows <= 1200 && width > rows / 2

export function gramOf(x: Encoded, runtime: Runtime): Gram {
  if (!formsGram(x.count, widthOf(x.encoding))) {
    return {
      diagonal: total(squaresPass(x, [], runtime, 1))[0],
      times: (vectors, later) => total(gramTimesPass(x, sharedCopy(vectors), later)),
    }
  }
  const gram = total(gramPass(x, [], runtime, x.count))
  for (let i = 0; i < x.count; i++) for (let j = 0; j < i; j++) gram[j][i] = gram[i][j]
  return {
    diagonal: Float64Array.from(gram, (row, i) => row[i]),
    times: (vectors, later) =>
      scoped(() => dense.toRows(dense.product(dense.fromRows(vectors), dense.fromRows(gram), { runtime: later }))),
  }
}
