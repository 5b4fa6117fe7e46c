import { isUsualMissing } from '../cells'
import { parseDate } from '../dates'
import { LIMITS } from '../limits'
import type { Cell } from '../row'
import { dateCell, serialOf1970, type Book, type Worksheet } from './book'

// OpenDocument 1.3, part 3, chapter 9. Both libraries take three times as long, and tell of no hidden rows or sheets.

const ATTRIBUTES = String.raw`[^>"]*(?:"[^"]*"[^>"]*)*`
const TABLE = new RegExp(String.raw`<table:table(\s${ATTRIBUTES})>`, 'g')
const ROW_OR_CELL = new RegExp(String.raw`<(table:(?:table-row|(?:covered-)?table-cell))(?![-\w])(${ATTRIBUTES})>`, 'g')
const HIDDEN_STYLE =
  /<style:style\s[^>]*style:name="([^"]*)"[^>]*>\s*<style:table-properties[^>]*table:display="false"/g
const DATE_FORMAT = /<number:date-style\s[^>]*style:name="([^"]*)"/g
const FORMATTED_STYLE = /<style:style\s[^>]*data-style-name=[^>]*>/g
const NOTE_OR_DRAWING = /<(office:annotation|draw:[\w-]+)(?:\s[^>]*)?(?<!\/)>[^]*?<\/\1>/g
const PARAGRAPH = /<text:p(?:\s[^>]*)?(?<!\/)>([^]*?)<\/text:p>/g
const DURATION = /^(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }

