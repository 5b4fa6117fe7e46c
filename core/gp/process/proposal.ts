import gammaln from '@stdlib/math-base-special-gammaln'
import { clamp } from '../../numeric/arrays'
import * as dense from '../../numeric/dense'
import { dot, scoped } from '../../numeric/dense'
import { chiSquared, type Random } from '../../numeric/random'

/**
 * A split t distribution (Geweke 1989): x = centre + Σ zₖ directionₖ, where z is multivariate t, and each side of each
 * direction has its own scale.
 */
export interface Proposal {
  centre: Float64Array
  directions: Float64Array[]
  /** zₖ = dualₖ · (x − centre) */
  duals: Float64Array[]
  logVolume: number
  scales: [below: number, above: number][]
}

/** The mean of the size of a standard normal variable. */
const HALF_NORMAL = Math.sqrt(2 / Math.PI)

/** Tails heavy enough to cover the posterior's, but lighter in many dimensions, where heavy ones waste most draws. */
const degreesOfFreedom = (dimensions: number): number => 4 + dimensions

/**
 * The proposal whose precision is `precision`. Coordinates are taken from the least certain to the most, and the first
 * of all goes last. The direction of an input that hardly matters then moves it alone, and its lopsided posterior falls
 * on one axis.
 */
export function proposalFrom(centre: Float64Array, precision: Float64Array[]): Proposal {
  const order = [...centre.keys()]
    .slice(1)
    .sort((a, b) => precision[a][a] - precision[b][b])
    .concat(0)
  const position = centre.map((_, k) => order.indexOf(k))
  return scoped(() => {
    const l = dense.fromRows(order.map((a) => order.map((b) => precision[a][b] * (a === b ? 1 + 1e-9 : 1))))
    if (!dense.cholesky(l)) throw new Error('The curvature at the peak is not finite')
    const u = dense.inverseFactor(l)
    return {
      centre,
      directions: order.map((_, k) => position.map((i) => u.data[i * u.stride + k])),
      duals: order.map((_, k) => position.map((i) => (i >= k ? l.data[i * l.stride + k] : 0))),
      logVolume: -dense.logDeterminant(l) / 2,
      scales: order.map(() => [1, 1]),
    }
  })
}

/** The proposal with the given covariance, to within its tails. */
export function proposalCovering(centre: Float64Array, covariance: Float64Array[]): Proposal {
  const precision = covarianceOf(proposalFrom(centre, covariance))
  return proposalFrom(centre, precision)
}

/**
 * Fitted to correlated draws, which are too few for a whole covariance matrix. So the other coordinates are independent
 * given the first, and each is split at its own peak.
 */
export function proposalFitting(draws: Float64Array[]): Proposal {
  const meanOf = (value: (x: Float64Array) => number): number =>
    draws.reduce((sum, x) => sum + value(x), 0) / draws.length
  const means = draws[0].map((_, k) => meanOf((x) => x[k]))
  const withFirst = means.map((mean, k) => meanOf((x) => (x[k] - mean) * (x[0] - means[0])))
  const slopes = withFirst.map((covariance, k) => (k === 0 ? 0 : covariance / (withFirst[0] || 1)))
  const sides = Array.from(means, (mean, k) => {
    const own = (x: Float64Array): number => x[k] - mean - slopes[k] * (x[0] - means[0])
    const variance = meanOf((x) => own(x) ** 2) + 1e-6
    // A split normal's skewness is close to its gap between scales over its SD, times √(2/π).
    const gap = Math.sqrt(variance) * clamp(meanOf((x) => own(x) ** 3) / variance ** 1.5 / HALF_NORMAL, -1, 1)
    const middle = Math.sqrt(variance - (0.75 - HALF_NORMAL ** 2) * gap ** 2)
    return { shift: -HALF_NORMAL * gap, scales: [middle - gap / 2, middle + gap / 2] as [number, number] }
  })
  const unit = (k: number): Float64Array => means.map((_, i) => (i === k ? 1 : 0))
  return {
    centre: means.map((mean, k) => mean + sides[k].shift + slopes[k] * sides[0].shift),
    directions: sides.map((_, k) => (k === 0 ? slopes.with(0, 1) : unit(k))),
    duals: sides.map((_, k) => (k === 0 ? unit(0) : unit(k).with(0, -slopes[k]))),
    logVolume: 0,
    scales: sides.map(({ scales }) => scales),
  }
}

/** Without the split, and as if the tails were normal. */
export const covarianceOf = ({ centre, directions }: Proposal): Float64Array[] =>
  scoped(() => {
    const stacked = dense.fromRows(directions, centre.length)
    return dense.toRows(dense.product(stacked, stacked, { transposeA: true }))
  })

/** The log of the volume, in x, that stands for a unit of volume in z. */
export const logSpread = ({ logVolume, scales }: Proposal): number =>
  scales.reduce((sum, [below, above]) => sum + Math.log((below + above) / 2), logVolume)

export function drawFrom({ centre, directions, scales }: Proposal, random: Random): Float64Array {
  const df = degreesOfFreedom(centre.length)
  const squares = chiSquared(df, random)
  const x = centre.slice()
  scales.forEach(([below, above], k) => {
    const side = random.uniform() * (below + above) < below ? -below : above
    const z = side * Math.abs(random.normal()) * Math.sqrt(df / squares)
    for (let i = 0; i < x.length; i++) x[i] += z * directions[k][i]
  })
  return x
}

export function logDensityOf(proposal: Proposal): (x: Float64Array) => number {
  const { centre, duals, scales } = proposal
  const d = centre.length
  const df = degreesOfFreedom(d)
  const constant = gammaln((df + d) / 2) - gammaln(df / 2) - (d / 2) * Math.log(df * Math.PI) - logSpread(proposal)
  const offsets = duals.map((dual) => dot(dual, centre))
  return (x) => {
    let squares = 0
    for (let k = 0; k < d; k++) {
      const z = dot(duals[k], x) - offsets[k]
      squares += (z / scales[k][z < 0 ? 0 : 1]) ** 2
    }
    return constant - ((df + d) / 2) * Math.log1p(squares / df)
  }
}
