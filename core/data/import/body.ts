import { InputError } from '../../errors'
import { formatCount, listNames } from '../../report/format'
import { cleanText, quoted } from './cells'
import type { Layout } from './layout'
import { isNumberText } from './numbers'
import { Form, Row, type Cell } from './row'
import { isEmptyRow, type Sheet } from './sheet'

const SUMMARY =
  /^\s*((grand |sub)?totals?|sum|mean|average|median|std\.? ?dev\.?|gesamt|summe|mittelwert|moyenne|合計|合计):?\s*$/i
const REMARK = /^(sources?|notes?)\s*:|^[*#†©] ?\p{L}.* |^\(\d+ rows/iu
/** More doubtful rows in a run than this are data. */
const MAX_FOOTER_ROWS = 100

/** Row numbers for a note, without keeping a million of them. */
class RowList {
  private readonly first: string[] = []
  count = 0

  add(number: number): void {
    if (this.count++ < 5) this.first.push(String(number))
  }

  toString(): string {
    const more = this.count - this.first.length
    return `${this.count === 1 ? 'row' : 'rows'} ${listNames(more ? [...this.first, formatCount(more, 'other')] : this.first)}`
  }
}

/** A quick test that nearly every row passes: the right length, some numbers, and no word such as “Total”. */
function isPlainlyData(row: Row, { written }: Layout): boolean {
  if (row.length !== written.length) return false
  let j = 0
  while (j < row.length && row.forms[j] === Form.blank) j++
  if (j === row.length) return false
  if (row.forms[j] !== Form.text) return true
  const text = row.text(j)
  if (text === written[j] || SUMMARY.test(text) || REMARK.test(text)) return false
  let others = 0
  while (++j < row.length && others < 2) if (row.forms[j] !== Form.blank) others++
  return others === 2 && /\w/.test(text)
}

/** Whether the row could be a total or a remark, were it below the table. */
function couldBeFooter(cells: string[], width: number, afterGap: boolean): boolean {
  const filled = cells.filter(Boolean)
  const [text] = filled
  if (isNumberText(text)) return false
  if (REMARK.test(text)) return true
  if (width === 1) return false
  const isProse = text.includes(': ') || text.split(' ').length > 3
  const isSparse = filled.length === 1 || cells.length < width
  return SUMMARY.test(text) || (isSparse && (afterGap || isProse))
}

/**
 * Passes on the rows of data, and returns notes on those that it left out or found short. `isKnown` says whether a
 * column has had a text before, which makes “Average” in the last row a level rather than a summary.
 */
export function readBody(
  sheet: Sheet,
  layout: Layout,
  file: string,
  take: (row: Row) => void,
  isKnown: (column: number, text: string) => boolean,
): string[] {
  const { written, lastHeading } = layout
  const width = written.length
  const [short, repeated] = [new RowList(), new RowList()]
  const spare = new Row()
  let held: { number: number; cells: Cell[] }[] = []
  let lastTaken = 0

  function accept(row: Row): void {
    let length = row.length
    while (length > width && cleanText(row.text(length - 1)) === '') length--
    if (length > width || (length < width && sheet.separator === ' ')) {
      const counts = `Row ${row.number} of ${file} has ${formatCount(length, 'cell')}, but the table has ${formatCount(width, 'column')}`
      const remedy = 'Put quotes around cells that hold the separator, or choose another separator or header row.'
      throw new InputError(`${counts}. ${remedy}`)
    }
    if (length < width && sheet.separator) short.add(row.number)
    lastTaken = row.number
    take(row)
  }
  function release(): void {
    for (const { number, cells } of held) accept(spare.setCells(number, cells))
    held = []
  }

  for (const row of sheet.rows()) {
    if (row.number <= lastHeading) continue
    if (!isPlainlyData(row, layout)) {
      const cells = row.toCells().map((cell) => cleanText(String(cell)))
      if (isEmptyRow(cells)) continue
      if (width > 1 && written.every((name, j) => name === (cells[j] ?? ''))) {
        repeated.add(row.number)
        continue
      }
      const first = cells.findIndex(Boolean)
      const afterGap = row.number > lastTaken + 1
      const doubtful = lastTaken > 0 && couldBeFooter(cells, width, afterGap) && !isKnown(first, cells[first])
      if (doubtful && held.length < MAX_FOOTER_ROWS) {
        held.push({ number: row.number, cells: row.toCells() })
        continue
      }
    }
    if (held.length) release()
    accept(row)
  }

  const notes: string[] = []
  if (short.count) notes.push(`The last cells are absent in ${short}, and were read as missing.`)
  if (repeated.count) notes.push(`The column names are repeated in ${repeated}, left out.`)
  if (held.length) {
    const footer = new RowList()
    for (const { number } of held) footer.add(number)
    notes.push(
      `Totals or remarks below the table were left out: ${footer}, from ${quoted(String(held[0].cells.find(Boolean)))}.`,
    )
  }
  return notes
}
