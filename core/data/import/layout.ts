import { InputError } from '../../errors'
import { listNames } from '../../report/format'
import { columnLetters, quoted } from './cells'
import { findTableStart } from './header'
import { isNumberText } from './numbers'
import { mode, type HeadRow, type Sheet } from './sheet'

/** The table's place in its sheet, and a name for each of the sheet's columns. */
export interface Layout {
  /** 0 if there is none. */
  headerRow: number
  /** Data start below this row. */
  lastHeading: number
  /** As written, with '' for none. */
  written: string[]
  /** Unique, and never blank. */
  names: string[]
  notes: string[]
}

/** R leaves out the name of its first column, whose cells name the rows. */
function lacksRowNamesHeading(header: HeadRow, body: HeadRow[]): boolean {
  const longer = body.filter(({ cells }) => cells.length === header.cells.length + 1)
  const firsts = longer.map(({ cells }) => cells[0])
  return (
    longer.length > 0.8 * body.length &&
    longer.some(({ cells }) => cells.at(-1) !== '') &&
    new Set(firsts).size === firsts.length &&
    firsts.every((cell) => /^\d+$/.test(cell) || !isNumberText(cell))
  )
}

function uniqueNames(written: string[], notes: string[]): string[] {
  const taken = new Set(written)
  const repeats = new Map<string, number>()
  const renamed: string[] = []
  const names = written.map((text, j) => {
    const base = text || `Column ${columnLetters(j)}`
    let [name, repeat] = [base, repeats.get(base) ?? 0]
    if (repeat > 0 || (!text && taken.has(base))) {
      repeat = Math.max(repeat, 1)
      do name = `${base} (${++repeat})`
      while (taken.has(name))
      renamed.push(quoted(name))
    }
    repeats.set(base, Math.max(repeat, 1))
    taken.add(name)
    return name
  })
  if (renamed.length) notes.push(`Repeated column names were numbered: ${listNames(renamed, 5)}.`)
  return names
}

export function findLayout(sheet: Sheet, head: HeadRow[], file: string, headerRow?: number): Layout {
  if (head.length === 0) throw new InputError(`${file} is empty. Choose a file that holds a table.`)
  const { header, units } = findTableStart(head, headerRow)
  if (headerRow && !header) {
    throw new InputError(`Row ${headerRow} of ${file} holds no column names. Choose another header row (headerRow).`)
  }
  const notes: string[] = []
  let written = header?.cells.map((cell) => cell.replace(/\s+/g, ' ')) ?? []
  const body = head.filter((row) => row.number > (header?.number ?? 0))
  const usual = mode(body.map(({ cells }) => cells.length))
  if (header && sheet.separator && lacksRowNamesHeading(header, body)) written = ['', ...written]
  if (sheet.separator === ' ' && written[0] === '#' && written.length === usual + 1) written.shift()
  const width = sheet.width ?? (header ? written.length : Math.max(...head.map(({ cells }) => cells.length)))
  written = Array.from({ length: width }, (_, j) => written[j] ?? '')

  if (!header) notes.push('No row of column names was found, so the columns are named by letter.')
  else if (header !== head[0])
    notes.push(`The column names are in row ${header.number}. The rows above it were left out.`)
  if (units) notes.push(`Row ${units.number} holds units, and was left out.`)
  const firstData = header ? 0 : head.find(({ cells }) => cells.filter(Boolean).length > usual / 2)?.number
  const lastHeading = (units ?? header)?.number ?? (headerRow === 0 ? 0 : (firstData ?? 1) - 1)
  if (!header && lastHeading >= head[0].number) notes.push(`The rows above row ${lastHeading + 1} were left out.`)
  return { headerRow: header?.number ?? 0, lastHeading, written, names: uniqueNames(written, notes), notes }
}
