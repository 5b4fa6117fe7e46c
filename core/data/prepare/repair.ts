import { InputError } from '../../errors'
import { sharedFloat64, sharedInt32 } from '../../numeric/shared-memory'
import { formatCount, listNames } from '../../report/format'
import { buildColumn } from '../import/build-column'
import { MissingCodes, quoted } from '../import/cells'
import { Collector, eagernessFor } from '../import/collector'
import { surveyColumn } from '../import/survey'
import { mergeSimilarLevels, packLabels, relevel } from '../levels'
import { withStrays, type Place } from '../strays'
import { cellText, type CategoricalColumn, type Column, type NumericColumn } from '../table'
import { enteredNumber, enteredText } from './entry'
import type { StepOf } from './steps'

export type Repair = StepOf<'type' | 'missing' | 'strays-missing' | 'order' | 'merge' | 'merge-similar'>

const strayMap = ({ strays }: NumericColumn): Map<number, string> =>
  new Map(strays?.rows.map((row, k) => [row, strays.texts[k]]))

/** Each cell as the grid shows it, strays included. */
export function shownTexts(column: Column): (row: number) => string {
  const strays = column.kind === 'numeric' ? strayMap(column) : undefined
  return (row) => strays?.get(row) ?? cellText(column, row)
}

/** Reads the texts by the same rules as a file's column. */
export function columnFromTexts(
  name: string,
  textAt: (row: number) => string,
  reading: Pick<StepOf<'type'>, 'type' | 'decimal' | 'dateOrder'>,
  place: Place,
): Column {
  const eagerness = eagernessFor(reading.type) === 'none' ? 'none' : 'certain'
  const collector = new Collector(sharedFloat64(place.sheetRows.length), eagerness)
  for (let i = 0; i < collector.values.length; i++) collector.addText(i, textAt(i))
  const settings = { ...reading, name, place, missing: new MissingCodes() }
  return buildColumn(collector, surveyColumn(collector, settings), settings)
}

/** A copy with new values in some rows. A fault that is not about strays stays. */
function withNumbers(column: NumericColumn, entries: Iterable<[number, number]>, place: Place): NumericColumn {
  const values = sharedFloat64(column.values.length)
  values.set(column.values)
  const strays = strayMap(column)
  for (const [row, value] of entries) {
    values[row] = value
    strays.delete(row)
  }
  return column.strays
    ? withStrays({ ...column, values }, [...strays.keys()], [...strays.values()], place)
    : { ...column, values }
}

/** All of a run of edits at once, so that the column is copied once. */
export function withEdits(column: Column, edits: Map<number, string>, place: Place): Column {
  if (edits.size === 0) return column
  if (column.kind === 'numeric') {
    return withNumbers(
      column,
      [...edits].map(([row, entry]) => [row, enteredNumber(entry, !!column.date)]),
      place,
    )
  }
  const texts = new Map([...edits].map(([row, entry]) => [row, enteredText(entry)]))
  if (column.kind === 'label')
    return packLabels(column.name, place.sheetRows.length, (row) => texts.get(row) ?? cellText(column, row))
  const levels = [...new Set([...column.levels, ...texts.values()])].filter(Boolean)
  const codes = sharedInt32(column.codes.length)
  codes.set(column.codes)
  for (const [row, text] of texts) codes[row] = levels.indexOf(text)
  const used = new Set(codes)
  return relevel(
    { ...column, codes, levels },
    levels.filter((_, code) => used.has(code)),
  )
}

/** The column itself if no cell has any of the codes. */
function withMissing(column: Column, codes: MissingCodes, place: Place): Column {
  if (column.kind === 'categorical') {
    const levels = column.levels.filter((level) => !codes.has(level))
    return levels.length < column.levels.length ? relevel(column, levels) : column
  }
  const rowCount = place.sheetRows.length
  const textAt = shownTexts(column)
  const byValue = column.kind === 'numeric' && !column.date
  const rows = byValue ? (column.strays?.rows.filter((row) => codes.has(textAt(row))) ?? []) : []
  for (let i = 0; i < rowCount; i++)
    if (byValue ? codes.numbers.includes(column.values[i]) : codes.has(textAt(i))) rows.push(i)
  return withEdits(column, new Map(rows.map((row) => [row, ''])), place)
}

function categoriesOf(column: Column): CategoricalColumn {
  if (column.kind === 'categorical') return column
  throw new InputError(`“${column.name}” has no levels. Change its type to categories first.`)
}

function absentLevels(column: CategoricalColumn, levels: string[]): string | undefined {
  const present = new Set(column.levels)
  const absent = levels.filter((level) => !present.has(level))
  return absent.length
    ? `“${column.name}” has no ${absent.length === 1 ? 'level' : 'levels'} ${listNames(absent.map(quoted))}.`
    : undefined
}

function retype(column: Column, step: StepOf<'type'>, place: Place): Column {
  if (column.kind === 'numeric' && step.type === 'numeric') {
    return withStrays({ ...column, date: false }, column.strays?.rows ?? [], column.strays?.texts ?? [], place)
  }
  // The levels keep their order.
  if (column.kind === 'categorical' && step.type === 'categorical' && !column.ambiguous)
    return { ...column, fault: undefined }
  return columnFromTexts(column.name, shownTexts(column), step, place)
}

export function repair(column: Column, step: Repair, place: Place): { column: Column; warning?: string } {
  switch (step.step) {
    case 'type': {
      const typed = retype(column, step, place)
      const strays = typed.kind === 'numeric' && typed.strays?.rows.length
      return { column: typed, warning: strays ? `${formatCount(strays, 'cell')} could not be converted.` : undefined }
    }
    case 'missing':
      return { column: withMissing(column, new MissingCodes(step.codes), place) }
    case 'strays-missing':
      return { column: column.kind === 'numeric' && column.strays ? withStrays(column, [], [], place) : column }
    case 'merge-similar':
      return { column: mergeSimilarLevels(categoriesOf(column)) }
    case 'order': {
      const categories = categoriesOf(column)
      const present = new Set(categories.levels)
      const levels = new Set([...step.levels.filter((level) => present.has(level)), ...present])
      return { column: relevel(categories, [...levels]), warning: absentLevels(categories, step.levels) }
    }
    case 'merge': {
      const categories = categoriesOf(column)
      const merged = new Set(step.levels)
      const rename = (level: string): string => (merged.has(level) ? step.into : level)
      const levels = [...new Set(categories.levels.map(rename))]
      return { column: relevel(categories, levels, rename), warning: absentLevels(categories, step.levels) }
    }
  }
}
