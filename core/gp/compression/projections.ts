import { clamp } from '../../numeric/arrays'
import * as dense from '../../numeric/dense'
import { createRandom } from '../../numeric/random'
import { STREAMS } from '../streams'
import { sharedCopy, type Vectors } from './products'

/**
 * The rows of Φ: Gaussian, and then made orthonormal in their order. So the first m rows are themselves such a Φ, and one
 * projection serves every dimension.
 */
export function randomDirections(count: number, width: number, seed: number): Vectors {
  const random = createRandom(seed, STREAMS.projections)
  return dense.scoped(() => {
    const gaussian = dense.zeros(count, width)
    for (let k = 0; k < count; k++) {
      const direction = dense.row(gaussian, k)
      for (let j = 0; j < width; j++) direction[j] = random.normal()
    }
    const l = dense.product(gaussian, gaussian, { transposeB: true, lower: true })
    if (!dense.cholesky(l)) return randomDirections(count, width, seed + 1)
    const orthonormal = dense.product(dense.inverseFactor(l), gaussian, { transposeA: true })
    return sharedCopy(Array.from({ length: count }, (_, k) => dense.row(orthonormal, k)))
  })
}

/**
 * The dimensions to average over, from ⌈2 log p⌉ to `most`. Guhaniyogi and Dunson take every one; each costs the cube of
 * the rows, so longer tables get an even spread of as few as five.
 */
export function dimensionsToAverage(predictors: number, most: number, rows: number): number[] {
  const least = clamp(Math.ceil(2 * Math.log(predictors)), 1, most)
  const count = Math.min(most - least + 1, Math.max(Math.round(100 * (100 / rows) ** 1.5), 5))
  return Array.from({ length: count }, (_, k) =>
    k === count - 1 ? most : least + Math.round((k * (most - least)) / (count - 1)),
  )
}
