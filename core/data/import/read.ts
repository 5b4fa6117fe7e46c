import { InputError } from '../../errors'
import { inlineRuntime, type Runtime } from '../../runtime'
import type { Column, Table } from '../table'
import { gridRows } from '../view/grid'
import { summariseColumn, suspectCode } from '../view/summary'
import type { ImportPreview } from '../view/types'
import { similarLevels } from '../levels'
import { assembleTable } from './assemble'
import { findLayout } from './layout'
import type { ImportOptions } from './options'
import { withLinesSplit } from './packed'
import { headOf, type Sheet } from './sheet'
import type { ByteSource } from './source'
import { openTextFile } from './text-file'

const ZIP = 'PK\x03\x04'
const COMPOUND_FILE = '\xd0\xcf\x11\xe0'
const MARKUP = /^(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|meta)/i
const SHOWN = { rows: 100, columns: 200, topRows: 30, topCells: 8, doubtful: 50 }

/** By its content, since exports are often named for another format. */
async function openSheet(
  source: ByteSource,
  options: ImportOptions,
  runtime: Runtime,
  preview: boolean,
): Promise<Sheet> {
  const start = String.fromCharCode(...source.read(0, 64))
  const packaging = start.startsWith(ZIP)
    ? 'zip'
    : start.startsWith(COMPOUND_FILE)
      ? 'compound'
      : MARKUP.test(start) && 'markup'
  if (!packaging) {
    const sheet = await openTextFile(source, options, runtime, preview)
    return options.separator ? sheet : withLinesSplit(sheet, source.name)
  }
  runtime.progress('Reading the workbook')
  const { openWorkbook } = await import('./workbook/open')
  return withLinesSplit(await openWorkbook(source, packaging, options.sheet, preview), source.name)
}

const sourceOf = ({ name, checksum }: ByteSource, sheet: Sheet): Table['source'] => ({
  name,
  checksum,
  ...(sheet.name !== undefined && { sheet: sheet.name }),
})

const placeOf = (source: ByteSource, { name, names }: Sheet): string =>
  names && names.length > 1 ? `${source.name} (sheet “${name}”)` : source.name

const isDoubtful = (column: Column): boolean =>
  !!column.fault ||
  (column.kind === 'categorical' && similarLevels(column).length > 0) ||
  (column.kind === 'numeric' && suspectCode(column) !== undefined)

export async function readTable(source: ByteSource, options: ImportOptions, runtime: Runtime): Promise<Table> {
  const sheet = await openSheet(source, options, runtime, false)
  const layout = findLayout(sheet, headOf(sheet.rows(), options.headerRow), placeOf(source, sheet), options)
  return assembleTable(sheet, layout, sourceOf(source, sheet), options).table
}

/** How `readTable` would read the file, judged by its start if it is large. It throws if no option could help. */
export async function previewImport(source: ByteSource, options: ImportOptions): Promise<ImportPreview> {
  const sheet = await openSheet(source, options, inlineRuntime(), true)
  const preview: ImportPreview = {
    name: source.name,
    sheets: sheet.names,
    sheet: sheet.name,
    separator: sheet.separator,
    encoding: sheet.encoding,
    headerRow: options.headerRow ?? 0,
    top: [],
    notes: [],
    partial: !!sheet.partial,
    rowCount: 0,
    columnCount: 0,
    columns: [],
    rows: [],
    doubtful: [],
  }
  try {
    preview.top = headOf(sheet.rows())
      .slice(0, SHOWN.topRows)
      .map(({ number, cells }) => ({ sheetRow: number, cells: cells.slice(0, SHOWN.topCells) }))
    const layout = findLayout(sheet, headOf(sheet.rows(), options.headerRow), placeOf(source, sheet), options)
    preview.headerRow = layout.headerRow
    const { table, decimal, dateOrder } = assembleTable(sheet, layout, sourceOf(source, sheet), options)
    const doubtful = table.columns.filter(isDoubtful)
    return {
      ...preview,
      decimal,
      dateOrder,
      notes: table.preparation,
      rowCount: Math.min(Math.round(table.rowCount / (sheet.partial?.share || 1)), options.lastRow ?? Infinity),
      columnCount: table.columns.length,
      columns: table.columns.slice(0, SHOWN.columns).map(summariseColumn),
      rows: gridRows(table, { row: 0, rows: SHOWN.rows, column: 0, columns: SHOWN.columns }),
      doubtful: doubtful.slice(0, SHOWN.doubtful).map(summariseColumn),
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return { ...preview, problem: error.message }
  }
}
