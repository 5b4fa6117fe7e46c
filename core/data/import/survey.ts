import { cleanText, isUsualMissing, type MissingCodes } from './cells'
import type { Collector, Eagerness } from './collector'
import { parseDate, parseIsoDate } from './dates'
import { isCode, isNumberText, parseNumber } from './numbers'
import type { ColumnType, DateOrder, DecimalMark } from './options'

/** What a whole column says of itself. */
export interface Survey {
  kind: 'number' | 'date' | 'text'
  /** The collector's texts cleaned, with '' for missing. */
  texts: string[]
  /** Beside them, the index of each of the collector's text rows, whose values are now NaN. */
  indexes: Int32Array
  /** The reading that its cells prove. */
  decimal?: DecimalMark
  dateOrder?: DateOrder
  /** A cell whose value depends on the reading. */
  twofold?: string
  /** A word that followed every number, such as “kg”. */
  unit?: string
  /** A cell such as 007, in a column that holds only digits. The column is then text. */
  code?: string
  /** The column must be collected again, since cells were converted that should not have been. */
  again?: Eagerness
}

/** Up to this many different numbers may be codes of categories; more are measurements. */
const FEW = 10
const WITH_UNIT = /^(.*\d) ([\p{L}°][\p{L}°/²³.]{0,11})$|^(.*\d)([mckµ]?[glm]|°[CF]?)$/u
/** Dropping one of these would change the number. */
const MULTIPLIER = /^([kKMB]|mn|bn|[mM]io\.?|[mM]rd\.?|[tT]sd\.?|thousand|[mb]illion)$/
/** What people type for a value that they do not have. It is never a level among numbers. */
const NO_VALUE = /^([-–—?.*]+|n\.? ?[adr]\.?|missing|unknown|not (available|applicable|measured))$/i
/** A measurement that is more than a number: <0.5, 2.1 ± 0.3, 4.2*, 1.5×10^3 or 12k. */
const QUALIFIED = /^[<>≤≥~≈] ?[-+]?[\d.,]+$|^[-+]?[\d.,]+ ?(±.*|\*+|× ?10.*|[kM])$/
const TRUTH = new Map(Object.entries({ true: '1', yes: '1', false: '0', no: '0' }))

interface Tally<Reading> {
  rows: number
  distinct: Set<number>
  proven: Map<Reading, number>
  twofold?: string
  twofoldRows: number
  /** The count of texts that are no value under either reading. */
  otherTexts: number
}

/** Tries every text under both readings. */
function tally<Reading>(
  texts: string[],
  counts: Int32Array,
  readings: [Reading, Reading],
  parse: (text: string, reading: Reading) => number,
  matters: RegExp,
): Tally<Reading> {
  const result: Tally<Reading> = { rows: 0, distinct: new Set(), proven: new Map(), twofoldRows: 0, otherTexts: 0 }
  for (const [k, text] of texts.entries()) {
    if (text === '') continue
    const first = parse(text, readings[0])
    const second = matters.test(text) ? parse(text, readings[1]) : first
    if (Number.isNaN(first) && Number.isNaN(second)) {
      result.otherTexts++
      continue
    }
    result.rows += counts[k]
    if (result.distinct.size <= FEW) result.distinct.add(Number.isNaN(first) ? second : first)
    if (Number.isNaN(first) || Number.isNaN(second)) {
      const reading = readings[Number.isNaN(first) ? 1 : 0]
      result.proven.set(reading, (result.proven.get(reading) ?? 0) + counts[k])
    } else if (first !== second) {
      result.twofold ??= text
      result.twofoldRows += counts[k]
    }
  }
  return result
}

/** The reading that most cells prove. The user's own wins if any cell bears it out, or if only a few cells go against it. */
function winner<Reading>({ proven, twofoldRows }: Tally<Reading>, given?: Reading): Reading | undefined {
  const [best, rows] = [...proven].sort((a, b) => b[1] - a[1])[0] ?? []
  if (given === undefined || rows === undefined) return best
  return proven.has(given) || twofoldRows > 4 * rows ? given : best
}

/** Whether the cells that are not values are strays among measurements, rather than levels among other levels. */
function areStrays(values: number, distinctValues: number, others: number, distinctOthers: number): boolean {
  if (distinctValues > FEW) return values >= others / 2 || distinctOthers <= 5
  // Few of a measurement's values repeat, however many are below its limit of detection.
  if (distinctValues >= 5 && distinctValues >= 0.8 * values && distinctOthers <= 2) return true
  return values >= 4 * others || (values > others && (others === 1 || distinctValues === values))
}

