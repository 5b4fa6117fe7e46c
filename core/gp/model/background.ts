import { sumOf } from '../../numeric/arrays'
import { row, scoped } from '../../numeric/dense'
import { cloudAt, covariance, type Hyperparameters } from './hyperparameters'
import { ownPlaces, shuffledRows, type Problem } from './problem'

const CANDIDATES = 600

/**
 * A few rows over which the process has nearly the same mean as over all. Each is the row that those so far represent
 * least (kernel herding: Chen, Welling and Smola 2010), which leaves far less error than a random sample does.
 */
export function representativeRows(problem: Problem, at: Hyperparameters, count: number): Int32Array {
  const candidates = shuffledRows(problem, 0).subarray(0, CANDIDATES)
  if (candidates.length <= count) return candidates
  return scoped(() => {
    const cloud = cloudAt(problem, at, ownPlaces(problem), candidates)
    const correlations = covariance(problem, 1, cloud, cloud)
    const means = Float64Array.from(candidates, (_, i) => sumOf(row(correlations, i)) / candidates.length)
    const lacking = means.slice()
    return new Int32Array(count).map(() => {
      const next = lacking.reduce((best, value, i) => (value > lacking[best] ? i : best), 0)
      row(correlations, next).forEach((correlation, i) => (lacking[i] += means[i] - correlation))
      return candidates[next]
    })
  })
}
