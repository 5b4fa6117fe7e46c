import type { DecimalMark } from './options'

export interface Quantity {
  value: number
  /** A percent or currency sign, the colon of a time, or ''. */
  sign: string
}

const CURRENCY = String.raw`[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|S?Fr\.|Rs\.?|Rp|kr\.?|zł|Kč|Ft|円|元`
const PARTS = new RegExp(
  String.raw`^([-+]?) ?(?:(${CURRENCY}) *([-+]?))?([\d.,](?:[\d.,' ]*[\d.])?)(?:(?:[eE]|D(?=[-+]))([-+]?\d{1,4}))? ?(%|${CURRENCY})?$`,
  'u',
)
/** An accountant's negatives: (12.50), $(12.50) and 12.50-. */
const BRACKETED = /^([^\d()+-]*)\(([^()+-]+)\)([^\d()+-]*)$/
const TRAILING_MINUS = /^(\d[\d.,]*[.,]\d+)-$/
/** How a spreadsheet's accounting format shows zero. */
const ACCOUNTING_ZERO = new RegExp(`^(?:(?:${CURRENCY}) *-|- +(?:${CURRENCY}))$`, 'u')
const PLAIN_PERCENT = /^-?\d+(\.\d+)?%$/
/** A time of day or a duration, in days as in a workbook. Without its seconds it could be a ratio. */
const CLOCK = /^(\d+):([0-5]\d):([0-5]\d(?:\.\d+)?)$/
const INFINITE = /^([-+]?)(inf|infinity|∞)$/i
/** The whole part, perhaps in groups of three or in lakhs, and the fraction. */
const DIGITS = {
  '.': /^(\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  ',': /^(\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*)(?:,(\d+))?$/,
}
/** Longer than any double written in full. */
const MAX_LENGTH = 400
const FULL_WIDTH_OFFSET = 0xfee0

/** Not NFKC, which would turn 10² into 102. */
const toKeyboard = (text: string): string =>
  text
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET))
    .replace(/[−‐‑‒–]/g, '-')
    .replace(/\s/g, ' ')
    .replaceAll('’', "'")

/** The correctly rounded value of a trimmed cell under one decimal mark. 12.5% is 0.125. */
export function parseNumber(cell: string, decimal: DecimalMark): Quantity | undefined {
  if (cell.length > MAX_LENGTH) return undefined
  if (decimal === '.' && PLAIN_PERCENT.test(cell)) return { value: Number(`${cell.slice(0, -1)}e-2`), sign: '%' }
  let text = /[^ -~]/.test(cell) ? toKeyboard(cell) : cell
  if (text.includes(')')) text = text.replace(BRACKETED, '-$1$2$3')
  else if (text.endsWith('-')) text = text.replace(TRAILING_MINUS, '-$1')
  // Turkish writes %12, and German a round price as 12,-.
  if (text[0] === '%') text = `${text.slice(1).trim()}%`
  else if (decimal === ',') text = text.replace(/(?<=\d),-+(?= |$)/, ',0')
  const parts = PARTS.exec(text)
  if (!parts) {
    if (ACCOUNTING_ZERO.test(text)) return { value: 0, sign: '' }
    const clock = CLOCK.exec(text)
    if (clock) return { value: (3600 * +clock[1] + 60 * +clock[2] + +clock[3]) / 86_400, sign: ':' }
    const infinite = INFINITE.exec(text)
    return infinite ? { value: infinite[1] === '-' ? -Infinity : Infinity, sign: '' } : undefined
  }
  const [, outerSign, prefix, innerSign, body, exponent, suffix] = parts
  const digits = DIGITS[decimal].exec(body)
  if (!digits || (outerSign && innerSign) || (prefix && suffix)) return undefined
  const [, grouped, , fraction = ''] = digits
  const whole = grouped.replace(/\D/g, '')
  if (whole + fraction === '' || (exponent && whole !== grouped)) return undefined
  const power = Number(exponent ?? 0) - (suffix === '%' ? 2 : 0)
  return {
    value: Number(`${outerSign || innerSign || ''}0${whole}.${fraction}e${power}`),
    sign: prefix ?? suffix ?? '',
  }
}

/** Digits that a number would alter: 007, or more than a double holds. Months and hours such as 07 are numbers. */
export const isCode = (cell: string): boolean =>
  /^0\d{2,}$/.test(cell) || (/^\d{16,21}$/.test(cell) && String(Number(cell)) !== cell) || /^\d{22,}$/.test(cell)

export const isNumberText = (cell: string): boolean => !!(parseNumber(cell, '.') ?? parseNumber(cell, ','))

/** The only decimal mark under which the cell is a number, if there is just one. */
export function provenMark(cell: string): DecimalMark | undefined {
  const [point, comma] = [parseNumber(cell, '.'), parseNumber(cell, ',')]
  if (point && comma) return undefined
  return point ? '.' : comma && ','
}
