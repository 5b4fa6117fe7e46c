import { InputError } from '../../errors'
import { formatCount } from '../../report/format'
import { cleanText, isUsualMissing, quoted } from './cells'
import type { Layout } from './layout'
import { isNumberText } from './numbers'
import { isSpaces } from './records'
import { Form, Row, type Cell } from './row'
import { DECORATION, isEmptyRow, listRows, type Sheet } from './sheet'

const TOTAL = 'total[se]?|totaal|sum|suma|summe|somme|gesamt(ergebnis)?|ergebnis|итого|всего|合計|合计|总计|總計'
const MEAN = 'mean|average|median|std\\.? ?dev\\.?|mittelwert|durchschnitt|moyenne|promedio|平均'
const SUMMARY = new RegExp(`^\\s*((grand |sub-?)?(${TOTAL})|${MEAN})( \\(.*\\))?:?\\s*$`, 'i')
/** These are summaries only below another. */
const FURTHER_SUMMARY =
  /^(n|count|s\.?[de]\.?m?|st\.? ?dev\.?|standard \w+|variance|min(imum)?|max(imum)?|range|cv):?$/i
/** As in “North Total”. Only its numbers can show that such a row is a subtotal. */
const ENDS_IN_TOTAL = new RegExp(`(^|[ -]|sub)(${TOTAL}):?\\s*$|^total `, 'i')
const REMARK = /^(sources?|notes?)\s*:|^[*#†©] ?\p{L}.* |^\(\d+ rows/iu
/** More doubtful rows in a run than this are data. */
const MAX_FOOTER_ROWS = 100

export interface Body {
  notes: string[]
  /** The numbers of the rows that were taken although they are named like a total. */
  namedTotal: number[]
}

/** The first cell that holds anything if it is text, '' if it is a number, and undefined in a row of blanks. */
function leadingText(row: Row): string | undefined {
  let j = 0
  while (j < row.length && row.forms[j] === Form.blank) j++
  return j === row.length ? undefined : row.forms[j] === Form.text ? row.text(j) : ''
}

/** A quick test that nearly every row passes: the right length, more than a remark, and no word such as “Total”. */
function isPlainlyData(row: Row, lead: string, { written }: Layout): boolean {
  if (row.length !== written.length) return false
  if (lead === '') return true
  let filled = 0
  for (let j = 0; j < row.length && filled < 3; j++) if (row.forms[j] !== Form.blank) filled++
  if (filled < 3 || lead === written[0] || lead === written[1]) return false
  return !SUMMARY.test(lead) && !DECORATION.test(lead.trim()) && cleanText(lead) !== ''
}

/** Whether the row could be a summary or a remark, were it below the table. `follows` another such row. */
function couldBeFooter(cells: string[], width: number, afterGap: boolean, follows: boolean): boolean {
  const filled = cells.filter(Boolean)
  const [text] = filled
  if (isNumberText(text)) return false
  if (width === 1) return REMARK.test(text)
  const isAlone = filled.slice(1).every((cell) => !/\p{L}/u.test(cell) || isNumberText(cell) || isUsualMissing(cell))
  if (isAlone && (SUMMARY.test(text) || ((follows || afterGap) && FURTHER_SUMMARY.test(text)))) return true
  const isSparse = filled.length <= Math.max(1, width / 2)
  if (filled.some(isNumberText)) return isSparse && filled.length === 2 && (afterGap || /:$|: /.test(text))
  const isProse = text.includes(': ') || text.split(' ').length > 3
  if (REMARK.test(text) || (cells.length === 1 && width > 2)) return true
  return (isSparse || cells.length < width) && (afterGap || follows || isProse)
}

function requireFittingLength(row: Row, width: number, sheet: Sheet, file: string): void {
  let length = row.length
  while (length > width && cleanText(row.text(length - 1)) === '') length--
  if (length <= width && (length === width || !isSpaces(sheet.separator))) return
  const counts = `Row ${row.number} of ${file} has ${formatCount(length, 'cell')}, but the table has ${formatCount(width, 'column')}`
  const remedy =
    length < width
      ? 'Write NA in its empty cells, or choose another separator.'
      : 'Put quotes around cells that hold the separator, or choose another separator or header row.'
  throw new InputError(`${counts}. ${remedy}`)
}

/**
 * Passes on the rows of data, and notes those that it left out or found short. `isKnown` says whether a column has had
 * a text before, which makes “Average” in the last row a level rather than a summary.
 */
export function readBody(
  sheet: Sheet,
  layout: Layout,
  file: string,
  take: (row: Row) => void,
  isKnown: (column: number, text: string) => boolean,
): Body {
  const { written, lastHeading, lastRow, totals } = layout
  const width = written.length
  const [short, repeated, comments, breaks, namedTotal]: number[][] = [[], [], [], [], []]
  const spare = new Row()
  let held: { number: number; cells: Cell[] }[] = []
  let lastTaken = 0

  function accept(row: Row): void {
    if (row.length !== width) requireFittingLength(row, width, sheet, file)
    if (row.length < width) short.push(row.number)
    lastTaken = row.number
    take(row)
  }

  for (const row of sheet.rows()) {
    if (lastRow && row.number > lastRow) break
    const lead = leadingText(row)
    if (lead === undefined || row.number <= lastHeading || totals?.has(row.number)) continue
    if (lead && ENDS_IN_TOTAL.test(lead)) namedTotal.push(row.number)
    if (held.length || !isPlainlyData(row, lead, layout)) {
      const cells = row.toCells().map((cell) => cleanText(String(cell)))
      if (isEmptyRow(cells)) continue
      if (width > 1 && written.every((name, j) => name === (cells[j] ?? ''))) {
        repeated.push(row.number)
        continue
      }
      if (width > 1 && cells[0].startsWith('# ') && !cells.some(isNumberText)) {
        comments.push(row.number)
        continue
      }
      const first = cells.findIndex(Boolean)
      const doubtful =
        !lastRow && lastTaken > 0 && couldBeFooter(cells, width, row.number > lastTaken + 1, held.length > 0)
      const isLevel = (): boolean => isKnown(first, cells[first]) || held.at(-1)?.cells[first] === cells[first]
      if (doubtful && !isLevel() && held.length < MAX_FOOTER_ROWS) {
        held.push({ number: row.number, cells: row.toCells() })
        continue
      }
      if (held.length && held[0].number > lastTaken + 1) breaks.push(held[0].number)
      for (const { number, cells } of held) accept(spare.setCells(number, cells))
      held = []
    }
    accept(row)
  }

  const notes: string[] = []
  if (short.length) notes.push(`The last cells are absent in ${listRows(short)}, and were read as missing.`)
  if (breaks.length) {
    notes.push(`A gap and a heading interrupt the table at ${listRows(breaks)}. What follows was read as part of it.`)
  }
  if (repeated.length) notes.push(`Repeats of the column names were left out: ${listRows(repeated)}.`)
  if (comments.length) notes.push(`Comments were left out: ${listRows(comments)}.`)
  if (held.length) {
    const start = quoted(String(held[0].cells.find(Boolean)))
    const rows = listRows(held.map(({ number }) => number))
    notes.push(`Totals or remarks below the table were left out: ${rows}, starting with ${start}.`)
  }
  return { notes, namedTotal }
}
