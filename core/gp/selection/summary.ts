import { sumOf } from '../../numeric/arrays'
import { evenIndexes, pick } from '../../report/thin'
import type { Visit } from './chains'
import { convergenceOf, errorOfMean, type Convergence } from './diagnostics'

/** A probability, as a share of the draws. */
export interface Estimate {
  probability: number
  /** Its Monte Carlo standard error. */
  error: number
  /** The least and the greatest of the chains' own estimates. */
  range: [number, number]
}

export interface InputSet extends Estimate {
  inputs: number[]
}

/** One quantity whose chains are checked. */
export interface Monitor extends Convergence {
  quantity: 'logLikelihood' | 'g' | 'size' | 'globalScale' | 'theta'
  /** Whose θ it is. */
  input?: number
  /** One for each chain, thinned. */
  traces: number[][]
}

const NEVER: Estimate = { probability: 0, error: 0, range: [0, 0] }
export const TRACE_POINTS = 150
const BATCHES = 100
const RANKED_SETS = 100

/** For each key that `keysOf` ever gives, the probability that it does. */
function estimatesOf<Key>(chains: Visit[][], keysOf: (visit: Visit) => Key[], most = Infinity): Map<Key, Estimate> {
  const { length } = chains[0]
  const batches = Math.min(BATCHES, length)
  const batchOf = (i: number): number => Math.floor((i * batches) / length)
  const sizes = new Float64Array(batches)
  for (let i = 0; i < length; i++) sizes[batchOf(i)]++
  const hits = new Map<Key, number[]>()
  chains.forEach((visits, c) =>
    visits.forEach((visit, i) => {
      for (const key of keysOf(visit)) {
        if (!hits.has(key)) hits.set(key, [])
        hits.get(key)!.push(c * length + i)
      }
    }),
  )
  function estimate(places: number[]): Estimate {
    const counts = chains.map(() => new Float64Array(batches))
    for (const place of places) counts[Math.floor(place / length)][batchOf(place % length)]++
    const byChain = counts.map((series) => sumOf(series) / length)
    return {
      probability: places.length / (chains.length * length),
      error: errorOfMean(counts.map((series) => series.map((count, b) => count / sizes[b]))),
      range: [Math.min(...byChain), Math.max(...byChain)],
    }
  }
  const commonest = [...hits].sort(([, a], [, b]) => b.length - a.length).slice(0, most)
  return new Map(commonest.map(([key, places]) => [key, estimate(places)]))
}

/** By input. */
export function inclusionOf(chains: Visit[][], inputs: number): Estimate[] {
  const found = estimatesOf(chains, (visit) => visit.inputs)
  return Array.from({ length: inputs }, (_, j) => found.get(j) ?? NEVER)
}

/** Most probable first. */
export function rankSets(chains: Visit[][]): InputSet[] {
  const found = estimatesOf(chains, (visit) => [JSON.stringify(visit.inputs.toSorted((a, b) => a - b))], RANKED_SETS)
  return [...found].map(([key, estimate]) => ({ inputs: JSON.parse(key) as number[], ...estimate }))
}

/** Checks the whole fit, and the θ of each of `inputs`. A quantity that never changed has nothing to check. */
export function monitorsOf(chains: Visit[][], inputs: number[]): Monitor[] {
  const shown = evenIndexes(chains[0].length, TRACE_POINTS)
  function monitor(quantity: Monitor['quantity'], of: (visit: Visit) => number, input?: number): Monitor {
    const series = chains.map((visits) => Float64Array.from(visits, of))
    return { quantity, input, ...convergenceOf(series), traces: series.map((values) => pick(values, shown)) }
  }
  return [
    // With no input in, it changes with g by rounding alone.
    monitor('logLikelihood', (visit) => Math.round(visit.logLikelihood * 1e3) / 1e3),
    monitor('g', (visit) => visit.g),
    chains[0][0].globalScale === undefined
      ? monitor('size', (visit) => visit.inputs.length)
      : monitor('globalScale', (visit) => visit.globalScale!),
    ...inputs.map((j) => monitor('theta', (visit) => visit.theta[visit.inputs.indexOf(j)] ?? 0, j)),
  ].filter(({ rHat }) => !Number.isNaN(rHat))
}

/** By input, the posterior mean of θ. */
export function meanThetas(chains: Visit[][], inputs: number): Float64Array {
  const sums = new Float64Array(inputs)
  const visits = chains.flat()
  for (const visit of visits) visit.inputs.forEach((j, k) => (sums[j] += visit.theta[k] / visits.length))
  return sums
}

/** Beyond these the chains disagree, or say too little. */
export const TOLERANCE = { rHat: 1.05, effectiveSize: 100, inclusionGap: 0.25 }

export type Verdict = 'agree' | 'thin' | 'disagree'

export function verdictOn(monitors: Monitor[], inclusion: Estimate[] = []): Verdict {
  if (monitors.some(({ rHat }) => rHat > TOLERANCE.rHat)) return 'disagree'
  if (inclusion.some(({ range: [least, most] }) => most - least > TOLERANCE.inclusionGap)) return 'disagree'
  return monitors.some(({ effectiveSize }) => effectiveSize < TOLERANCE.effectiveSize) ? 'thin' : 'agree'
}
