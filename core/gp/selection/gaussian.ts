import * as dense from '../../numeric/dense'
import { scoped } from '../../numeric/dense'

// The few small, dense matrices with which the samplers learn the posterior's shape. Each is an array of rows.

export type Square = Float64Array[]

export const squareOf = (size: number, cell: (i: number, j: number) => number): Square =>
  Array.from({ length: size }, (_, i) => new Float64Array(size).map((_, j) => cell(i, j)))

/** The lower-triangular L with L L' = `matrix`, if that is positive definite. */
export const rootOf = (matrix: Square): Square | undefined =>
  scoped(() => {
    const l = dense.fromRows(matrix)
    return dense.cholesky(l) ? dense.toRows(l).map((row, i) => row.fill(0, i + 1)) : undefined
  })

export const inverseOf = (matrix: Square): Square | undefined =>
  scoped(() => {
    const l = dense.fromRows(matrix)
    if (!dense.cholesky(l)) return undefined
    const lower = dense.toRows(dense.inverse(l))
    return squareOf(matrix.length, (i, j) => lower[Math.max(i, j)][Math.min(i, j)])
  })

export const times = (matrix: Square, vector: Float64Array): Float64Array =>
  Float64Array.from(matrix, (row) => dense.dot(row, vector))

export function momentsOf(points: Float64Array[]): { mean: Float64Array; covariance: Square } {
  const average = (of: (point: Float64Array) => number): number =>
    points.reduce((sum, point) => sum + of(point), 0) / points.length
  const mean = points[0].map((_, i) => average((point) => point[i]))
  return { mean, covariance: squareOf(mean.length, (i, j) => average((x) => (x[i] - mean[i]) * (x[j] - mean[j]))) }
}
