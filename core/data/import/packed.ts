import { isNumberText } from './numbers'
import { isSpaces, records } from './records'
import type { Row } from './row'
import { detectSeparator } from './separator'
import { headOf, mode, type Sheet } from './sheet'

/** A spreadsheet that expected another separator puts each line of a CSV into one cell. This splits them again. */
export function withLinesSplit(sheet: Sheet, file: string): Sheet {
  const head = headOf(sheet.rows())
  if (head.length < 3 || head.some(({ cells }) => cells.slice(1).some(Boolean))) return sheet
  if (head.slice(1).every(({ cells }) => isNumberText(cells[0]))) return sheet
  const start = head.map(({ cells }) => `${cells[0]}\n`).join('')
  const separator = detectSeparator(start, file)
  const widths = headOf(records([start], separator, file, true)).map(({ cells }) => cells.length)
  if (isSpaces(separator) || mode(widths) < 2 || widths.some((width) => width !== mode(widths))) return sheet

  function* rows(): Generator<Row> {
    let number = 0
    function* lines(): Generator<string> {
      for (const row of sheet.rows()) {
        number = row.number
        yield `${row
          .toCells()
          .filter((cell) => cell !== '')
          .join(separator)}\n`
      }
    }
    for (const row of records(lines(), separator, file)) yield Object.assign(row, { number })
  }
  const note = `Each row stood in one cell, and was split at ${separator === '\t' ? 'its tabs' : `“${separator}”`}.`
  return { ...sheet, separator, width: undefined, notes: [...sheet.notes, note], rows }
}
