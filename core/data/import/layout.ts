import { InputError } from '../../errors'
import { findTableStart, isUnits } from './header'
import { joinedNames, uniqueNames } from './names'
import { isNumberText } from './numbers'
import type { ImportOptions } from './options'
import { listRows, mode, type HeadRow, type Sheet } from './sheet'

/** The table's place in its sheet, and a name for each of the sheet's columns. */
export interface Layout {
  /** 0 if there is none. */
  headerRow: number
  /** Data start below this row. */
  lastHeading: number
  /** The last row of data, if the user gave it. */
  lastRow?: number
  /** The header row's cells, with '' for none. */
  written: string[]
  /** Unique, and never blank. */
  names: string[]
  /** Rows that were found to be the sum or mean of others. */
  totals?: Set<number>
  notes: string[]
}

/** Whether the numbers have decimal points, and no column could be the second half of numbers such as 1,234.5. */
function commasOnlySeparate(rows: HeadRow[]): boolean {
  const isTorn = (j: number): boolean =>
    rows.filter(({ cells }) => /^\d{3}(\.|$)/.test(cells[j])).length > 0.8 * rows.length
  return (
    rows.some(({ cells }) => cells.some((cell) => /^-?\d+\.\d+$/.test(cell))) &&
    !rows[0].cells.some((_, j) => j > 1 && isTorn(j))
  )
}

/** R leaves out the name of its first column, whose cells name the rows. */
function lacksRowNamesHeading(header: HeadRow, body: HeadRow[], separator: string): boolean {
  const longer = body.filter(({ cells }) => cells.length === header.cells.length + 1)
  const firsts = longer.map(({ cells }) => cells[0])
  // Between commas, one cell too many is more often a decimal comma.
  const mayNumber = separator !== ',' || longer.every((row) => row.quoted) || commasOnlySeparate(longer)
  return (
    longer.length > 0.8 * body.length &&
    longer.some(({ cells }) => cells.at(-1) !== '') &&
    new Set(firsts).size === firsts.length &&
    firsts.every((cell) => !isNumberText(cell) || (mayNumber && /^\d+$/.test(cell)))
  )
}

/** A table without names starts at its first row that is not mostly empty. */
function layoutWithoutNames(sheet: Sheet, head: HeadRow[], fromTop: boolean): Layout {
  const written = Array<string>(sheet.width ?? Math.max(...head.map(({ cells }) => cells.length))).fill('')
  const filled = head.map(({ cells }) => cells.filter(Boolean).length)
  const first = fromTop ? head[0] : head[filled.findIndex((count) => count > mode(filled) / 2)]
  const notes = ['No row of column names was found, so the columns are named by letter.']
  if (first !== head[0]) notes.push(`The rows above row ${first.number} were left out.`)
  return { headerRow: 0, lastHeading: first.number - 1, written, names: uniqueNames(written, notes), notes }
}

function layoutFrom(sheet: Sheet, head: HeadRow[], file: string, headerRow?: number): Layout {
  if (head.length === 0) throw new InputError(`${file} is empty. Choose a file that holds a table.`)
  const { header, captions } = findTableStart(head, headerRow)
  if (headerRow && !header) {
    throw new InputError(
      `Row ${headerRow} of ${file} holds no column names. Choose another (import option “headerRow”).`,
    )
  }
  if (!header) return layoutWithoutNames(sheet, head, headerRow === 0)

  const lastHeading = (captions.at(-1) ?? header).number
  const body = head.filter((row) => row.number > lastHeading)
  const joined = joinedNames(header, head[head.indexOf(header) - 1], captions[0])
  const isShifted = !!sheet.separator && lacksRowNamesHeading(header, body, sheet.separator)
  const isCommented =
    sheet.separator === ' ' &&
    header.cells[0] === '#' &&
    header.cells.length === mode(body.map(({ cells }) => cells.length)) + 1
  const shift = Number(isCommented) - Number(isShifted)
  const aligned = (cells: string[]): string[] =>
    Array.from({ length: sheet.width ?? joined.names.length - shift }, (_, j) => cells[j + shift] ?? '')

  const notes: string[] = []
  const nameRows = [header, ...(joined.from ? [joined.from] : [])].map((row) => row.number).sort((a, b) => a - b)
  const isBelowTitle = nameRows[0] > head[0].number
  if (isBelowTitle || joined.from) {
    notes.push(`The column names are in ${listRows(nameRows)}.${isBelowTitle ? ' The rows above were left out.' : ''}`)
  }
  if (isShifted) notes.push('There is one name fewer than there are columns, so the first column names the rows.')
  const described = captions.filter((row) => row !== joined.from)
  if (described.length) {
    const what = described.every(isUnits) ? 'Units' : 'Descriptions of the columns'
    notes.push(`${what} were left out: ${listRows(described.map((row) => row.number))}.`)
  }
  const names = aligned(joined.names).map((name) => name.replace(/\s+/g, ' '))
  return {
    headerRow: header.number,
    lastHeading,
    written: aligned(header.cells),
    names: uniqueNames(names, notes),
    notes,
  }
}

export function findLayout(sheet: Sheet, head: HeadRow[], file: string, { headerRow, lastRow }: ImportOptions): Layout {
  if (lastRow === undefined || head.length === 0) return layoutFrom(sheet, head, file, headerRow)
  const within = head.filter((row) => row.number <= lastRow)
  if (within.length < 2) throw new InputError(`${file} has no table above row ${lastRow + 1}. Give a later last row.`)
  const layout = layoutFrom(sheet, within, file, headerRow)
  return { ...layout, lastRow, notes: [...layout.notes, `Rows were read down to row ${lastRow}.`] }
}
