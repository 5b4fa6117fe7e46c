import { logSumExp } from './log-space'
import { student } from './student'

/** A t distribution in a mixture. With `scale` 0 it is a point mass, and with `df` Infinity it is normal. */
export interface Component {
  weight: number
  centre: number
  scale: number
  df: number
}

/** Its weights sum to 1. */
export type Mixture = Component[]

/** The variance of a t distribution over its squared scale. */
export const varianceRatio = (df: number): number => (df > 2 ? 1 + 2 / (df - 2) : Infinity)

function centreAndSpread(mixture: Mixture, ratio: (df: number) => number): { mean: number; sd: number } {
  let [mean, variance] = [0, 0]
  for (const { weight, centre } of mixture) mean += weight * centre
  for (const { weight, centre, scale, df } of mixture) {
    if (weight > 0) variance += weight * ((centre - mean) ** 2 + (scale > 0 ? scale * scale * ratio(df) : 0))
  }
  return { mean, sd: Math.sqrt(variance) }
}

export const mixtureMoments = (mixture: Mixture): { mean: number; sd: number } =>
  centreAndSpread(mixture, varianceRatio)

/** P(X ≤ x). */
export function mixtureCdf(mixture: Mixture, x: number): number {
  let sum = 0
  for (const { weight, centre, scale, df } of mixture) {
    sum += weight * (scale > 0 ? student(df).cdf((x - centre) / scale) : +(x >= centre))
  }
  return sum
}

const logDensityOf = ({ centre, scale, df }: Component, x: number): number =>
  scale > 0 ? student(df).logDensity((x - centre) / scale) - Math.log(scale) : -Infinity

/** The density at each of `points`, closely enough to draw. Point masses are left out. */
export function densityCurve(mixture: Mixture, points: number[]): number[] {
  const sums = new Float64Array(points.length)
  for (const { weight, centre, scale, df } of mixture) {
    if (scale === 0) continue
    const { roughDensity } = student(df)
    for (let i = 0; i < sums.length; i++) sums[i] += (weight / scale) * roughDensity((points[i] - centre) / scale)
  }
  return [...sums]
}

/** Point masses are left out. It is finite far out in the tails. */
export const mixtureLogDensity = (mixture: Mixture, x: number): number =>
  logSumExp(mixture.map((component) => Math.log(component.weight) + logDensityOf(component, x)))

/** The smallest x with P(X ≤ x) ≥ `probability`, for a probability strictly between 0 and 1. */
export function mixtureQuantile(mixture: Mixture, probability: number): number {
  const excess = (x: number): number => mixtureCdf(mixture, x) - probability
  const atoms = new Map<number, number>()
  for (const { weight, centre, scale } of mixture) if (scale === 0) atoms.set(centre, weight + (atoms.get(centre) ?? 0))
  for (const [centre, weight] of atoms) {
    const above = excess(centre)
    if (above >= 0 && above < weight) return centre
  }

  // The logistic quantile is a close first guess. Widen a bracket from it, then close in by the Illinois method.
  const { mean, sd } = centreAndSpread(mixture, () => 1)
  let a = mean + 0.55 * sd * Math.log(probability / (1 - probability))
  let atA = excess(a)
  let [b, atB] = [a, atA]
  for (let step = sd / 8; atA < 0 === atB < 0; step *= 3) {
    if (!(step > 0 && step < Infinity)) return mean
    a = b
    atA = atB
    b += atB < 0 ? step : -step
    atB = excess(b)
  }
  const tolerance = 1e-9 * Math.min(probability, 1 - probability)
  for (let i = 0; i < 300 && Math.abs(atB) > tolerance && Math.abs(b - a) > 1e-15 * Math.abs(b); i++) {
    const x = b - (atB * (b - a)) / (atB - atA)
    const atX = excess(x)
    if (atX < 0 === atB < 0) atA /= 2
    else [a, atA] = [b, atB]
    b = x
    atB = atX
  }
  return b
}

/** Equal-tailed. */
export const mixtureInterval = (mixture: Mixture, level: number): { lower: number; upper: number } => ({
  lower: mixtureQuantile(mixture, (1 - level) / 2),
  upper: mixtureQuantile(mixture, (1 + level) / 2),
})
