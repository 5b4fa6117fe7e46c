import { barShare, formatColumns, isNumeric, omittedRowsNote, rowCount, rowRange } from '../cells'
import { drawRow, type FigureRow, leastHeight } from '../drawing/draw-figure'
import type { Drawing } from '../drawing/drawing'
import type { Paper, SystemFonts } from '../options'
import { type Block, type FigureBlock, figuresPerRow, type Report, type TableBlock, type TextBlock } from '../report'
import { createTypesetter, type Typesetter } from './typesetter'

/** Lengths on paper are in points. */
export const PAPER: Record<Paper, { width: number; height: number }> = {
  a4: { width: 595.28, height: 841.89 },
  letter: { width: 612, height: 792 },
}
export const TEXT_WIDTH = 480
export const POINTS_PER_PIXEL = 0.75

/** Nobody reads more rows than this on paper. */
const MAX_ROWS = 500
/** A figure's labels are then 7 points high. */
const SMALLEST_SCALE = 0.85

export interface Heading {
  kind: 'heading'
  level: 1 | 2
  text: string
}

export interface Paragraph {
  kind: 'paragraph'
  text: string
  style?: TextBlock['style']
}

export interface PrintedColumn {
  label: string
  numeric: boolean
  cells: string[]
  /** The share of each cell that a bar fills. */
  bars: (number | undefined)[]
}

export interface PrintedTable {
  kind: 'table'
  /** With its number. */
  title: string
  caption: string
  columns: PrintedColumn[]
  marked: Set<number>
}

export interface PrintedFigure {
  kind: 'figure'
  title: string
  caption: string
  rows: Drawing[]
  /** A figure of one row can be drawn again at any height from `least`, to fill the end of a page. */
  squeeze?: { least: number; to(height: number): Drawing }
}

export interface Facts {
  kind: 'facts'
  facts: Report['provenance']
}

export type Item = Heading | Paragraph | PrintedTable | PrintedFigure | Facts

/** A report as PDF, Word and HTML all set it out: one run of numbered, formatted and drawn items. */
export interface Document {
  title: string
  author?: string
  /** The author, the data and the date. */
  byline: string
  notes?: string
  items: Item[]
  typesetter: Typesetter
}

function printTable(table: TableBlock): Omit<PrintedTable, 'title'> {
  const total = rowCount(table)
  const rows = rowRange(0, Math.min(total, table.rowLimit ?? MAX_ROWS, MAX_ROWS))
  const cells = formatColumns(table.columns, rows)
  const columns = table.columns.map((column, j) => ({
    label: column.label,
    numeric: isNumeric(column),
    cells: cells[j],
    bars: rows.map((row) => barShare(column, row)),
  }))
  const caption = `${table.caption} ${rows.length < total ? omittedRowsNote(rows.length, total) : ''}`.trim()
  return { kind: 'table', caption, columns, marked: new Set(table.marked) }
}

/** First the plot gets lower, and then the whole drawing a little smaller. */
function squeezable(row: FigureRow): PrintedFigure['squeeze'] {
  const tight = leastHeight(row)
  return {
    least: SMALLEST_SCALE * tight,
    to: (height) => drawRow({ ...row, width: row.width * Math.max(1, tight / height) }, Math.max(height, tight)),
  }
}

function printFigures(block: FigureBlock, sectionTitle: string, { widthOf }: Typesetter): PrintedFigure {
  const { figures } = block
  const [perRow, several] = [figuresPerRow(block), figures.length > 1]
  const rows = rowRange(0, Math.ceil(figures.length / perRow)).map((row): FigureRow => ({
    figures: figures.slice(row * perRow, (row + 1) * perRow),
    perRow,
    width: TEXT_WIDTH / POINTS_PER_PIXEL,
    titled: several,
    widthOf,
  }))
  const captions = figures.map(({ title, caption }) => caption && (several ? `${title}: ${caption}` : caption))
  const caption = [block.caption, ...captions].filter(Boolean).join('\n')
  const isSeries = figures.length > perRow || (several && !!block.caption)
  const titles = figures.map((figure) => figure.title).join('; ')
  const title = several
    ? (block.title ?? (isSeries ? sectionTitle : titles))
    : [...new Set([block.title ?? titles, titles])].join(': ')
  const squeeze = rows.length === 1 ? squeezable(rows[0]) : undefined
  return { kind: 'figure', title, caption, rows: rows.map((row) => drawRow(row)), squeeze }
}

/** Everything that will be set, in no particular order. */
const allText = (report: Report): string =>
  JSON.stringify(report, (key, value: unknown) => {
    if (key !== 'values' && key !== 'ids') return value
    return (value as unknown[]).slice(0, MAX_ROWS).filter((cell) => typeof cell === 'string')
  })

export function composeDocument(report: Report, systemFonts: SystemFonts): Document {
  const typesetter = createTypesetter(allText(report), systemFonts)
  let [tables, figures] = [0, 0]
  function itemsOf(block: Block, sectionTitle: string): Item[] {
    if (block.type === 'text') return [{ kind: 'paragraph', text: block.text, style: block.style }]
    if (block.type === 'table' && block.columns.length > 0 && !block.sheetsOnly) {
      return [{ ...printTable(block), title: `Table ${++tables}. ${block.title}` }]
    }
    if (block.type !== 'figures' || block.figures.length === 0) return []
    const figure = printFigures(block, sectionTitle, typesetter)
    return [{ ...figure, title: `Figure ${++figures}. ${figure.title}` }]
  }

  const items: Item[] = []
  for (const { title, notes, sections } of report.chapters) {
    if (report.chapters.length > 1 || title !== report.title) items.push({ kind: 'heading', level: 1, text: title })
    if (notes?.trim()) items.push({ kind: 'paragraph', text: notes.trim() })
    for (const section of sections) {
      const body = section.blocks.flatMap((block) => itemsOf(block, section.title))
      if (section.error) body.unshift({ kind: 'paragraph', style: 'warning', text: `Not computed. ${section.error}` })
      if (body.length > 0) items.push({ kind: 'heading', level: 2, text: section.title }, ...body)
    }
  }
  const level = report.chapters.length > 1 ? 1 : 2
  items.push({ kind: 'heading', level, text: 'About this report' }, { kind: 'facts', facts: report.provenance })
  const facts = ['Data', 'Date'].map((name) => report.provenance.find(({ label }) => label === name)?.value)
  const byline = [report.author, ...facts].filter(Boolean).join('  ·  ')
  return { title: report.title, author: report.author, byline, notes: report.notes, items, typesetter }
}
