import { formatCount, listNames } from '../../report/format'
import { mergeSimilarLevels, packLabels } from '../levels'
import { withStrays, type Place } from '../strays'
import { cellText, type Column, type LabelColumn, type NumericColumn, type Table } from '../table'
import { buildColumn } from './build-column'
import { MissingCodes, quoted } from './cells'
import { collectColumns } from './collect'
import type { Layout } from './layout'
import type { DateOrder, DecimalMark, ImportOptions } from './options'
import { listRows, type Sheet } from './sheet'
import { findTotals } from './totals'

/** What Marginalia, pandas and R call a column that had no name. */
const PLACEHOLDER = /^(Column [A-Z]{1,4}|Unnamed: \d+|\.\.\.\d+|row\.?names)$/
const IDENTIFIER = /(^|[ _.])(id|Id|ID)$|[a-z](Id|ID)$/

/** With the notation that the table's numbers and dates were found to use. */
interface Assembled {
  table: Table
  decimal?: DecimalMark
  dateOrder?: DateOrder
}

/** What all columns that prove anything agree on. */
function consensus<Reading>(readings: (Reading | undefined)[]): Reading | undefined {
  const proven = new Set(readings.filter((reading) => reading !== undefined))
  return proven.size === 1 ? [...proven][0] : undefined
}

const asLabels = (column: Column, rowCount: number): Column =>
  packLabels(column.name, rowCount, (row) => cellText(column, row))

function numbersTheRows({ values, date }: NumericColumn): boolean {
  if (date || !values.every(Number.isInteger)) return false
  return values.toSorted().every((value, i, sorted) => value !== sorted[i - 1])
}

/** Whether nearly all were written like 1.234, so that one slip such as 2.5 may have decided how they are read. */
function mayBeThousands({ values }: NumericColumn): boolean {
  const fractions = values.filter((value) => Number.isFinite(value) && !Number.isInteger(value))
  const twofold = fractions.filter((value) => /^-?[1-9]\d{0,2}\.\d{3}$/.test(String(value)))
  return twofold.length > 0.6 * fractions.length
}

function withMarkFault(column: NumericColumn, file: string): NumericColumn {
  const fault =
    `“${column.name}” in ${file} has many numbers that may be thousands, and a few with another decimal mark than other columns. ` +
    'Choose the decimal mark (import option “decimal”: "." or ","), or set its type to numbers to take them as they are.'
  return { ...column, fault }
}

/** A column without a name, or past an empty one: nothing if it is empty, and labels if it holds remarks or a small table. */
function marginalColumn(column: Column, rowCount: number): Column | undefined {
  if (column.kind === 'label' || column.fault) return column
  const cells = column.kind === 'numeric' ? column.values : column.codes
  let filled = 0
  for (let i = 0; i < rowCount; i++) if (column.kind === 'numeric' ? !Number.isNaN(cells[i]) : cells[i] >= 0) filled++
  return filled === 0 ? undefined : filled >= rowCount / 2 ? column : asLabels(column, rowCount)
}

/** Labels with digits may be measurements, and sparse ones a group that is named only in its first row. */
function mayBeVariable(column: LabelColumn): boolean {
  const blanks = column.starts.filter((start, i, starts) => start === starts[i + 1]).length
  return blanks > column.starts.length / 2 || /\p{Nd}/u.test(cellText(column, 0))
}

/** Names the columns that a user may expect among the predictors, and that an analysis leaves out. */
function unusedNotes(columns: Column[], options: ImportOptions): string[] {
  const chosen = new Set(options.types?.map(([name]) => name))
  const named = columns.filter(({ name }) => !chosen.has(name) && !IDENTIFIER.test(name))
  const labels = named.filter((column) => column.kind === 'label' && mayBeVariable(column))
  const empty = named.filter(
    (column) => column.kind === 'numeric' && !column.fault && column.values.every(Number.isNaN),
  )
  const note = (start: string, some: Column[]): string[] =>
    some.length
      ? [
          `${start}: ${listNames(
            some.map(({ name }) => quoted(name)),
            5,
          )}.`,
        ]
      : []
  return [...note('Read as labels, which are never predictors', labels), ...note('Columns without values', empty)]
}

/** Applies the answers that the user gave in the preview. */
function settled(column: Column, options: ImportOptions, place: Place, notes: string[]): Column {
  const { name } = column
  if (column.kind === 'numeric' && column.strays && options.straysAsMissing?.includes(name)) {
    notes.push(`Stray text in ${formatCount(column.strays.rows.length, 'cell')} of “${name}” was read as missing.`)
    return withStrays(column, [], [], place)
  }
  if (column.kind === 'categorical' && options.mergeSimilar?.includes(name)) {
    notes.push(`Levels of “${name}” that differ only by case or spacing were merged.`)
    return mergeSimilarLevels(column)
  }
  return column
}

