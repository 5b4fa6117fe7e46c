import type { Runtime } from '../../runtime'
import { addToDiagonal, block, located, zeros, type Matrix } from './matrix'
import { runRows, SCRATCH, workspace } from './workspace'

/** The most rows that the kernel factors at once. */
const BLOCK = 256
/** Solving for this many rows one by one is quicker than packing the triangle. */
const FEW_ROWS = 3

export interface ProductOptions {
  transposeA?: boolean
  transposeB?: boolean
  scale?: number
  /** For a symmetric result: only its lower triangle is wanted, and the rest is left unspecified. */
  lower?: boolean
  /** Lets a large product use several threads. */
  runtime?: Runtime
}

/** Adds `scale` · A B to C. */
export function addProduct(c: Matrix, a: Matrix, b: Matrix, options: ProductOptions = {}): Matrix {
  const { transposeA = false, transposeB = false, scale = 1, lower = false, runtime } = options
  const { rows, columns } = c
  const depth = transposeA ? a.rows : a.columns
  const left = transposeA ? [8, 8 * a.stride] : [8 * a.stride, 8]
  const right = transposeB ? [8 * b.stride, 8] : [8, 8 * b.stride]
  if (rows === 1 && !(transposeA && transposeB)) {
    const { addRowDots, addRowProduct } = workspace().kernels
    const [to, from] = [c.data.byteOffset, a.data.byteOffset]
    if (transposeB) addRowDots(to, from, ...located(b), columns, depth, scale)
    else addRowProduct(to, from, left[1], ...located(b), columns, depth, scale)
    return c
  }
  runRows(
    'addProducts',
    [...located(c), a.data.byteOffset, ...left, b.data.byteOffset, ...right, columns, depth, scale, lower, false],
    { rows, flops: (lower ? 1 : 2) * rows * columns * depth, rowsFor: lower ? Math.sqrt : undefined },
    runtime,
  )
  return c
}

/** `scale` · A B, as a new matrix. */
export function product(a: Matrix, b: Matrix, options: ProductOptions = {}): Matrix {
  const c = zeros(options.transposeA ? a.columns : a.rows, options.transposeB ? b.rows : b.columns)
  return addProduct(c, a, b, options)
}

/** Replaces each row x of B by L⁻¹x, for a lower-triangular L. */
export function solveRows(l: Matrix, b: Matrix, runtime?: Runtime): Matrix {
  if (b.rows <= FEW_ROWS) {
    for (let i = 0; i < b.rows; i++)
      workspace().kernels.solveOneRow(b.data.byteOffset + 8 * i * b.stride, ...located(l), l.rows)
    return b
  }
  const work = { rows: b.rows, flops: b.rows * l.rows ** 2 }
  runRows('solveForward', [...located(b), ...located(l), l.rows, false], work, runtime)
  return b
}

/** Replaces each row x of B by L'⁻¹x. Meant for a few rows: for many, multiply by `inverseFactor`. */
export function solveRowsTransposed(l: Matrix, b: Matrix): Matrix {
  workspace().kernels.solveBackward(...located(b), b.rows, ...located(l), l.rows)
  return b
}

/**
 * Replaces the lower triangle of A by L, where A = L L', and says whether A was positive definite. What lies above the
 * diagonal is ignored, and left unspecified.
 */
export function cholesky(a: Matrix, runtime?: Runtime): boolean {
  for (let done = 0; done < a.rows; done += BLOCK) {
    const width = Math.min(BLOCK, a.rows - done)
    const [next, rest] = [done + width, a.rows - done - width]
    const corner = block(a, done, done, width, width)
    if (!workspace().kernels.factorBlock(SCRATCH, ...located(corner), width)) return false
    if (rest === 0) break
    const panel = solveRows(corner, block(a, next, done, rest, width), runtime)
    addProduct(block(a, next, next, rest, rest), panel, panel, { transposeB: true, scale: -1, lower: true, runtime })
  }
  return true
}

/** log |L L'| */
export function logDeterminant({ data, rows, stride }: Matrix): number {
  let sum = 0
  for (let i = 0; i < rows; i++) sum += Math.log(data[i * stride + i])
  return 2 * sum
}

/** The upper-triangular U = L'⁻¹, so that (L L')⁻¹ = U U'. */
export function inverseFactor(l: Matrix, runtime?: Runtime): Matrix {
  const { rows } = l
  const u = zeros(rows, rows)
  addToDiagonal(u, 1)
  const work = { rows, flops: rows ** 3 / 3, rowsFor: (share: number) => 1 - Math.cbrt(1 - share) }
  runRows('solveForward', [...located(u), ...located(l), rows, true], work, runtime)
  return u
}

/** The lower triangle of (L L')⁻¹. */
export function inverse(l: Matrix, runtime?: Runtime): Matrix {
  const { rows } = l
  const result = zeros(rows, rows)
  const u = [...located(inverseFactor(l, runtime)), 8]
  // Row i costs i (n − i), whose running total is a cubic with this inverse.
  const rowsFor = (share: number): number => 0.5 - Math.sin(Math.asin(1 - 2 * share) / 3)
  const work = { rows, flops: rows ** 3 / 3, rowsFor }
  runRows('addProducts', [...located(result), ...u, ...u, rows, rows, 1, true, true], work, runtime)
  return result
}
