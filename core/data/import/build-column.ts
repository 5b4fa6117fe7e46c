import { InputError } from '../../errors'
import { formatInteger } from '../../report/format'
import { packLabels, sortLevels, withSpellingFault } from '../levels'
import { withStrays, type Place } from '../strays'
import type { CategoricalColumn, Column, NumericColumn } from '../table'
import { quoted, type MissingCodes } from './cells'
import { MAX_SLIPS, type Collector } from './collector'
import { parseDate } from './dates'
import { LIMITS } from './limits'
import { parseNumber } from './numbers'
import type { DecimalMark } from './options'
import type { Survey, SurveySettings } from './survey'

/** `decimal` and `dateOrder` settle what the column's own cells leave open. */
export interface BuildSettings extends SurveySettings {
  name: string
  place: Place
}

/** So few codes such as 007, each of them repeated, are groups beyond doubt. */
const FEW_CODES = 20

/** A list of names with a few namesakes is still a list of labels. */
const isLabels = (distinct: number, filled: number): boolean =>
  distinct === filled || distinct > LIMITS.levels || (distinct > 20 && distinct > 0.9 * filled)

function textColumn(collector: Collector, survey: Survey, { name, type, place }: BuildSettings): Column {
  const { values, textRows } = collector
  let { texts } = survey
  const isBoolean = texts.every((text) => /^(true|false|)$/i.test(text))
  if (isBoolean) texts = texts.map((text) => text.toUpperCase())
  const distinct = new Set<string>()
  for (let k = 0; k < texts.length && distinct.size <= LIMITS.levels; k++) if (texts[k]) distinct.add(texts[k])
  if (type === 'categorical' && distinct.size > LIMITS.levels) {
    const limit = `more than ${formatInteger(LIMITS.levels)} different values, too many for categories`
    throw new InputError(`“${name}” has ${limit}. Keep it as labels or numbers, or group it into bins.`)
  }

  // The codes take the place of the numbers, so that a wide table stays in few buffers.
  const codes = new Int32Array(values.buffer, values.byteOffset, values.length).fill(-1)
  let filled = 0
  for (let k = 0; k < textRows.length; k++) {
    if (texts[survey.indexes[k]] === '') continue
    codes[textRows[k]] = survey.indexes[k]
    filled++
  }
  if (type === 'label' || (!type && !isBoolean && isLabels(distinct.size, filled))) {
    return packLabels(name, codes.length, (row) => (codes[row] < 0 ? '' : texts[codes[row]]))
  }
  const levels = sortLevels([...distinct])
  const codeOf = new Map(levels.map((level, code) => [level, code]))
  const recoded = texts.map((text) => codeOf.get(text) ?? -1)
  for (let i = 0; i < codes.length; i++) if (codes[i] >= 0) codes[i] = recoded[codes[i]]
  const column: CategoricalColumn = { name, kind: 'categorical', codes, levels }
  if (type) return column
  if (!survey.code || (levels.length <= FEW_CODES && levels.length <= filled / 2)) {
    return withSpellingFault(column, place.source.name)
  }
  const fault =
    `“${name}” in ${place.source.name} has cells such as ${quoted(survey.code)}, which may be codes or numbers. ` +
    'Choose its type (import option “types”).'
  return { ...column, fault }
}

/** Keeps the cells as text, so that the user's answer can still convert them. */
function ambiguousColumn(
  { values, textRows }: Collector,
  survey: Survey,
  { name, place }: BuildSettings,
): CategoricalColumn {
  // An exponent keeps a stored number from being read under the other mark.
  const cells = Array.from(values, (value) =>
    Number.isNaN(value) ? '' : Number.isInteger(value) ? String(value) : value.toExponential(),
  )
  for (const [k, row] of textRows.entries()) cells[row] = survey.texts[survey.indexes[k]]
  const levels = [...new Set(cells)].filter(Boolean)
  const codeOf = new Map(levels.map((level, code) => [level, code]))
  const codes = new Int32Array(values.buffer, values.byteOffset, values.length)
  for (const [i, cell] of cells.entries()) codes[i] = codeOf.get(cell) ?? -1

  const example = survey.twofold!
  const cell = `“${name}” in ${place.source.name} has ${quoted(example)} in row ${place.sheetRows[cells.indexOf(example)]}`
  const [point, comma] = [parseNumber(example, '.')?.value, parseNumber(example, ',')?.value]
  const fault =
    survey.kind === 'date'
      ? `${cell}, and nothing shows whether the day or the month comes first. Choose the order (import option “dateOrder”: "day-first" or "month-first").`
      : `${cell}, which is ${point} with a decimal point and ${comma} with a decimal comma. Choose the decimal mark (import option “decimal”: "." or ",").`
  return {
    name,
    kind: 'categorical',
    codes,
    levels,
    ambiguous: survey.kind === 'date' ? 'dateOrder' : 'decimal',
    fault,
  }
}

function medianSize(values: number[]): number {
  const sizes = Float64Array.from(values, Math.abs).filter((size) => size > 0)
  return sizes.sort()[sizes.length >> 1] ?? NaN
}

