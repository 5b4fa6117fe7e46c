import { daysOf } from '../table'
import type { DateOrder } from './options'

const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl']
const ISO =
  /^[1-9]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?:[T ](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{3})?)?Z?)?$/
/** SAS puts a colon between the date and the time. */
const TIME =
  /(?:[T\s,]+|(?<=\d{4}):)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?\s?(?:([ap])\.?m\.?)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d?):?(\d\d)?)?$/i
const YEAR_FIRST = /^(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[日.]?$/
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)$/
/** Points mean that the day comes first. A short year needs all six digits, since 1.2.10 is rather a version. */
const POINTED = /^(\d\d?)\. ?(\d\d?)\. ?(\d{4})$|^(\d\d)\.(\d\d)\.(\d\d)$/
const EITHER_ORDER = /^(\d\d?)([-/])(\d\d?)\2(\d{4}|\d\d)$/
const DAY_NAME =
  /^(?:[a-z]{3,9},? )?(\d\d?)(?:st|nd|rd|th|\.| de)?[- /]?(\p{L}{3,10})(?:[.,]| de)?[- /]?(\d{4}|\d\d)$/iu
const NAME_DAY = /^(?:[a-z]{3,9},? )?([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/i
/** Two-digit years below this are in the 2000s, as in a spreadsheet. */
const CENTURY_PIVOT = 30
const ZERO = '0'.charCodeAt(0)

let monthNames: string[] | undefined

/** From 1, for a month's name or its first letters. Otherwise 0. */
function monthNumber(name: string): number {
  monthNames ??= LANGUAGES.flatMap((language) => {
    const { format } = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' })
    return Array.from({ length: 12 }, (_, month) => format(Date.UTC(2000, month)).toLowerCase())
  })
  // Excel's German and Dutch for March.
  const start = name.toLowerCase().replace(/^mr[zt]$/, 'mar')
  return (monthNames.findIndex((month) => month.startsWith(start)) % 12) + 1
}

function yearMonthDay(text: string, order: DateOrder): (string | number)[] | undefined {
  let parts: RegExpExecArray | null
  if ((parts = YEAR_FIRST.exec(text) ?? COMPACT.exec(text))) return [parts[1], parts[2], parts[3]]
  if ((parts = POINTED.exec(text))) return parts.slice(1).filter(Boolean).reverse()
  if ((parts = EITHER_ORDER.exec(text))) {
    return order === 'day-first' ? [parts[4], parts[3], parts[1]] : [parts[4], parts[1], parts[3]]
  }
  if ((parts = DAY_NAME.exec(text))) return [parts[3], monthNumber(parts[2]), parts[1]]
  if ((parts = NAME_DAY.exec(text))) return [parts[3], monthNumber(parts[1]), parts[2]]
  return undefined
}

function millisecondsOf([, hour, minute, second = '0', half, sign, zoneHours, zoneMinutes = '0']: string[]): number {
  if (+hour > (half ? 12 : 24) || +minute > 59 || +second > 60) return NaN
  const hours = half ? (+hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +hour
  const zone = sign ? Number(`${sign}1`) * (60 * +zoneHours + +zoneMinutes) : 0
  return 60_000 * (60 * hours + +minute - zone) + Math.round(1000 * +second)
}

/** The form that programs write by the million, read without making a string. NaN for any other. */
export function parseIsoDate(text: string): number {
  if (!ISO.test(text)) return NaN
  const digit = (at: number): number => text.charCodeAt(at) - ZERO
  const pair = (at: number): number => (at + 1 < text.length ? 10 * digit(at) + digit(at + 1) : 0)
  const [year, month, day] = [100 * pair(0) + pair(2), pair(5), pair(8)]
  const midnight = Date.UTC(year, month - 1, day)
  if (day > 28 && midnight >= Date.UTC(year, month, 1)) return NaN
  const milliseconds = text.length > 22 ? 10 * pair(20) + digit(22) : 0
  return daysOf(midnight + 1000 * (3600 * pair(11) + 60 * pair(14) + pair(17)) + milliseconds)
}

/** Days since 1 January 1970, or NaN. A time without a zone is taken as it stands, whatever the computer's zone. */
export function parseDate(text: string, order: DateOrder): number {
  if (text.length < 6 || text.length > 50) return NaN
  if (ISO.test(text)) return parseIsoDate(text)
  const time = text.includes(':') ? TIME.exec(text) : null
  const parts = yearMonthDay(time ? text.slice(0, time.index) : text, order)
  if (!parts) return NaN
  const [written, month, day] = parts.map(Number)
  const year = written >= 100 ? written : written + (written < CENTURY_PIVOT ? 2000 : 1900)
  const midnight = Date.UTC(year, month - 1, day)
  if (month < 1 || month > 12 || day < 1 || midnight >= Date.UTC(year, month, 1)) return NaN
  return daysOf(midnight + (time ? millisecondsOf(time) : 0))
}

export const isDateText = (text: string): boolean =>
  !Number.isNaN(parseDate(text, 'day-first')) || !Number.isNaN(parseDate(text, 'month-first'))
