import { formatCount, listNames } from '../../report/format'
import { mergeSimilarLevels, packLabels } from '../levels'
import { withStrays } from '../strays'
import { cellText, type Column, type Table } from '../table'
import { buildColumn } from './build-column'
import { MissingCodes, quoted } from './cells'
import { collectColumns } from './collect'
import type { Layout } from './layout'
import type { DecimalMark, ImportOptions } from './options'
import type { Sheet } from './sheet'

/** What all columns that prove anything agree on. */
function consensus<Reading>(readings: (Reading | undefined)[]): Reading | undefined {
  const proven = new Set(readings.filter((reading) => reading !== undefined))
  return proven.size === 1 ? [...proven][0] : undefined
}

/** Columns without a name are kept, but as labels if they only number the rows or hold remarks beside the table. */
function unnamedColumn(column: Column, isFirst: boolean, rowCount: number): Column | undefined {
  let filled = 0
  if (column.kind === 'numeric')
    filled = column.values.filter((value) => !Number.isNaN(value)).length + (column.strays?.rows.length ?? 0)
  else if (column.kind === 'categorical') filled = column.codes.filter((code) => code >= 0).length
  else return column
  if (filled === 0) return undefined
  const isIndex =
    isFirst &&
    column.kind === 'numeric' &&
    column.values.every(Number.isInteger) &&
    new Set(column.values).size === rowCount
  if (!isIndex && (filled >= rowCount / 2 || column.fault)) return column
  return packLabels(column.name, rowCount, (row) => cellText(column, row))
}

/** Reads the table that `layout` finds in the sheet. `decimal` is the mark that its numbers were found to use. */
export function assembleTable(
  sheet: Sheet,
  layout: Layout,
  source: Table['source'],
  options: ImportOptions,
): { table: Table; decimal?: DecimalMark } {
  const { names, written } = layout
  const types = new Map(options.types)
  const missing = new MissingCodes(options.missing)
  const settings = names.map((name) => ({
    type: types.get(name),
    decimal: options.decimal,
    dateOrder: options.dateOrder,
    missing,
  }))
  const { sheetRows, collectors, surveys, notes } = collectColumns(sheet, layout, source.name, settings)
  const [place, rowCount] = [{ source, sheetRows }, sheetRows.length]

  const proven = consensus(surveys.map((column) => column.decimal))
  const decimal = options.decimal ?? proven
  const dateOrder = options.dateOrder ?? consensus(surveys.map((column) => column.dateOrder))
  const isCommaFree = sheet.separator === ',' && !surveys.some((column) => column.decimal === ',')
  const [clearStrays, mergeSimilar] = [new Set(options.straysAsMissing), new Set(options.mergeSimilar)]
  const columns = names.flatMap((name, j) => {
    const { twofold, unit } = surveys[j]
    // Between commas, 1.234 is a decimal unless the file shows decimal commas.
    const mark = decimal ?? (isCommaFree && twofold?.includes('.') ? '.' : undefined)
    let column = buildColumn(collectors[j], surveys[j], {
      name,
      place,
      type: types.get(name),
      decimal: mark,
      dateOrder,
      missing,
    })
    if (unit) notes.push(`The unit ${quoted(unit)} was dropped from the numbers in “${name}”.`)
    if (column.kind === 'numeric' && column.strays && clearStrays.has(name)) {
      notes.push(`Stray text in ${formatCount(column.strays.rows.length, 'cell')} of “${name}” was read as missing.`)
      column = withStrays(column, [], [], place)
    }
    if (column.kind === 'categorical' && mergeSimilar.has(name)) {
      notes.push(`Levels of “${name}” that differ only by case or spacing were merged.`)
      column = mergeSimilarLevels(column)
    }
    const isUnnamed = /^(Unnamed: \d+)?$/.test(written[j]) && !types.has(name)
    return isUnnamed ? (unnamedColumn(column, j === 0 && layout.headerRow > 0, rowCount) ?? []) : column
  })
  if (options.missing?.length)
    notes.push(`Read as missing: ${listNames(options.missing.map((code) => quoted(String(code))))}.`)
  return { table: { ...place, rowCount, columns, preparation: [...sheet.notes, ...layout.notes, ...notes] }, decimal }
}