/**
 * The mark that puts cells such as 1,234 near the column's other numbers, as beside 987. Small whole numbers are no
 * evidence for decimals, because counts are often that skewed.
 */
function markByNeighbours(
  { values }: Collector,
  { texts, twofold }: Survey,
  missing: MissingCodes,
): DecimalMark | undefined {
  // Where a dollar or a pound stands first, a comma marks thousands.
  if (/^[-(]?[$£].*,/.test(twofold!)) return '.'
  const certain = Array.from(values).filter((value) => Number.isFinite(value) && !missing.numbers.includes(value))
  const [point, comma] = (['.', ','] as const).map((mark) =>
    medianSize(texts.flatMap((text) => parseNumber(text, mark)?.value ?? [])),
  )
  const usual = medianSize(certain)
  const small = Math.min(point, comma)
  // One or two different numbers may be an outlier or a code such as 999.
  const hundreds = new Set(
    certain.filter((value) => Number.isInteger(value) && Math.abs(value) >= 100 && Math.abs(value) < 1000),
  )
  if (hundreds.size >= 3) return point > comma ? '.' : ','
  if (small > usual / 10 && small < usual * 10 && !certain.every(Number.isInteger)) return point < comma ? '.' : ','
  return undefined
}

const notZero = (values: Float64Array): number =>
  values.reduce((count, value) => count + (Math.abs(value) > 0 ? 1 : 0), 0)

/** Dollars among euros, or 15 among 12% and 18%, are not on one scale. */
function mixedScales({ signs, values }: Collector, { name, place }: BuildSettings): string | undefined {
  const examples = [...signs.values()].map(({ example }) => quoted(example))
  const percents = signs.get('%')?.count
  const times = signs.get(':')?.count
  if (times && times < notZero(values)) examples.push('plain numbers')
  if (percents && signs.size === 1 && values.some((value) => Math.abs(value) > 1)) {
    if (percents < notZero(values)) examples.push('numbers without a percent sign')
  }
  if (examples.length < 2) return undefined
  const remedy = 'Write them all in one way, or set its type to numbers to take them as they are.'
  return `“${name}” in ${place.source.name} mixes ${examples[0]} with ${examples[1]}. ${remedy}`
}

/** Takes out cells such as 1,234 among 0.9 and 1.5, which were more likely typed with the other decimal mark. */
function takeSlips({ values, thousands }: Collector, strays: Map<number, string>): void {
  if (thousands.size === 0 || thousands.size > MAX_SLIPS) return
  const others = values.filter((value, row) => Number.isFinite(value) && !thousands.has(row))
  const largest = others.reduce((most, value) => Math.max(most, Math.abs(value)), 0)
  if (others.length < 4 * thousands.size || largest >= 100 || others.every(Number.isInteger)) return
  for (const [row, text] of thousands) {
    if (!(Math.abs(values[row]) < 2000 * largest)) continue
    strays.set(row, text)
    values[row] = NaN
  }
}

function numericColumn(
  collector: Collector,
  survey: Survey,
  settings: BuildSettings,
  convert: (row: number, text: string) => boolean,
): NumericColumn {
  const { values, textRows } = collector
  const { name, type, missing, place } = settings
  const strays = new Map<number, string>()
  if (survey.kind === 'date' && !collector.dated) {
    for (let i = 0; i < values.length; i++) {
      if (Number.isNaN(values[i])) continue
      const text = String(values[i])
      if (missing.numbers.includes(values[i])) values[i] = NaN
      else if (!convert(i, text)) strays.set(i, text)
    }
  }
  for (let k = 0; k < textRows.length; k++) {
    const text = survey.texts[survey.indexes[k]]
    if (text !== '' && !convert(textRows[k], text)) strays.set(textRows[k], text)
  }
  if (survey.kind === 'number') {
    for (const code of missing.numbers) for (let i = 0; i < values.length; i++) if (values[i] === code) values[i] = NaN
    if (!type) takeSlips(collector, strays)
  }
  const column: NumericColumn = { name, kind: 'numeric', values, date: survey.kind === 'date' && type !== 'numeric' }
  const rows = [...strays.keys()].sort((a, b) => a - b)
  const built = withStrays(
    column,
    rows,
    rows.map((row) => strays.get(row)!),
    place,
  )
  const fault = built.fault ?? (type ? undefined : mixedScales(collector, settings))
  return fault ? { ...built, fault } : built
}

export function buildColumn(collector: Collector, survey: Survey, settings: BuildSettings): Column {
  if (survey.kind === 'text') return textColumn(collector, survey, settings)
  if (survey.kind === 'date') {
    const order = survey.dateOrder ?? settings.dateOrder
    if (!order && survey.twofold) return ambiguousColumn(collector, survey, settings)
    return numericColumn(collector, survey, settings, (row, text) => {
      collector.values[row] = parseDate(text, order ?? 'day-first')
      return !Number.isNaN(collector.values[row])
    })
  }
  const mark =
    survey.decimal ?? settings.decimal ?? (survey.twofold ? markByNeighbours(collector, survey, settings.missing) : '.')
  if (!mark) return ambiguousColumn(collector, survey, settings)
  return numericColumn(collector, survey, settings, (row, text) => collector.convert(row, text, mark))
}
