/** A column is aliased if the others leave less than this share of its sum of squares. */
export const SINGULAR_PIVOT = 1e-10

let pivotRow = new Float64Array(64)

/** Sweeps on index j, reading and writing the lower triangle alone. */
function sweep(matrix: Float64Array, size: number, j: number): void {
  const v = pivotRow
  for (let a = 0; a < size; a++) v[a] = a < j ? matrix[j * size + a] : matrix[a * size + j]
  const inverse = 1 / v[j]
  for (let a = 0; a < size; a++) {
    const factor = v[a] * inverse
    const row = a * size
    for (let b = 0; b <= a; b++) matrix[row + b] -= factor * v[b]
  }
  for (let a = 0; a < size; a++) matrix[a < j ? j * size + a : a * size + j] = v[a] * inverse
  matrix[j * size + j] = -inverse
}

/**
 * Sweeps a symmetric `size` × `size` matrix on its first `count` columns in order (Goodnight 1979), and returns those
 * that the earlier ones already span. The swept columns' block then holds −(X'X)⁻¹, their cross-block the regression
 * coefficients of the others, and the rest the residual cross-products. The first `leaving` columns were swept before,
 * and are taken back out.
 */
export function sweepIndependent(matrix: Float64Array, size: number, count = size, leaving = 0): number[] {
  if (pivotRow.length < size) pivotRow = new Float64Array(size)
  const spanned: number[] = []
  for (let j = 0; j < count; j++) {
    if (j < leaving || matrix[j * size + j] > SINGULAR_PIVOT) sweep(matrix, size, j)
    else spanned.push(j)
  }
  for (let a = 0; a < size; a++) for (let b = 0; b < a; b++) matrix[b * size + a] = matrix[a * size + b]
  return spanned
}
