import { normalQuantile } from '../numeric/normal'
import { extent } from '../report/thin'
import { targets, type JamesSteinAnalysis } from './analysis'

interface Shrinkage {
  /** The point towards which the estimates move. */
  centre: number
  /** The estimated standard deviation of the true values about it. */
  trueSd: number
  /** The share of the way to the centre that each estimate moves. */
  share: Float64Array
  shrunk: Float64Array
  /** An approximate standard deviation of each true value about its shrunk estimate. */
  sd: Float64Array
}

export interface JamesSteinFit extends Shrinkage {
  errors: Float64Array
}

const MAX_STEPS = 500

/** With true variance A: the weighted centre, its precision, Σ (x − centre)² / (D + A), and minus that sum's slope. */
function misfit(
  x: Float64Array,
  D: Float64Array,
  A: number,
  estimated: number,
): Record<'centre' | 'precision' | 'sum' | 'slope', number> {
  let [precision, offset, sum, slope] = [0, 0, 0, 0]
  for (let i = 0; i < x.length; i++) {
    precision += 1 / (D[i] + A)
    offset += (x[i] - x[0]) / (D[i] + A)
  }
  const centre = estimated ? x[0] + offset / precision : 0
  for (let i = 0; i < x.length; i++) {
    const term = (x[i] - centre) ** 2 / (D[i] + A)
    sum += term
    slope += term / (D[i] + A)
  }
  return { centre, precision, sum, slope }
}

/** The A ≥ 0 at which the misfit equals `df`. Newton's method on its reciprocal is exact at once for equal errors. */
function trueVariance(x: Float64Array, D: Float64Array, estimated: number, df: number): number {
  let A = 0
  for (let step = 0; step < MAX_STEPS; step++) {
    const { sum, slope } = misfit(x, D, A, estimated)
    if (!(sum > df * (1 + 1e-13))) break
    A += ((sum - df) / df) * (sum / slope)
  }
  return A
}

/**
 * The two-level normal model of Efron and Morris (1975): x ~ N(θ, D) and θ ~ N(centre, A). A solves the moment equation
 * of Fay and Herriot (1979) with two degrees of freedom fewer, which for equal errors is exactly the positive-part
 * James-Stein rule. It needs more estimates than those two and the target's own.
 */
export function shrink(
  estimates: Float64Array,
  errors: Float64Array,
  towards: JamesSteinAnalysis['towards'],
): Shrinkage {
  // In units of the largest error, so that no square overflows.
  const [, unit] = extent(errors)
  const x = estimates.map((value) => value / unit)
  const D = errors.map((error) => (error / unit) ** 2)
  const { estimated } = targets[towards]
  const df = x.length - estimated - 2
  const A = trueVariance(x, D, estimated, df)
  const { centre, precision } = misfit(x, D, A, estimated)
  const share = D.map((variance) => variance / (variance + A))

  // Morris (1983), whose share stops short of 1 so that the variance does not vanish when A is estimated as zero.
  const sd = share.map((full, i) => {
    const B = Math.min(full, df / (df + 2))
    const varianceOfB = ((2 / df) * B * B * (x.length / precision)) / (D[i] + A)
    return unit * Math.sqrt(D[i] * (1 - B) + (estimated * B * B) / precision + varianceOfB * (x[i] - centre) ** 2)
  })
  return {
    centre: unit * centre,
    trueSd: unit * Math.sqrt(A),
    share,
    shrunk: estimates.map((value, i) => unit * centre + (1 - share[i]) * (value - unit * centre)),
    sd,
  }
}

export function intervalsOf({ shrunk, sd }: JamesSteinFit, level: number): Record<'lower' | 'upper', Float64Array> {
  const z = normalQuantile((1 + level) / 2)
  return { lower: shrunk.map((value, i) => value - z * sd[i]), upper: shrunk.map((value, i) => value + z * sd[i]) }
}
