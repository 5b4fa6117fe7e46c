import erfc from '@stdlib/math-base-special-erfc'
import gammaln from '@stdlib/math-base-special-gammaln'
import tCdf from '@stdlib/stats-base-dists-t-cdf'
import { BoundedCache } from '../remember'

/** The standard t distribution, made quick enough to sum over thousands of mixture components. */
export interface Student {
  /** Accurate to about 1e-9, absolutely. */
  cdf(t: number): number
  /** The slope of `cdf`: quick, and accurate to about 1e-6, which is enough to draw. */
  roughDensity(t: number): number
  logDensity(t: number): number
}

const CELLS = 256
/** The table is even in |t| / (|t| + KNEE), which puts half of its cells below KNEE. */
const KNEE = 4
/** Above this the t and normal distributions differ by less than the table's error. */
const NORMAL_DF = 1e9
const MAX_CACHED = 256

function createStudent(df: number): Student {
  const isNormal = df > NORMAL_DF
  const constant = isNormal
    ? -0.5 * Math.log(2 * Math.PI)
    : gammaln((df + 1) / 2) - gammaln(df / 2) - 0.5 * Math.log(df * Math.PI)
  const logDensity = (t: number): number => constant - (isNormal ? t * t : (df + 1) * Math.log1p((t * t) / df)) / 2

  // The lower tail and its slope at each knot, filled when first needed, for cubic Hermite interpolation.
  const tails = new Float64Array(CELLS + 1).fill(NaN)
  const slopes = new Float64Array(CELLS + 1)
  function fill(knot: number): void {
    const position = Math.min(knot / CELLS, 1 - 1e-12)
    const t = (KNEE * position) / (1 - position)
    tails[knot] = isNormal ? erfc(t / Math.SQRT2) / 2 : tCdf(-t, df)
    slopes[knot] = (-Math.exp(logDensity(t)) * (t + KNEE) ** 2) / (KNEE * CELLS)
  }

  function knotBelow(position: number): number {
    const knot = Math.min(Math.floor(position), CELLS - 1)
    if (Number.isNaN(tails[knot])) fill(knot)
    if (Number.isNaN(tails[knot + 1])) fill(knot + 1)
    return knot
  }

  function cdf(t: number): number {
    const position = CELLS - (CELLS * KNEE) / (Math.abs(t) + KNEE)
    const knot = knotBelow(position)
    const x = position - knot
    const rise = tails[knot + 1] - tails[knot]
    const bend = (1 - x) * (slopes[knot] - rise) + x * (rise - slopes[knot + 1])
    const tail = Math.max(tails[knot] + x * (rise + (1 - x) * bend), 0)
    return t < 0 ? tail : 1 - tail
  }

  function roughDensity(t: number): number {
    const nearness = 1 / (Math.abs(t) + KNEE)
    const position = CELLS - CELLS * KNEE * nearness
    const knot = knotBelow(position)
    const x = position - knot
    const rise = tails[knot + 1] - tails[knot]
    const slope = rise + (1 - x) * (1 - 3 * x) * (slopes[knot] - rise) + x * (2 - 3 * x) * (rise - slopes[knot + 1])
    return Math.max(-slope * CELLS * KNEE * nearness * nearness, 0)
  }
  return { cdf, roughDensity, logDensity }
}

const cache = new BoundedCache<number, Student>(MAX_CACHED)
let latest = { df: Infinity, student: createStudent(Infinity) }

/** `df` may be Infinity, for the normal distribution. */
export function student(df: number): Student {
  if (latest.df === df) return latest.student
  latest = { df, student: cache.get(df, createStudent) }
  return latest.student
}