function assemble(
  sheet: Sheet,
  layout: Layout,
  source: Table['source'],
  options: ImportOptions,
): Assembled & { namedTotal: number[] } {
  const { names } = layout
  const types = new Map(options.types)
  const missing = new MissingCodes(options.missing)
  function missingIn(name: string): MissingCodes {
    const own = options.missingIn?.filter(([column]) => column === name).map(([, code]) => code)
    return own?.length ? new MissingCodes([...(options.missing ?? []), ...own]) : missing
  }
  const settings = names.map((name) => ({
    type: types.get(name),
    decimal: options.decimal,
    dateOrder: options.dateOrder,
    missing: missingIn(name),
  }))
  const { sheetRows, collectors, surveys, notes, namedTotal } = collectColumns(sheet, layout, source.name, settings)
  const [place, rowCount] = [{ source, sheetRows }, sheetRows.length]

  const decimal = options.decimal ?? consensus(surveys.map((column) => column.decimal))
  const dateOrder = options.dateOrder ?? consensus(surveys.map((column) => column.dateOrder))
  const withCommas = names.filter((_, j) => surveys[j].decimal === ',')
  const mixesMarks = withCommas.length > 0 && surveys.some((column) => column.decimal === '.')
  if (mixesMarks) {
    notes.push(`Decimal commas were read in ${listNames(withCommas.map(quoted))}, and decimal points in other columns.`)
  }
  const isCommaFree = sheet.separator === ',' && withCommas.length === 0
  const firstFilled = collectors.findIndex(({ values, texts }) => texts.length || !values.every(Number.isNaN))

  let isPastGap = false
  const columns = names.flatMap((name, j) => {
    const { twofold, unit, code } = surveys[j]
    // Between commas, 1.234 is a decimal unless the file shows decimal commas.
    const mark = decimal ?? (isCommaFree && twofold?.includes('.') ? '.' : undefined)
    const built = buildColumn(collectors[j], surveys[j], { ...settings[j], name, place, decimal: mark, dateOrder })
    const column = settled(built, options, place, notes)
    if (unit) notes.push(`The unit ${quoted(unit)} was dropped from the numbers in “${name}”.`)
    if (collectors[j].signs.has(':')) notes.push(`The times in “${name}” are counted in days.`)
    if (code && column.kind === 'categorical' && !column.fault) {
      notes.push(`Codes such as ${quoted(code)} in “${name}” were read as categories.`)
    }
    if (types.has(name)) return column
    if (mixesMarks && !options.decimal && column.kind === 'numeric' && !column.fault && mayBeThousands(column)) {
      return withMarkFault(column, source.name)
    }
    const isUnnamed = PLACEHOLDER.test(name)
    const mayIdentify = IDENTIFIER.test(name) || (isUnnamed && j === firstFilled && layout.headerRow > 0)
    if (mayIdentify && column.kind === 'numeric' && numbersTheRows(column)) return asLabels(column, rowCount)
    if (!isUnnamed && !isPastGap) return column
    const kept = marginalColumn(column, rowCount)
    if (isUnnamed && !kept && j > firstFilled) isPastGap = true
    return kept ?? (isUnnamed ? [] : column)
  })
  if (layout.totals) notes.push(`Sums or means of other rows were left out: ${listRows([...layout.totals])}.`)
  if (options.missing?.length) {
    notes.push(`Read as missing: ${listNames(options.missing.map((code) => quoted(String(code))))}.`)
  }
  for (const [name, code] of options.missingIn ?? []) notes.push(`Read as missing in “${name}”: ${quoted(code)}.`)
  const preparation = [...sheet.notes, ...layout.notes, ...notes, ...unusedNotes(columns, options)]
  return { table: { ...place, rowCount, columns, preparation }, decimal, dateOrder, namedTotal }
}

/** Reads the table that `layout` finds in the sheet, and reads it again if some of its rows prove to be totals. */
export function assembleTable(
  sheet: Sheet,
  layout: Layout,
  source: Table['source'],
  options: ImportOptions,
): Assembled {
  const first = assemble(sheet, layout, source, options)
  const totals = layout.lastRow ? [] : findTotals(first.table, first.namedTotal)
  return totals.length ? assemble(sheet, { ...layout, totals: new Set(totals) }, source, options) : first
}
