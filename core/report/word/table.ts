import {
  type ITableOptions,
  type Paragraph,
  Table,
  TableBorders,
  TableCell,
  TableLayoutType,
  TableRow,
  VerticalAlignTable,
  WidthType,
} from 'docx'
import { sumOf } from '../../numeric/arrays'
import { unpadded } from '../cells'
import { type Facts, type PrintedTable, TEXT_WIDTH } from '../document/document'
import { continued, fitTable, type FittedColumn } from '../document/fit-table'
import { CELL_PADDING, COLOURS, FACT_LABEL_WIDTH, STYLES } from '../document/style'
import type { TextWidth } from '../drawing/draw-figure'
import { wrapText } from '../wrap'
import { border, paragraph, twips } from './text'

/** A table of up to this many lines stays on one page. */
const KEPT_WHOLE = 16
/** A row with more text than this may break across pages. */
const LONG_CELL = 400

function fixedTable(widths: number[], rows: TableRow[], options: Partial<ITableOptions>): Table {
  const [x, y] = [twips(CELL_PADDING.x), twips(CELL_PADDING.y + 0.8)]
  return new Table({
    rows,
    layout: TableLayoutType.FIXED,
    columnWidths: widths.map(twips),
    width: { type: WidthType.DXA, size: twips(sumOf(widths)) },
    margins: { left: x, right: x, top: y, bottom: y },
    ...options,
  })
}

const alignmentOf = ({ numeric }: FittedColumn): 'left' | 'right' => (numeric ? 'right' : 'left')

/** Word wraps at spaces only, and would cut a name that is wider than its cell at any letter. */
function brokenAtJoints(text: string, width: number, widthOf: TextWidth): string {
  const measure = (part: string): number => widthOf(part, STYLES.cell.size, false)
  return text.split(' ').some((word) => measure(word) > width) ? wrapText(text, width, measure).join('\n') : text
}

function tablePart(columns: FittedColumn[], marked: Set<number>, widthOf: TextWidth): Table {
  const count = columns[0].cells.length
  const linesOf = (row: number): number =>
    Math.max(...columns.map(({ cells, width }) => Math.ceil(widthOf(cells[row], STYLES.cell.size, false) / width)))
  const lineCount = columns[0].cells.reduce((total, _, row) => total + linesOf(row), 0)
  const header = new TableRow({
    tableHeader: true,
    cantSplit: true,
    children: columns.map(
      (column) =>
        new TableCell({
          verticalAlign: VerticalAlignTable.BOTTOM,
          borders: { bottom: border(0.5, COLOURS.rule) },
          children: [paragraph(column.label, 'header', { alignment: alignmentOf(column), keepNext: true })],
        }),
    ),
  })
  const cell = (column: FittedColumn, row: number): TableCell => {
    const text = unpadded(column.cells[row])
    const lines = column.numeric ? text : brokenAtJoints(text, column.width - 2 * CELL_PADDING.x, widthOf)
    // An indent lines up the decimals, and leaves no stray spaces in a number that is copied.
    const right = twips(widthOf(column.cells[row].slice(text.length), STYLES.cell.size, false))
    const keepNext = lineCount <= KEPT_WHOLE || row < 2 || row >= count - 2 || undefined
    // It may use the padding on its left, so that a font wider than Arial does not break it in two.
    const indent = column.numeric ? { left: -twips(CELL_PADDING.x), right } : undefined
    const options = { alignment: alignmentOf(column), indent, keepNext }
    return new TableCell({ children: [paragraph(lines, 'cell', options, marked.has(row) || undefined)] })
  }
  const rows = columns[0].cells.map(
    (_, row) =>
      new TableRow({
        cantSplit: columns.every(({ cells }) => cells[row].length < LONG_CELL),
        children: columns.map((column) => cell(column, row)),
      }),
  )
  const edge = border(0.75, COLOURS.rule)
  const borders = { ...TableBorders.NONE, top: edge, bottom: edge, insideHorizontal: border(0.25, COLOURS.hairline) }
  return fixedTable(
    columns.map(({ width }) => width),
    [header, ...rows],
    { borders },
  )
}

export function wordTable(table: PrintedTable, widthOf: TextWidth): (Paragraph | Table)[] {
  const parts = fitTable(table, widthOf).flatMap((columns, k) => [
    paragraph(k === 0 ? table.title : continued(table.title), 'label'),
    tablePart(columns, table.marked, widthOf),
  ])
  return [...parts, paragraph(table.caption, 'caption')]
}

export function factsTable({ facts }: Facts): Table[] {
  const cell = (text: string, bold?: boolean): TableCell =>
    new TableCell({ children: [paragraph(text, 'cell', {}, bold)] })
  const rows = facts.map(({ label, value }) => new TableRow({ children: [cell(label, true), cell(value)] }))
  const widths = [FACT_LABEL_WIDTH, TEXT_WIDTH - FACT_LABEL_WIDTH]
  return rows.length > 0 ? [fixedTable(widths, rows, { borders: TableBorders.NONE })] : []
}
