import { parseNumber } from './numbers'

const UNUSUAL = /[^ -~]/
// eslint-disable-next-line no-control-regex -- DOS programs end a file with \x1a.
const INVISIBLE = /[\0\x1a\u200b\u200e\u200f\u2060\ufeff]/g

/** How exports keep a spreadsheet from altering a number: ="007" and '007. */
const GUARDED_NUMBER = /^="(-?[\d.,]+)"$|^'(-?[\d.,]+)$/

/** Without padding, guards, invisible characters, or a difference between composed and separate accents. */
export function cleanText(text: string): string {
  const clean = (UNUSUAL.test(text) ? text.replace(INVISIBLE, '').replaceAll('\u00a0', ' ').normalize() : text).trim()
  return clean[0] === '=' || clean[0] === "'" ? clean.replace(GUARDED_NUMBER, '$1$2') : clean
}

/** Stata's missing values run from “.” to “.z”, and databases write \N. */
const USUAL_MISSING = /^(|NA|N\/A|n\.a\.|<NA>|-?NaN|NULL|\\N|\.[a-z]?)$/i
/** Such as #N/A, #DIV/0! and #NAME?, in any of a spreadsheet's languages. */
const SPREADSHEET_ERROR = /^(#(\p{L}\/\p{L}|NV|GETTING_DATA|[¡¿]?[\p{L}/_]+0?[!?])|Err:\d{3})$/iu

export const isUsualMissing = (text: string): boolean => USUAL_MISSING.test(text) || SPREADSHEET_ERROR.test(text)

/** The user's own codes for a missing value. One that is a number matches however that number is written. */
export class MissingCodes {
  readonly numbers: number[]
  private readonly texts: Set<string>

  constructor(codes: (string | number)[] = []) {
    this.texts = new Set(codes.map((code) => cleanText(String(code)).toLowerCase()))
    this.numbers = [...this.texts].flatMap((code) => (parseNumber(code, '.') ?? parseNumber(code, ','))?.value ?? [])
  }

  get isEmpty(): boolean {
    return this.texts.size === 0
  }

  has(text: string): boolean {
    return !this.isEmpty && this.texts.has(text.toLowerCase())
  }
}

/** Shortened to fit in a message. */
export const quoted = (text: string): string => `“${text.length > 60 ? `${text.slice(0, 57)}…` : text}”`

/** As a spreadsheet names it: A to Z, then AA. */
export const columnLetters = (index: number): string =>
  (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26))
