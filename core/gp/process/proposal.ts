import gammaln from '@stdlib/math-base-special-gammaln'
import * as dense from '../../numeric/dense'
import { dot, scoped } from '../../numeric/dense'
import type { Random } from '../../numeric/random'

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
  let chiSquared = 0
  for (let k = 0; k < df; k++) chiSquared += random.normal() ** 2
  const x = centre.slice()
  scales.forEach(([below, above], k) => {
    const side = random.uniform() * (below + above) < below ? -below : above
    const z = side * Math.abs(random.normal()) * Math.sqrt(df / chiSquared)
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
