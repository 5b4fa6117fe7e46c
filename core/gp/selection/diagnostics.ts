import { meanOf } from '../../numeric/arrays'
import { normalQuantile } from '../../numeric/normal'

// Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021). Each function takes one series for each chain, all of one length.

export interface Convergence {
  /** Split R-hat of the normal scores. */
  rHat: number
  /** The bulk effective sample size. */
  effectiveSize: number
}

const halves = (chains: Float64Array[]): Float64Array[] =>
  chains.flatMap((chain) => [chain.subarray(0, chain.length >> 1), chain.subarray(chain.length - (chain.length >> 1))])

/** Tied values share their mean rank. */
function normalScores(chains: Float64Array[]): Float64Array[] {
  const sorted = Float64Array.from(chains.flatMap((chain) => [...chain])).sort()
  const scores = new Map<number, number>()
  for (let first = 0, end = 1; first < sorted.length; first = end++) {
    while (sorted[end] === sorted[first]) end++
    const rank = (first + 1 + end) / 2
    scores.set(sorted[first], normalQuantile((rank - 3 / 8) / (sorted.length + 1 / 4)))
  }
  return chains.map((chain) => chain.map((value) => scores.get(value)!))
}

/** Both figures are NaN for a quantity that never changes. */
function compare(chains: Float64Array[]): Convergence & { variance: number } {
  const n = chains[0].length
  if (chains.every((chain) => chain.every((value) => value === chains[0][0]))) {
    return { rHat: NaN, effectiveSize: NaN, variance: 0 }
  }
  const means = Float64Array.from(chains, meanOf)
  const centred = chains.map((chain, c) => chain.map((value) => value - means[c]))
  function autocovariance(lag: number): number {
    let sum = 0
    for (const chain of centred) for (let i = lag; i < n; i++) sum += chain[i] * chain[i - lag]
    return sum / (n * chains.length)
  }
  const within = (autocovariance(0) * n) / (n - 1)
  const overall = meanOf(means)
  const between = means.reduce((sum, mean) => sum + (mean - overall) ** 2, 0) / (chains.length - 1)
  const variance = (within * (n - 1)) / n + between
  const correlation = (lag: number): number => (lag === 0 ? 1 : 1 - (within - autocovariance(lag)) / variance)
  // Geyer's initial monotone sequence: sums of neighbouring correlations are positive and fall.
  let time = -1
  for (let lag = 0, pair = Infinity; lag + 1 < n; lag += 2) {
    pair = Math.min(pair, correlation(lag) + correlation(lag + 1))
    if (!(pair > 0)) break
    time += 2 * pair
  }
  return { rHat: Math.sqrt(variance / within), effectiveSize: (n * chains.length) / Math.max(time, 1), variance }
}

export function convergenceOf(chains: Float64Array[]): Convergence {
  const { rHat, effectiveSize } = compare(halves(normalScores(chains)))
  return { rHat, effectiveSize }
}

/** The Monte Carlo standard error of the mean. It counts the gaps between chains too. */
export function errorOfMean(chains: Float64Array[]): number {
  const { variance, effectiveSize } = compare(halves(chains))
  return variance > 0 ? Math.sqrt(variance / effectiveSize) : 0
}
