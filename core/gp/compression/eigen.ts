const MAX_SWEEPS = 40

function rotate(a: Float64Array, b: Float64Array, cos: number, sin: number): void {
  for (let k = 0; k < a.length; k++) {
    const first = a[k]
    a[k] = cos * first - sin * b[k]
    b[k] = sin * first + cos * b[k]
  }
}

/** The eigenpairs of a small symmetric matrix, largest first, by Jacobi's rotations. */
export function eigenpairs(symmetric: Float64Array[]): { value: number; vector: Float64Array }[] {
  const a = symmetric.map((row) => row.slice())
  const vectors = a.map((row, i) => row.map((_, j) => (i === j ? 1 : 0)))
  const negligible = 1e-15 * a.reduce((most, row, i) => Math.max(most, Math.abs(row[i])), 0)
  for (let sweep = 0, moved = true; moved && sweep < MAX_SWEEPS; sweep++) {
    moved = false
    for (let i = 1; i < a.length; i++) {
      for (let j = 0; j < i; j++) {
        const [upper, lower, off] = [a[j][j], a[i][i], a[i][j]]
        if (!(Math.abs(off) > negligible)) continue
        moved = true
        const gap = (lower - upper) / (2 * off)
        const tan = (gap < 0 ? -1 : 1) / (Math.abs(gap) + Math.sqrt(1 + gap * gap))
        const cos = 1 / Math.sqrt(1 + tan * tan)
        rotate(a[j], a[i], cos, cos * tan)
        rotate(vectors[j], vectors[i], cos, cos * tan)
        a[j][j] = upper - tan * off
        a[i][i] = lower + tan * off
        a[i][j] = a[j][i] = 0
        for (let k = 0; k < a.length; k++) {
          a[k][j] = a[j][k]
          a[k][i] = a[i][k]
        }
      }
    }
  }
  return vectors.map((vector, i) => ({ value: a[i][i], vector })).sort((x, y) => y.value - x.value)
}
