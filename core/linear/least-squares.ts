import type { Sample } from '../analysis/sample'
import { clamp } from '../numeric/arrays'
import { sweepIndependent } from '../numeric/sweep'
import { gramBlock } from './design/gram'
import { SMALLEST_R } from './evidence/table'
import { openGram, type Reduction } from './reduction'

/** On the reduced scale. */
export interface LeastSquares {
  columns: number[]
  coefficients: Float64Array
  /** −(X'X)⁻¹, in the top left of a matrix with one more row and column. */
  swept: Float64Array
  /** 1 − R² */
  r: number
  /** Columns that the others span. They are left out of the fit, with a coefficient of 0. */
  aliased: number[]
}

export type Solver = (columns: number[]) => LeastSquares

export function createSolver(sample: Sample, reduction: Reduction): Solver {
  const gram = openGram(sample, reduction)
  const { anchor, xy, yy } = reduction.anchored
  const anchors = [...anchor.keys()].filter((j) => anchor[j] !== 0)

  return function solve(columns): LeastSquares {
    const k = columns.length
    const size = k + 1
    const swept = gramBlock(gram, columns, size)
    // The anchored columns that this model lacks go back into the response.
    const absent = anchors.filter((j) => !columns.includes(j))
    function product(a: number): number {
      let sum = xy[a]
      for (const j of absent) sum += gram.entry(a, j) * anchor[j]
      return sum
    }
    for (let a = 0; a < k; a++) swept[a * size + k] = swept[k * size + a] = product(columns[a])
    swept[k * size + k] = absent.reduce((sum, j) => sum + anchor[j] * (xy[j] + product(j)), yy)

    const spanned = sweepIndependent(swept, size, k)
    if (spanned.length > 0) {
      const kept = columns.filter((_, at) => !spanned.includes(at))
      return { ...solve(kept), aliased: spanned.map((at) => columns[at]) }
    }
    const coefficients = new Float64Array(k)
    for (let a = 0; a < k; a++) coefficients[a] = anchor[columns[a]] + swept[k * size + a]
    const r = k === 0 ? 1 : clamp(swept[k * size + k], SMALLEST_R, 1)
    return { columns, coefficients, swept, r, aliased: [] }
  }
}
