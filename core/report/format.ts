import { clamp } from '../numeric/arrays'

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹'

/** Magnitudes outside this range are written with an exponent. */
export const PLAIN_RANGE = { from: 1e-4, below: 1e9 }

export const withTrueMinus = (text: string): string => text.replace('-', '−')

export const powerOfTen = (exponent: number): string =>
  `10${exponent < 0 ? '⁻' : ''}${String(Math.abs(exponent)).replace(/\d/g, (digit) => SUPERSCRIPTS[+digit])}`

/** With thousands separators and a true minus sign, and never “−0”. */
export function formatFixed(value: number, decimals: number): string {
  const [whole, fraction] = Math.abs(value).toFixed(decimals).split('.')
  const digits = whole.replace(/\B(?=(\d{3})+$)/g, ',') + (fraction ? `.${fraction}` : '')
  return value < 0 && /[1-9]/.test(digits) ? `−${digits}` : digits
}

/** `value` × 10^`shift`, as in “1.23 × 10⁻⁷”. Its spaces do not break. */
export function formatScientific(value: number, digits = 3, shift = 0): string {
  const [mantissa, exponent] = value.toExponential(digits - 1).split('e')
  return `${withTrueMinus(mantissa)}\u00a0×\u00a0${powerOfTen(+exponent + shift)}`
}

/** The decimals that show `digits` significant digits of a finite `value`. */
export const decimalsFor = (value: number, digits: number): number =>
  Math.max(0, digits - 1 - Number(value.toExponential(digits - 1).split('e')[1]))

/** To `digits` significant digits, but keeping all of a whole number's: 0.0123, 1.20, 12, 12,346. */
export function formatNumber(value: number, digits = 3): string {
  if (Number.isNaN(value)) return ''
  const size = Math.abs(value)
  if (size === Infinity) return value > 0 ? '∞' : '−∞'
  if (size >= PLAIN_RANGE.below || (size > 0 && size < PLAIN_RANGE.from)) return formatScientific(value, digits)
  return formatFixed(value, Number.isInteger(value) ? 0 : decimalsFor(value, digits))
}

export const formatInteger = (value: number): string =>
  Math.abs(value) < 1e15 ? formatFixed(value, 0) : formatNumber(value)

/** Never 0 or 1: a computed probability reaches those only by rounding. */
export function formatProbability(probability: number, decimals = 3): string {
  if (Number.isNaN(probability)) return ''
  const step = 10 ** -decimals
  if (probability < step) return `<\u00a0${step.toFixed(decimals)}`
  if (probability > 1 - step) return `>\u00a0${(1 - step).toFixed(decimals)}`
  return probability.toFixed(decimals)
}

/** A share as a percentage, with at most `decimals` decimals: 95%, 87.3%. Only exactly 0 or 1 shows as 0% or 100%. */
export function formatPercent(share: number, decimals = 1): string {
  if (!Number.isFinite(share)) return formatNumber(share)
  const step = 10 ** -decimals
  const percent = 100 * share
  if (share > 0 && percent < step / 2) return `<\u00a0${step.toFixed(decimals)}%`
  if (share < 1 && percent >= 100 - step / 2) return `>\u00a0${(100 - step).toFixed(decimals)}%`
  return `${formatFixed(percent, decimals).replace(/\.0+$/, '')}%`
}

/** A computed probability as a percentage for a sentence: 87%, > 99%. Never 0% or 100%. */
export const formatChance = (probability: number): string => formatPercent(clamp(probability, 1e-9, 1 - 1e-9), 0)

/** exp(`log`) as mantissa × 10^exponent, which neither overflows nor underflows. */
export function splitLog(log: number): { mantissa: number; exponent: number } {
  const exponent = Math.floor(log / Math.LN10)
  return { mantissa: Math.exp(log - exponent * Math.LN10), exponent }
}

/** A Bayes factor from its natural log. An infinite log, from a probability that rounded to 0 or 1, gives a bound. */
export function formatBayesFactor(log: number): string {
  if (Number.isNaN(log)) return ''
  if (!Number.isFinite(log)) return log > 0 ? `>\u00a0${powerOfTen(15)}` : `<\u00a0${powerOfTen(-15)}`
  const value = Math.exp(log)
  if (value >= 0.01 && value < 1e5) return formatFixed(value, Math.min(3, decimalsFor(value, 3)))
  const { mantissa, exponent } = splitLog(log)
  return formatScientific(mantissa, 3, exponent)
}

/** A Bayes factor that is further from 1 than exp(`log`). */
export const formatBayesFactorBound = (log: number): string =>
  (Number.isFinite(log) ? `${log > 0 ? '>' : '<'}\u00a0` : '') + formatBayesFactor(log)

/** “1 row”, “1,200 rows”. */
export const formatCount = (count: number, singular: string, plural = `${singular}s`): string =>
  `${formatInteger(count)} ${count === 1 ? singular : plural}`

/** “a, b and c”; past `max` names, “a, b and 12 others”. */
export function listNames(names: readonly string[], max = 8): string {
  const shown = names.length > max ? [...names.slice(0, max - 1), formatCount(names.length - max + 1, 'other')] : names
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`
}