/** Removes a unit such as “kg” from many different numbers. A few, such as doses, stay categories. */
function stripUnit(texts: string[], forced: boolean): string | undefined {
  const first = WITH_UNIT.exec(texts.slice(0, FEW).find((text) => WITH_UNIT.test(text)) ?? '')
  const unit = first?.[2] ?? first?.[4]
  if (!unit || MULTIPLIER.test(unit)) return undefined
  const filled = texts.filter(Boolean)
  if (!forced && filled.length <= FEW) return undefined
  const bare = (text: string): string => (text.endsWith(unit) ? text.slice(0, -unit.length).trim() : text)
  const fitting = filled.filter(
    (text) => text.endsWith(unit) && (parseNumber(bare(text), '.') ?? parseNumber(bare(text), ',')),
  )
  if (fitting.length < 0.8 * filled.length) return undefined
  for (const [k, text] of texts.entries()) if (/\d$/.test(bare(text))) texts[k] = bare(text)
  return unit
}

/** Whether each text is a number, stands for a missing one, or is one of too many qualified numbers to be levels. */
function onlyQualifyNumbers(texts: string[], numbers: number): boolean {
  const areMany = texts.length > FEW
  const fits = (text: string): boolean =>
    !text || NO_VALUE.test(text) || (areMany && QUALIFIED.test(text)) || isNumberText(text)
  return (areMany || numbers > 0) && texts.every(fits)
}

function codeAmong(texts: string[], values: Float64Array): string | undefined {
  const code = texts.every((text) => /^\d*$/.test(text)) ? texts.find(isCode) : undefined
  return code && values.every((value) => !(value < 0 || value % 1)) ? code : undefined
}

export interface SurveySettings {
  type?: ColumnType
  decimal?: DecimalMark
  dateOrder?: DateOrder
  missing: MissingCodes
}

/** Takes the collector's values as its own, so it is called once for each collector. */
export function surveyColumn(collector: Collector, { type, decimal, dateOrder, missing }: SurveySettings): Survey {
  const { values, textRows, mark, eagerness } = collector
  let texts = collector.texts.map((written) => {
    const text = cleanText(written)
    return isUsualMissing(text) || missing.has(text) ? '' : text
  })
  const indexes = new Int32Array(textRows.length)
  const counts = new Int32Array(texts.length)
  for (let k = 0; k < textRows.length; k++) {
    counts[(indexes[k] = values[textRows[k]])]++
    values[textRows[k]] = NaN
  }
  if (collector.dated) {
    // A missing code may be a date, and other spellings of dates must be judged among all.
    const isSettled = missing.isEmpty && texts.every((text) => !text || !Number.isNaN(parseIsoDate(text)))
    return { kind: 'date', texts, indexes, again: isSettled ? undefined : 'certain' }
  }
  const code = type || mark ? undefined : codeAmong(texts, values)
  if (eagerness === 'none') return { kind: 'text', texts, indexes, code }
  if (code) return { kind: 'text', texts, indexes, code, again: values.every(Number.isNaN) ? undefined : 'none' }
  const filled = counts.reduce((sum, count, k) => (texts[k] ? sum + count : sum), 0)
  if (mark && decimal && mark !== decimal) return { kind: 'number', texts, indexes, again: 'certain' }
  if (filled === 0 && type !== 'date') return { kind: 'number', texts, indexes, decimal: mark }

  if (type === 'numeric') texts = texts.map((text) => TRUTH.get(text.toLowerCase()) ?? text)
  const original = [...texts]
  // Alone, “2-” may be a grade. Beside “3.50-” it is an accountant's negative.
  if (collector.hasTrailingMinus) texts = texts.map((text) => text.replace(/^(\d+)-$/, '-$1'))
  const unit = stripUnit(texts, type === 'numeric')
  const numbers = tally<DecimalMark>(
    texts,
    counts,
    ['.', ','],
    (text, reading) => parseNumber(text, reading)?.value ?? NaN,
    /[.,]/,
  )
  const parsed = numbers.rows
  let converted = 0
  if (parsed < filled) {
    for (let i = 0; i < values.length; i++) {
      if (Number.isNaN(values[i])) continue
      converted++
      if (numbers.distinct.size <= FEW) numbers.distinct.add(values[i])
    }
  }
  const isNumeric =
    parsed === filled ||
    areStrays(parsed + converted, numbers.distinct.size, filled - parsed, numbers.otherTexts) ||
    onlyQualifyNumbers(texts, parsed + converted)

  if (!isNumeric || type === 'date') {
    const dates = tally<DateOrder>(original, counts, ['day-first', 'month-first'], parseDate, /^\d\d?[-/]\d/)
    const others = filled + converted - dates.rows
    const isDates = dates.rows > 0 && areStrays(dates.rows, dates.distinct.size, others, dates.otherTexts + converted)
    if (isDates || type === 'date') {
      return { kind: 'date', texts: original, indexes, dateOrder: winner(dates, dateOrder), twofold: dates.twofold }
    }
    if (type !== 'numeric') return { kind: 'text', texts: original, indexes, again: converted ? 'none' : undefined }
  }
  const contradicted = mark && [...numbers.proven.keys()].some((other) => other !== mark)
  const proven = mark ?? winner(numbers, decimal)
  return {
    kind: 'number',
    texts,
    indexes,
    unit,
    decimal: proven,
    twofold: numbers.twofold,
    again: contradicted ? 'certain' : undefined,
  }
}
