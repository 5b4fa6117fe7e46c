/** A column is aliased if the others leave less than this share of its sum of squares. */
export const SINGULAR_PIVOT = 1e-10

/**
 * Sweeps the full symmetric `size` × `size` matrix on index j (Goodnight 1979). With a set of columns swept, their
 * block holds −(X'X)⁻¹, their cross-block the regression coefficients of the others, and the rest the residual
 * cross-products. Sweeping j again takes it back out.
 */
export function sweep(matrix: Float64Array, size: number, j: number): void {
  const pivotRow = j * size
  const pivot = matrix[pivotRow + j]
  for (let a = 0; a < size; a++) {
    if (a === j) continue
    const factor = matrix[pivotRow + a] / pivot
    for (let b = 0; b <= a; b++) {
      if (b !== j) matrix[b * size + a] = matrix[a * size + b] -= factor * matrix[pivotRow + b]
    }
  }
  const scale = 1 / Math.abs(pivot)
  for (let a = 0; a < size; a++) matrix[a * size + j] = matrix[pivotRow + a] *= scale
  matrix[pivotRow + j] = -1 / pivot
}

/** Sweeps the first `count` columns in order, and returns those that the earlier ones already span. */
export function sweepIndependent(matrix: Float64Array, size: number, count = size): number[] {
  const spanned: number[] = []
  for (let j = 0; j < count; j++) {
    if (matrix[j * size + j] > SINGULAR_PIVOT) sweep(matrix, size, j)
    else spanned.push(j)
  }
  return spanned
}
