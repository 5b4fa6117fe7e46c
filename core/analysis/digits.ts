import { clamp } from '../numeric/arrays'
import { medianInPlace } from '../numeric/median'
import { decimalsFor, formatFixed, formatNumber, PLAIN_RANGE } from '../report/format'
import { evenIndexes, pick } from '../report/thin'

/** The decimals that show a typical one of these errors to `digits` digits. None if exponents would suit them better. */
export function decimalsAt(errors: ArrayLike<number>, digits = 3): number | undefined {
  const sizes = pick(errors, evenIndexes(errors.length)).map(Math.abs)
  const typical = medianInPlace(Float64Array.from(sizes.filter((size) => size > 0 && size < Infinity)))
  return typical >= PLAIN_RANGE.from && typical < PLAIN_RANGE.below ? decimalsFor(typical, digits) : undefined
}

/** For a sentence: a value to the two leading digits of `error`. */
export function formatAt(value: number, error: number): string {
  const decimals = decimalsAt([error], 2)
  if (decimals !== undefined && Math.abs(value) < PLAIN_RANGE.below) return formatFixed(value, decimals)
  const digits = 2 + Math.ceil(Math.log10(Math.abs(value) / error) || 0)
  return formatNumber(value, clamp(digits, 3, 10))
}
