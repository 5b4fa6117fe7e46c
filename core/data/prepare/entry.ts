import { InputError } from '../../errors'
import { cleanText, isUsualMissing, quoted } from '../import/cells'
import { parseDate } from '../import/dates'
import { parseNumber } from '../import/numbers'

/** What the user typed into a cell, or '' if that means missing. */
export function enteredText(entry: string): string {
  const text = cleanText(entry)
  return isUsualMissing(text) ? '' : text
}

/** The same in a column of numbers or dates, with NaN for missing. The grid shows decimal points, so 1.234 has one. */
export function enteredNumber(entry: string, isDate: boolean): number {
  const text = enteredText(entry)
  if (text === '') return NaN
  if (isDate) {
    const readings = new Set([parseDate(text, 'day-first'), parseDate(text, 'month-first')].filter(Number.isFinite))
    if (readings.size === 1) return [...readings][0]
    throw new InputError(`${quoted(text)} is not clearly a date. Write it as 2024-01-31.`)
  }
  const [point, comma] = [parseNumber(text, '.')?.value, parseNumber(text, ',')?.value]
  if (point !== undefined && comma !== undefined && text.includes(',')) {
    throw new InputError(`${quoted(text)} could be ${point} or ${comma}. Write it in one of those ways.`)
  }
  const value = point ?? comma
  if (value === undefined) throw new InputError(`${quoted(text)} is not a number. Type one, or leave the cell empty.`)
  return value
}
