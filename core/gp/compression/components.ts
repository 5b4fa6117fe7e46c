import { clamp } from '../../numeric/arrays'
import * as dense from '../../numeric/dense'
import type { Runtime } from '../../runtime'
import { orthonormalise } from '../model/trend'
import { eigenpairs } from './eigen'
import { formsGram, sharedCopy, type Gram, type Vectors } from './products'
import { partOf } from './stages'

// Randomised principal components, by subspace iteration on X X' (Halko, Martinsson and Tropp 2011, algorithm 4.4).

/** Directions carried beyond those wanted, which make the wanted ones converge faster. */
export const OVERSAMPLING = 10
/** A component with less than this share of the variance is rounding. */
const NEGLIGIBLE = 1e-11
const PASSES = { least: 2, most: 8, flops: 3e9 }

/** The principal components of some rows of X. */
export interface Components {
  /** The coordinates of every row, including those that had no part in the components. */
  scores: Vectors
  /** X' times each is a component's direction, of length 1. */
  rowWeights: Vectors
  /** The variance along each, among the rows that they were found from. */
  variances: number[]
  /** What `withoutOwnNoise` multiplies each one's scores by. */
  shrinkage: number[]
}

/** As many passes as come cheaply. The largest tables get two, which settle any component that stands clear of the noise. */
export function passesFor(rows: number, width: number, vectors: number): number {
  const orthonormalising = 60 * rows * vectors ** 2
  const flops = 2 * rows * vectors * (formsGram(rows, width) ? rows : 2 * width) + orthonormalising
  return clamp(Math.floor(PASSES.flops / flops), PASSES.least, PASSES.most)
}

/** An orthonormal basis for the vectors on the given rows. It is zero elsewhere, and begins with the constant. */
function basisOn(rows: Int32Array, vectors: Vectors, count: number, runtime: Runtime): Vectors {
  const basis: Vectors = [new Float64Array(rows.length).fill(1 / Math.sqrt(rows.length))]
  for (const vector of vectors) {
    runtime.progress('Finding the principal components')
    const part = new Float64Array(rows.length)
    for (let i = 0; i < rows.length; i++) part[i] = vector[rows[i]]
    const lengths = orthonormalise(part, basis)
    // A vector that mostly cancelled needs a second round, and one that cancels again lay in the basis all along.
    const cancelled = !(lengths.at(-1)! > 1e-4 * Math.hypot(...lengths))
    if (!cancelled || orthonormalise(part, basis).at(-1)! > 0.5) basis.push(part)
  }
  return basis.map((part) => {
    const whole = new Float64Array(count)
    for (let i = 0; i < rows.length; i++) whole[rows[i]] = part[i]
    return whole
  })
}

/** The best components within the span of `basis`, given X X' times it. Leaving out the constant centres X on the rows. */
function extract(
  [constant, ...basis]: Vectors,
  [ofConstant, ...image]: Vectors,
  rows: number,
  squares: number,
): Components {
  return dense.scoped(() => {
    const [q, y] = [basis, image].map((vectors) => dense.fromRows(vectors, constant.length))
    const pairs = eigenpairs(dense.toRows(dense.product(q, y, { transposeB: true })))
    const kept = pairs.filter(({ value }) => value > NEGLIGIBLE * squares)
    const rotation = dense.fromRows(
      kept.map(({ value, vector }) => vector.map((entry) => entry / Math.sqrt(value))),
      basis.length,
    )
    const variances = kept.map(({ value }) => value / (rows - 1))
    let rest = (squares - dense.dot(constant, ofConstant)) / (rows - 1)
    return {
      scores: dense.toRows(dense.product(rotation, y)),
      rowWeights: dense.toRows(dense.product(rotation, q)),
      variances,
      shrinkage: variances.map((variance, k) => {
        const noise = Math.max((rest -= variance), 0) / Math.max(rows - 2 - k, 1)
        return Math.max(1 - noise / variance, 0.01)
      }),
    }
  })
}

export interface Search {
  gram: Gram
  /** Coordinates of the rows along any directions, such as random ones. */
  start: Vectors
  passes: number
}

/** The components of each set of rows. All the sets share each pass over the table. */
export function findComponents({ gram, start, passes }: Search, rowSets: Int32Array[], runtime: Runtime): Components[] {
  let bases: Vectors[] = []
  let images: Vectors[] = []
  for (let pass = 0; pass < passes; pass++) {
    const part = partOf(runtime, 'Finding the principal components', pass / passes, (pass + 1) / passes)
    bases = rowSets.map((rows, set) =>
      basisOn(rows, pass === 0 ? start : images[set].slice(1), gram.diagonal.length, part),
    )
    const stacked = gram.times(bases.flat(), part)
    images = bases.map((basis) => stacked.splice(0, basis.length))
  }
  const squaresOf = (rows: Int32Array): number => rows.reduce((sum, i) => sum + gram.diagonal[i], 0)
  return rowSets.map((rows, set) => extract(bases[set], images[set], rows.length, squaresOf(rows)))
}

/**
 * With more columns than rows, a component leans towards the noise of the very rows that it was found from, so their
 * scores are larger than a new row's would be. This takes that part out (Yata and Aoshima 2012).
 */
export function withoutOwnNoise({ scores, shrinkage }: Components, rows: Int32Array): Vectors {
  if (scores.length === 0) return []
  const adjusted = sharedCopy(scores)
  adjusted.forEach((score, k) => {
    const mean = rows.reduce((sum, i) => sum + score[i], 0) / rows.length
    for (const i of rows) score[i] = mean + shrinkage[k] * (score[i] - mean)
  })
  return adjusted
}
