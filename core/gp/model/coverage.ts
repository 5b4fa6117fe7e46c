import { normalQuantile } from '../../numeric/normal'
import { student } from '../../numeric/student'
import type { Model } from './model'

/** The errors' own quantile counts for half when this many of them lie beyond it. */
const EVEN_TRUST = 2
/** Past this many SDs a normal probability is lost in rounding. */
const FARTHEST = 5

/**
 * The level to ask of the predictive distribution, so that its intervals hold a share `level` of the model's left-out
 * errors. It differs from `level` when those are not normal: bounded ones need less, and heavy-tailed ones more.
 */
export function nominalLevel({ scaledErrors }: Model, level: number): number {
  if (!scaledErrors?.length) return level
  const count = scaledErrors.length
  const beyond = count * (1 - level)
  const trust = beyond / (beyond + EVEN_TRUST)
  const observed = scaledErrors[Math.min(Math.ceil(level * (count + 1)), count) - 1]
  const reach = trust * observed + (1 - trust) * normalQuantile((1 + level) / 2)
  return 2 * student(Infinity).cdf(Math.min(reach, FARTHEST)) - 1
}
