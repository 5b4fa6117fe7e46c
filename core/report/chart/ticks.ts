import { dateText, daysOf } from '../../data/table'
import { clamp } from '../../numeric/arrays'
import { formatFixed, formatScientific, powerOfTen } from '../format'

export interface Tick {
  value: number
  label: string | string[]
}

/** 1, 2 or 5 times a power of ten, and not much below `rough`. */
function roundStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(rough))
  return power * ([1, 2, 5].find((multiple) => 1.3 * multiple * power >= rough) ?? 10)
}

function multiples(step: number, min: number, max: number): number[] {
  const [first, last] = [Math.ceil(min / step - 1e-9), Math.floor(max / step + 1e-9)]
  return Array.from({ length: last - first + 1 }, (_, k) => clamp((first + k) * step, min, max))
}

const exponentOf = (value: number): number => Math.floor(Math.log10(Math.abs(value)) + 1e-9)

/** Round values that cut the range into about `intervals`, all labelled alike. */
export function linearTicks(min: number, max: number, intervals: number, integer = false): Tick[] {
  const step = Math.max(roundStep((max - min) / intervals), integer ? 1 : 0)
  const size = Math.max(Math.abs(min), Math.abs(max))
  const plain = size >= 1e-4 && size < 1e7
  const label = (value: number): string => {
    if (plain) {
      const text = formatFixed(value, Math.max(0, -exponentOf(step)))
      // Years are the commonest four-digit ticks, and take no separator.
      return size < 1e4 ? text.replace(',', '') : text
    }
    if (Math.abs(value) < step / 2) return '0'
    return formatScientific(value, exponentOf(value) - exponentOf(step) + 1).replaceAll('\u00a0', '')
  }
  return multiples(step, min, max).map((value) => ({ value, label: label(value) }))
}

export function logTicks(min: number, max: number, intervals: number): Tick[] {
  const [low, high] = [Math.log10(min), Math.log10(max)]
  if (high - low < 1) return linearTicks(min, max, intervals)
  const plain = low >= -4 && high < 6
  const label = (multiple: number, exponent: number): string => {
    if (plain) return formatFixed(multiple * 10 ** exponent, Math.max(0, -exponent))
    if (exponent === 0) return String(multiple)
    return (multiple === 1 ? '' : `${multiple}×`) + powerOfTen(exponent)
  }
  const perDecade = intervals / (high - low)
  const within = perDecade >= 3 ? [1, 2, 5] : high - low < 2 ? [1, 3] : [1]
  return multiples(Math.max(1, roundStep(1 / perDecade)), Math.floor(low), Math.ceil(high))
    .flatMap((exponent) => within.map((m) => ({ value: m * 10 ** exponent, label: label(m, exponent) })))
    .filter(({ value }) => value >= min * (1 - 1e-9) && value <= max * (1 + 1e-9))
}

const DAYS_IN_MONTH = 365.25 / 12

/** Whole years, months, days or hours, for a range of days since 1970. */
export function dateTicks(min: number, max: number, intervals: number): Tick[] {
  const rough = (max - min) / intervals
  const tick = (value: number, length?: number): Tick => ({ value, label: dateText(value).slice(0, length) })
  if (rough < 0.5) {
    const minutes = [1, 5, 15, 30, 60, 180, 360].find((step) => step >= 1440 * rough) ?? 720
    return multiples(minutes / 1440, min, max).map((value) => tick(value))
  }
  if (rough < 20) return multiples(Math.max(1, roundStep(rough)), min, max).map((value) => tick(value))
  const months =
    [1, 2, 3, 6].find((step) => 1.3 * step * DAYS_IN_MONTH >= rough) ?? 12 * Math.max(1, roundStep(rough / 365))
  const monthOf = (days: number): number => 12 * 1970 + days / DAYS_IN_MONTH
  return multiples(months, monthOf(min) - 1, monthOf(max) + 1)
    .map((month) => tick(daysOf(Date.UTC(0, month - 12 * 1900)), months < 12 ? 7 : 4))
    .filter(({ value }) => value >= min && value <= max)
}
