import { sumOf } from '../../../numeric/arrays'
import { dot } from '../../../numeric/dense'
import { inverseOf, momentsOf, rootOf, squareOf, type Square } from '../gaussian'
import { FIRST_INPUT, LOG_G, LOG_TAU, type Position } from './target'

/** The square root of the posterior's covariance: dense for the `linked` coordinates and diagonal for the others. */
export interface Metric {
  scales: Float64Array
  /** log g, log τ and the inputs that are clear of zero, which slide along one ridge. Those inputs keep u > 0. */
  linked: number[]
  root: Square
}

export type Sighting = Pick<Position, 'x' | 'gradient'>

/** An input is linked if |u| is this many SDs from zero. */
const CLEAR = 3
const MAX_LINKED = 40
const DRAWS_PER_LINKED = 4

export const diagonalMetric = (scales: Float64Array): Metric => ({ scales, linked: [], root: [] })

/** The root, or its transpose, times `vector`. */
export function applyRoot({ scales, linked, root }: Metric, vector: Float64Array, transposed = false): Float64Array {
  const result = vector.map((value, k) => value * scales[k])
  linked.forEach((k, i) => {
    result[k] = linked.reduce((sum, m, j) => sum + (transposed ? root[j][i] : root[i][j]) * vector[m], 0)
  })
  return result
}

/** The posterior is the same at −u as at u, so this changes nothing but the labels. */
export const folded = (x: Float64Array): Float64Array =>
  x.map((value, k) => (k < FIRST_INPUT ? value : Math.abs(value)))

const foldedSighting = ({ x, gradient }: Sighting): Sighting => ({
  x: folded(x),
  gradient: gradient.map((slope, k) => (k >= FIRST_INPUT && x[k] < 0 ? -slope : slope)),
})

const average = (a: Square, b: Square): Square => squareOf(a.length, (i, j) => (a[i][j] + b[i][j]) / 2)

/** The geometric mean of A and B⁻¹, as the limit of their arithmetic and harmonic means. */
function geometricMean(a: Square, b: Square): Square | undefined {
  for (let step = 0; step < 14; step++) {
    const [aInverse, bInverse] = [inverseOf(a), inverseOf(b)]
    if (!aInverse || !bInverse) return undefined
    ;[a, b] = [average(a, bInverse), average(b, aInverse)]
  }
  return a
}

/**
 * The covariance is estimated both by the draws' own and by the inverse of their gradients'. For a normal posterior the
 * geometric mean of the two is exact however poorly the draws cover it, so a short warm-up is enough.
 */
export function learnMetric(sightings: Sighting[], previous: Metric): Metric {
  const count = sightings.length
  const positive = sightings.map(foldedSighting)
  const series = (of: keyof Sighting, k: number): Float64Array =>
    Float64Array.from(positive, (sighting) => sighting[of][k])
  const summaries = Array.from(previous.scales, (_, k) => {
    const [values, slopes] = [series('x', k), series('gradient', k)]
    const mean = sumOf(values) / count
    const variance = Math.max(dot(values, values) / count - mean ** 2, 0)
    const clearance = k < FIRST_INPUT ? Infinity : mean / Math.sqrt(variance)
    // An input that is not clear of zero is spread about zero.
    const spread = clearance > CLEAR ? variance : variance + mean ** 2
    const scale = ((spread * count) / dot(slopes, slopes)) ** 0.25
    return { k, clearance, scale: scale > 0 && scale < Infinity ? scale : previous.scales[k] }
  })
  const scales = Float64Array.from(summaries, ({ scale }) => scale)
  const clear = summaries.slice(FIRST_INPUT).filter(({ clearance }) => clearance > CLEAR)
  clear.sort((a, b) => b.clearance - a.clearance)
  const linked = [LOG_G, LOG_TAU, ...clear.slice(0, Math.min(MAX_LINKED, count / DRAWS_PER_LINKED)).map(({ k }) => k)]
  const [ofDraws, ofGradients] = (['x', 'gradient'] as const).map((of) => {
    const { covariance } = momentsOf(positive.map((sighting) => Float64Array.from(linked, (k) => sighting[of][k])))
    return squareOf(linked.length, (i, j) => covariance[i][j] * (i === j ? 1 + 0.1 / count : 1))
  })
  const covariance = geometricMean(ofDraws, ofGradients)
  const root = covariance && rootOf(covariance)
  return root ? { scales, linked, root } : diagonalMetric(scales)
}
