import { createRandom, permutation } from '../numeric/random'

/** Positions in a sample, in ascending order. */
export interface Fold {
  train: Int32Array
  test: Int32Array
}

/** Splits `rows` rows at random into folds of nearly equal size, and makes each when it is asked for. */
export function splitIntoFolds(rows: number, folds: number, seed: number): { count: number; at(index: number): Fold } {
  const count = Math.min(folds, rows)
  const shuffled = permutation(rows, createRandom(seed))
  const positions = shuffled.map((_, i) => i)
  return {
    count,
    at: (index) => ({
      train: positions.filter((i) => shuffled[i] % count !== index),
      test: positions.filter((i) => shuffled[i] % count === index),
    }),
  }
}