const unescaped = (text: string): string =>
  text.replace(/&(?:#(x?[\da-f]+)|(lt|gt|amp|quot|apos));/gi, (whole, code?: string, name?: string) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name!] ?? whole),
  )

/** `start` is the attribute's name with its equals sign and quote. */
function attribute(attributes: string, start: string): string | undefined {
  const at = attributes.indexOf(start)
  return at < 0 ? undefined : attributes.slice(at + start.length, attributes.indexOf('"', at + start.length))
}

function textOf(content: string): string {
  const paragraphs = [...content.replace(NOTE_OR_DRAWING, '').matchAll(PARAGRAPH)].map(([, inner]) =>
    inner
      .replace(/<text:(s|tab)\b[^>]*>/g, ' ')
      .replace(/<text:line-break[^>]*>/g, '\n')
      .replace(/<[^>]*>/g, ''),
  )
  return unescaped(paragraphs.join('\n'))
}

function daysIn(duration: string): Cell {
  const parts = DURATION.exec(duration)
  if (!parts) return duration
  const [days, hours, minutes, seconds] = parts.slice(2).map((part) => Number(part ?? 0))
  return (parts[1] ? -1 : 1) * (days + (3600 * hours + 60 * minutes + seconds) / 86_400)
}

/** The styles that show a plain number as a date. */
function dateStylesIn(styles: string): string[] {
  const formats = [...styles.matchAll(DATE_FORMAT)].map(([, name]) => name)
  return (styles.match(FORMATTED_STYLE) ?? [])
    .filter((tag) => formats.includes(attribute(tag, 'data-style-name="')!))
    .flatMap((tag) => attribute(tag, 'style:name="') ?? [])
}

function cellOf(attributes: string, content: string, dateStyles: string[]): Cell {
  const value = attribute(attributes, 'office:value="')
  if (value) {
    // Excel stores an error as 0, and shows it only in the text.
    if (value === '0' && content.includes('>#') && isUsualMissing(textOf(content))) return ''
    const isDate = dateStyles.length > 0 && dateStyles.includes(attribute(attributes, 'table:style-name="') ?? '')
    return isDate ? dateCell(Number(value), false) : Number(value)
  }
  const date = attribute(attributes, 'office:date-value="')
  if (date) return dateCell(parseDate(date, 'day-first') + serialOf1970(false), false)
  const time = attribute(attributes, 'office:time-value="')
  if (time) return daysIn(time)
  const stored = attribute(attributes, 'office:boolean-value="') ?? attribute(attributes, 'office:string-value="')
  return stored === undefined ? textOf(content) : unescaped(stored)
}

/** A few bytes can repeat a cell billions of times, so cells are counted before they are unfolded. */
function readSheet(xml: string, dateStyles: string[], maxRows: number, tooManyCells: Error): Worksheet {
  const sheet: Worksheet = { rows: [], hiddenRows: 0, hasFilter: false, uncomputed: 0, merges: [] }
  let [cells, rowAttributes]: [Cell[], string] = [[], '']
  let [row, repeats, column, cellCount] = [0, 0, 0, 0]
  function endRow(): void {
    if (cells.length > 0) {
      cellCount += repeats * cells.length
      if (cellCount > LIMITS.workbookCells || row > LIMITS.workbookCells) throw tooManyCells
      while (sheet.rows.length < row) sheet.rows.push([])
      for (let k = 0; k < repeats; k++) sheet.rows.push(k === 0 ? cells : [...cells])
      if (/visibility="(collapse|filter)"/.test(rowAttributes)) sheet.hiddenRows += repeats
    }
    row += repeats
  }

  const tags = new RegExp(ROW_OR_CELL)
  for (let tag; (tag = tags.exec(xml));) {
    const [, name, attributes] = tag
    if (name === 'table:table-row') {
      endRow()
      if (sheet.rows.length >= maxRows) return { ...sheet, partial: true }
      repeats = Number(attribute(attributes, 'rows-repeated="') ?? 1)
      rowAttributes = attributes
      cells = []
      column = 0
      continue
    }
    const end = attributes.endsWith('/') ? tags.lastIndex : xml.indexOf('</table:', tags.lastIndex)
    if (end < 0) throw new Error('A cell is not closed')
    const cell = cellOf(attributes, xml.slice(tags.lastIndex, end), dateStyles)
    tags.lastIndex = end
    const isPlain = !attributes.includes('table:number-')
    const next = column + (isPlain ? 1 : Number(attribute(attributes, 'columns-repeated="') ?? 1))
    if (cell !== '') {
      if (next > LIMITS.columns) throw tooManyCells
      while (cells.length < next) cells.push(cells.length < column ? '' : cell)
    } else if (attributes.includes('table:formula=') && !attributes.includes('value-type=')) sheet.uncomputed++
    if (!isPlain && (attribute(attributes, 'columns-spanned="') ?? '1') === '1') {
      const span = Number(attribute(attributes, 'rows-spanned="') ?? 1)
      if (span > 1) sheet.merges.push({ column, from: row, to: row + span - 1 })
    }
    column = next
  }
  endRow()
  return sheet
}

/** From the text of content.xml. */
export function openOds(xml: string, tooManyCells: Error, maxRows = Infinity): Book {
  const body = xml.indexOf('<office:spreadsheet')
  if (body < 0 || !xml.includes('</office:spreadsheet>', xml.length - 1000)) throw new Error('No whole spreadsheet')
  const hiddenStyles = [...xml.slice(0, body).matchAll(HIDDEN_STYLE)].map(([, name]) => name)
  const dateStyles = dateStylesIn(xml.slice(0, body))
  const tables: (Book['sheets'][number] & { xml: string })[] = []
  const starts = new RegExp(TABLE)
  for (let start; (start = starts.exec(xml));) {
    const [, attributes] = start
    const from = starts.lastIndex
    if (!attributes.endsWith('/')) starts.lastIndex = Math.max(from, xml.indexOf('</table:table>', from))
    const name = attribute(attributes, 'table:name="')
    const hidden = hiddenStyles.includes(attribute(attributes, 'table:style-name="') ?? '')
    if (name) tables.push({ name: unescaped(name), hidden, xml: xml.slice(from, starts.lastIndex) })
  }
  return { sheets: tables, read: async (index) => readSheet(tables[index].xml, dateStyles, maxRows, tooManyCells) }
}
