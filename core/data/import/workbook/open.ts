import { utf8toStringLoose } from '@exodus/bytes/utf8.js'
import { unzipSync } from 'fflate'
import { InputError } from '../../../errors'
import { formatCount, listNames } from '../../../report/format'
import { quoted } from '../cells'
import { findTableStart } from '../header'
import { LIMITS, tooLarge } from '../limits'
import { Row } from '../row'
import { headOf, type Sheet } from '../sheet'
import type { ByteSource } from '../source'
import type { Book, Worksheet } from './book'
import { openOds } from './ods'

type Packaging = 'zip' | 'compound' | 'markup'

const PREVIEW_ROWS = 5000
/** Far past what HTML or a spreadsheet allows. SheetJS would unfold it until memory ran out. */
const HUGE_SPAN = /(colspan|MergeAcross)\s*=\s*["']?\d{6}|(rowspan|MergeDown|:Index)\s*=\s*["']?\d{8}/i
const AS_CSV = 'Save the sheet as CSV.'

/** The paths in the archive, once its unpacked size is known to be within the limit. */
function listArchive(bytes: Uint8Array, refusal: InputError): string[] {
  const paths: string[] = []
  let unpacked = 0
  unzipSync(bytes, {
    filter: ({ name, size, originalSize }) => {
      paths.push(name)
      // An entry that states no size could unpack to deflate's greatest ratio.
      unpacked += originalSize || 1032 * size
      return false
    },
  })
  if (unpacked > LIMITS.workbookBytes) throw refusal
  return paths
}

const textOf = (bytes: Uint8Array, path: string): string =>
  utf8toStringLoose(unzipSync(bytes, { filter: ({ name }) => name === path })[path] ?? new Uint8Array())

const tooManyCells = (file: string): InputError => tooLarge(file, LIMITS.workbookCells, 'cells in a workbook', AS_CSV)

async function openBook(source: ByteSource, packaging: Packaging, preview: boolean): Promise<Book> {
  const refusal = tooLarge(source.name, LIMITS.workbookBytes / 1e6, 'MB when unpacked', AS_CSV)
  if (source.size > LIMITS.workbookBytes) throw refusal
  const bytes = source.read(0, source.size)
  const zipped = packaging === 'zip'
  const paths = zipped ? listArchive(bytes, refusal) : []
  const maxRows = preview ? PREVIEW_ROWS : undefined
  const openOther = async (): Promise<Book> => (await import('./sheetjs')).openOtherWorkbook(bytes, zipped, maxRows)
  if (paths.includes('xl/workbook.xml')) {
    const { hasMisleadingFormat, openXlsx } = await import('./xlsx')
    if (!hasMisleadingFormat(textOf(bytes, 'xl/styles.xml'))) {
      const { sheets, read } = await openXlsx(bytes, maxRows)
      const readSparse = async (index: number, error: Error): Promise<Worksheet> => {
        // hucre refuses a sheet whose formatted cells span too much, even if they are empty.
        if (!/ spans \d+ rows/.test(error.message)) throw error
        return (await openOther()).read(index)
      }
      return { sheets, read: (index) => read(index).catch((error) => readSparse(index, error)) }
    }
  }
  if (zipped && textOf(bytes, 'META-INF/manifest.xml').includes('encryption-data')) throw new Error('Encrypted')
  if (paths.includes('content.xml')) return openOds(textOf(bytes, 'content.xml'), tooManyCells(source.name), maxRows)
  const markup = packaging === 'markup' ? utf8toStringLoose(bytes) : ''
  if (markup.includes('<office:spreadsheet')) return openOds(markup, tooManyCells(source.name), maxRows)
  if (HUGE_SPAN.test(markup)) throw tooManyCells(source.name)
  return openOther()
}

function toSheet(worksheet: Worksheet, name: string, names: string[], file: string): Sheet {
  const { rows, hiddenRows, hasFilter, uncomputed, merges, partial } = worksheet
  const notes: string[] = []
  if (hiddenRows) notes.push(`The sheet hides ${formatCount(hiddenRows, 'row')}. Hidden rows are read like all others.`)
  else if (hasFilter) notes.push('The sheet has a filter. Any rows that it hides are read like all others.')
  if (uncomputed) {
    const remedy = 'Open the workbook in a spreadsheet and save it again to compute them.'
    notes.push(`Read as missing: ${formatCount(uncomputed, 'formula')} saved without a value. ${remedy}`)
  }
  // A group's name that is merged down its rows belongs to each of them. So does a name above a second row of names.
  const tall = merges.filter(
    ({ column, from, to }) => to > from && typeof rows[from]?.[column] === 'string' && rows[from][column],
  )
  for (const { column, from, to } of tall) {
    for (const cells of rows.slice(from + 1, to + 1)) {
      while (cells.length <= column) cells.push('')
      cells[column] = rows[from][column]
    }
  }
  if (tall.length) notes.push('Text that is merged down several rows was read in each of them.')

  let [width, capacity] = [0, 0]
  for (const cells of rows) {
    const length = cells.findLastIndex((cell) => cell !== '') + 1
    width = Math.max(width, length)
    if (length) capacity++
  }
  if (width * capacity > LIMITS.workbookCells) throw tooManyCells(file)
  function* sheetRows(): Generator<Row> {
    const row = new Row()
    for (const [i, cells] of rows.entries()) {
      if (!cells.some((cell) => cell !== '')) continue
      while (cells.length < width) cells.push('')
      cells.length = width
      yield row.setCells(i + 1, cells)
    }
  }
  return { name, names, width, capacity, notes, partial: partial ? { share: 0 } : undefined, rows: sheetRows }
}

/** The first visible sheet with a table of numbers, or else the longest. */
async function chooseSheet(book: Book, file: string, wanted?: string | number): Promise<Sheet> {
  const names = book.sheets.map((sheet) => sheet.name)
  const read = async (index: number): Promise<Sheet> => toSheet(await book.read(index), names[index], names, file)
  if (wanted !== undefined) {
    const index = names.includes(String(wanted)) ? names.indexOf(String(wanted)) : Number(wanted) - 1
    if (index in names) return read(index)
    throw new InputError(
      `${file} has no sheet ${quoted(String(wanted))}. Choose from ${listNames(names.map(quoted), 20)}.`,
    )
  }
  let longest: Sheet | undefined
  for (const index of [...names.keys()].sort((a, b) => +book.sheets[a].hidden - +book.sheets[b].hidden)) {
    if (book.sheets[index].hidden && longest?.capacity) break
    const sheet = await read(index)
    if (findTableStart(headOf(sheet.rows())).holdsTable) return sheet
    if (!longest || sheet.capacity > longest.capacity) longest = sheet
  }
  if (!longest) throw new InputError(`${file} has no sheets. Choose a workbook that holds a table.`)
  return longest
}

export async function openWorkbook(
  source: ByteSource,
  packaging: Packaging,
  sheet: string | number | undefined,
  preview: boolean,
): Promise<Sheet> {
  try {
    return await chooseSheet(await openBook(source, packaging, preview), source.name, sheet)
  } catch (cause) {
    if (cause instanceof InputError) throw cause
    // Both libraries tell these apart only in their messages.
    const fault = /password|encrypt/i.test((cause as Error).message)
      ? 'is protected by a password. Save a copy without one.'
      : 'is damaged, cut short or not a workbook. Get the file again, or save it anew as xlsx or CSV.'
    throw new InputError(`${source.name} ${fault}`, { cause })
  }
}
