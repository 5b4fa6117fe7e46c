import { unpadded } from '../cells'
import type { PrintedTable } from '../document/document'
import { continued, fitTable, type FittedColumn } from '../document/fit-table'
import { CELL_PADDING, COLOURS, STYLES } from '../document/style'
import { type Lettering, lineHeight, type Pages } from './pages'

/** The fewest rows that start or end a table on a page. */
const ROWS_TOGETHER = 3
/** A table up to this share of a page moves to the next one rather than break. */
const KEPT_WHOLE = 0.35
const HEADER_PADDING = 3

interface Row {
  lines: string[][]
  lettering: Lettering
  height: number
}

interface Part {
  title: string
  columns: FittedColumn[]
  header: Row
  rows: Row[]
  /** Only the last part has it. */
  caption: string
}

function layOutRow(pages: Pages, columns: FittedColumn[], cells: string[], lettering: Lettering): Row {
  const lines = cells.map((cell, j) => pages.wrap(cell, columns[j].width - 2 * CELL_PADDING.x, lettering))
  const height = Math.max(...lines.map((cell) => cell.length)) * lineHeight(lettering) + 2 * CELL_PADDING.y
  return { lines, lettering, height }
}

export function layOutTable(pages: Pages, table: PrintedTable): Part[] {
  return fitTable(table, pages.typesetter.widthOf).map((columns, k, all) => ({
    title: k === 0 ? table.title : continued(table.title),
    columns,
    header: layOutRow(
      pages,
      columns,
      columns.map(({ label }) => label),
      STYLES.header,
    ),
    rows: columns[0].cells.map((_, row) =>
      layOutRow(
        pages,
        columns,
        columns.map(({ cells }) => cells[row]),
        { ...STYLES.cell, bold: table.marked.has(row) },
      ),
    ),
    caption: k === all.length - 1 ? table.caption : '',
  }))
}

const heightOfRows = (rows: Row[]): number => rows.reduce((total, row) => total + row.height, 0)

/** What must fit below a part's title for it to start on this page. */
export function openingHeight(pages: Pages, { header, rows, caption }: Part): number {
  const whole = heightOfRows(rows) + pages.heightOf(caption, STYLES.caption)
  const limit = KEPT_WHOLE * pages.capacity
  const body = whole <= limit ? whole : Math.min(limit, heightOfRows(rows.slice(0, ROWS_TOGETHER + 1)))
  return header.height + HEADER_PADDING + body + 1
}

/** Line `index` of each cell; a header's cells sit on their last line. */
function drawLine(
  pages: Pages,
  columns: FittedColumn[],
  { lines, lettering }: Row,
  index: (cell: string[]) => number,
): void {
  let x = pages.left
  columns.forEach(({ width, numeric }, j) => {
    const text = lines[j][index(lines[j])] ?? ''
    const indent = numeric ? width - CELL_PADDING.x - pages.widthOf(text, lettering) : CELL_PADDING.x
    pages.line(unpadded(text), x + indent, pages.y, lettering)
    x += width
  })
  pages.y += lineHeight(lettering)
}

const lineCount = ({ lines }: Row): number => Math.max(...lines.map((cell) => cell.length))

function drawBars(pages: Pages, columns: FittedColumn[], row: number): void {
  let x = pages.left
  for (const { width, bars } of columns) {
    const share = bars[row]
    if (share) pages.box(x + 2, pages.y + CELL_PADDING.y, share * (width - 4), lineHeight(STYLES.cell), COLOURS.bar)
    x += width
  }
}

export function drawPart(pages: Pages, part: Part): void {
  const { columns, header, rows } = part
  const width = columns.reduce((total, column) => total + column.width, 0)

  function open(title: string): void {
    pages.paragraph(title, STYLES.label, openingHeight(pages, part))
    pages.reserve(0)
    pages.rule(width, 0.8, COLOURS.rule)
    pages.y += CELL_PADDING.y + HEADER_PADDING / 2
    const count = lineCount(header)
    for (let k = 0; k < count; k++) drawLine(pages, columns, header, (cell) => k - count + cell.length)
    pages.y += CELL_PADDING.y + HEADER_PADDING / 2
    pages.rule(width, 0.5, COLOURS.rule)
  }

  function breakPage(): void {
    pages.rule(width, 0.5, COLOURS.rule)
    pages.turn()
    open(continued(part.title))
  }

  open(part.title)
  const limit = KEPT_WHOLE * pages.capacity
  rows.forEach((row, index) => {
    const closing =
      index === rows.length - ROWS_TOGETHER
        ? heightOfRows(rows.slice(index)) + pages.heightOf(part.caption, STYLES.caption)
        : Infinity
    // A row too tall to move whole breaks between its lines.
    const needed = [closing, row.height].find((height) => height <= limit) ?? 2 * lineHeight(row.lettering)
    if (index > 0 && pages.y + needed > pages.bottom) breakPage()
    else if (index > 0) pages.rule(width, 0.3, COLOURS.hairline)
    drawBars(pages, columns, index)
    pages.y += CELL_PADDING.y
    for (let k = 0; k < lineCount(row); k++) {
      if (pages.y + lineHeight(row.lettering) > pages.bottom) breakPage()
      drawLine(pages, columns, row, () => k)
    }
    pages.y += CELL_PADDING.y
  })
  pages.rule(width, 0.8, COLOURS.rule)
  pages.paragraph(part.caption, STYLES.caption)
}
