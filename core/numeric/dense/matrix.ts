import { reserve, workspace } from './workspace'

/** Row-major, in this thread's workspace: cell (i, j) is `data[i * stride + j]`. */
export interface Matrix {
  data: Float64Array
  rows: number
  columns: number
  stride: number
}

/** A matrix whose cells hold anything, for a result that is about to be written whole. Call it inside `scoped`. */
export function unfilled(rows: number, columns: number): Matrix {
  // Kernels work in runs of eight columns. Rows a multiple of 2 kB apart would compete for the same cache lines.
  const padded = Math.ceil(columns / 8) * 8
  const stride = padded % 256 === 0 ? padded + 8 : padded
  const address = reserve(8 * rows * stride)
  return { data: new Float64Array(workspace().buffer, address, rows * stride), rows, columns, stride }
}

/** Call it inside `scoped`. */
export function zeros(rows: number, columns: number): Matrix {
  const matrix = unfilled(rows, columns)
  workspace().kernels.clear(matrix.data.byteOffset, matrix.data.byteLength)
  return matrix
}

export function fromRows(rows: ArrayLike<number>[], columns = rows[0].length): Matrix {
  const matrix = zeros(rows.length, columns)
  rows.forEach((values, i) => matrix.data.set(values, i * matrix.stride))
  return matrix
}

/** A view, not a copy. */
export const row = ({ data, columns, stride }: Matrix, i: number): Float64Array =>
  data.subarray(i * stride, i * stride + columns)

/** Copies that outlive the scope. */
export const toRows = (matrix: Matrix): Float64Array[] =>
  Array.from({ length: matrix.rows }, (_, i) => row(matrix, i).slice())

/** A view, not a copy. */
export function block({ data, stride }: Matrix, top: number, left: number, rows: number, columns: number): Matrix {
  return { data: data.subarray(top * stride + left), rows, columns, stride }
}

export const rowBlock = (matrix: Matrix, top: number, rows: number): Matrix =>
  block(matrix, top, 0, rows, matrix.columns)

export function addToDiagonal({ data, rows, stride }: Matrix, value: number): void {
  for (let i = 0; i < rows; i++) data[i * stride + i] += value
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i]
  return sum
}

/** The sum of squares of each row. */
export function rowSquares({ data, rows, columns, stride }: Matrix): Float64Array {
  const { dotProduct } = workspace().kernels
  return new Float64Array(rows).map((_, i) => {
    const address = data.byteOffset + 8 * i * stride
    return dotProduct(address, address, columns)
  })
}

/** A matrix as the kernels take it. */
export const located = ({ data, stride }: Matrix): [address: number, strideBytes: number] => [
  data.byteOffset,
  8 * stride,
]

/** Copies `source` into `target`, starting at column `left`. */
export function paste(target: Matrix, source: Matrix, left: number): void {
  for (let i = 0; i < source.rows; i++) {
    for (let j = 0; j < source.columns; j++)
      target.data[i * target.stride + left + j] = source.data[i * source.stride + j]
  }
}

/** The cells in a lower triangle of so many rows. */
export const packedLength = (rows: number): number => (rows * (rows + 1)) / 2

/** The lower triangle, row after row. */
export function packLower(
  matrix: Matrix,
  packed: Float64Array = new Float64Array(packedLength(matrix.rows)),
): Float64Array {
  for (let i = 0; i < matrix.rows; i++) packed.set(row(matrix, i).subarray(0, i + 1), packedLength(i))
  return packed
}

export function unpackLower(packed: Float64Array, matrix: Matrix): Matrix {
  for (let i = 0; i < matrix.rows; i++) row(matrix, i).set(packed.subarray(packedLength(i), packedLength(i + 1)))
  return matrix
}
