import { createRandom, permutation } from '../numeric/random'

/** Positions in a sample, in ascending order. */
export interface Fold {
  train: Int32Array
  test: Int32Array
}

/** Splits `rows` rows at random into folds of nearly equal size, and makes each when it is asked for. */
export function splitIntoFolds(rows: number, folds: number, seed: number): { count: number; at(index: number): Fold } {
  const count = Math.min(folds, rows)
  const foldOf = permutation(rows, createRandom(seed)).map((place) => place % count)
  function at(index: number): Fold {
    const test = new Int32Array(Math.ceil((rows - index) / count))
    const train = new Int32Array(rows - test.length)
    for (let i = 0, held = 0; i < rows; i++) {
      if (foldOf[i] === index) test[held++] = i
      else train[i - held] = i
    }
    return { train, test }
  }
  return { count, at }
}
