/** Every power of ten that a double holds exactly. */
const POWERS = Float64Array.from({ length: 23 }, (_, k) => Number(`1e${k}`))
const SPLITTER = 2 ** 27 + 1
/** Some times the relative error of the correction below. */
const MARGIN = 1e-14

/** What rounding took from a × b (Dekker 1971). */
function productError(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a)
  const bHigh = SPLITTER * b - (SPLITTER * b - b)
  const aLow = a - aHigh
  const bLow = b - bHigh
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow
}

/** The double nearest to digits × 10^exponent for digits below 2^53, in one rounding (Clinger 1990), or else NaN. */
export function shortDecimal(digits: number, exponent: number): number {
  if (exponent < -22 || exponent > 22) return NaN
  return exponent < 0 ? digits / POWERS[-exponent] : digits * POWERS[exponent]
}

/**
 * The same for the 16 to 19 digits that programs export: `head` followed by the `tailLength` digits of `tail`. It
 * divides in double-double arithmetic, and gives NaN where that is too close to call.
 */
export function longDecimal(head: number, tail: number, tailLength: number, exponent: number): number {
  if (exponent < -22 || exponent > 0 || tailLength > 8) return NaN
  const divisor = POWERS[-exponent]
  const high = head * POWERS[tailLength]
  const low = productError(head, POWERS[tailLength]) + tail
  const quotient = high / divisor
  const correction = (high - quotient * divisor - productError(quotient, divisor) + low) / divisor
  const value = quotient + correction * (1 + MARGIN)
  return value === quotient + correction * (1 - MARGIN) ? value : NaN
}
