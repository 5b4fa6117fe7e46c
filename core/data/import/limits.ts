import { InputError } from '../../errors'
import { formatInteger } from '../../report/format'

/** Above what analysts bring, and low enough to refuse before memory runs out. docs/data.md lists them. */
export const LIMITS = {
  textBytes: 5e9,
  cells: 250e6,
  rows: 50e6,
  columns: 100_000,
  rowCharacters: 20e6,
  /** Labels and dates, which are held as strings while a file is read. */
  distinctTexts: 25e6,
  levels: 10_000,
  workbookBytes: 400e6,
  workbookCells: 20e6,
}

export const FEWER = 'Save fewer rows or columns.'

export function tooLarge(file: string, limit: number, unit: string, remedy: string): InputError {
  return new InputError(`${file} is too large: the limit is ${formatInteger(limit)} ${unit}. ${remedy}`)
}
