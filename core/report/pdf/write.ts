import { toBytes } from 'pdfkit/output'
import {
  type Document,
  type Facts,
  type Heading,
  type Item,
  POINTS_PER_PIXEL,
  type PrintedFigure,
  TEXT_WIDTH,
} from '../document/document'
import { COLOURS, FACT_LABEL_WIDTH, STYLES, type TextStyle } from '../document/style'
import type { Paper } from '../options'
import { shorten } from '../wrap'
import { drawingHeight, placeDrawing } from './drawing'
import { lineHeight, Pages } from './pages'
import { drawPart, layOutTable, openingHeight } from './table'

const PANEL_ROW_GAP = 6
const CONTENTS: TextStyle = { ...STYLES.body, before: 1.5, after: 1.5 }

const headingStyle = ({ level }: Heading): TextStyle => (level === 1 ? STYLES.heading1 : STYLES.heading2)

const labelHeight = (pages: Pages, title: string): number => pages.heightOf(title, STYLES.label) + STYLES.label.after

const isFinding = (item?: Item): boolean => item?.kind === 'paragraph' && item.style === 'finding'

/** A row of a figure with what must follow it on the page. */
function rowHeight(pages: Pages, { rows, caption }: PrintedFigure, row: number): number {
  return drawingHeight(rows[row]) + (row === rows.length - 1 ? pages.heightOf(caption, STYLES.caption) : 0) + 1
}

/** The height that a figure can give up. */
const slack = ({ rows, squeeze }: PrintedFigure): number =>
  squeeze ? Math.max(0, rows[0].height - squeeze.least) * POINTS_PER_PIXEL : 0

/** Made lower, if that keeps it on this page. */
function fitted(pages: Pages, figure: PrintedFigure): PrintedFigure {
  const excess = labelHeight(pages, figure.title) + rowHeight(pages, figure, 0) - pages.room(STYLES.label.before)
  if (excess <= 0 || excess > slack(figure)) return figure
  return { ...figure, rows: [figure.squeeze!.to(Math.floor(figure.rows[0].height - excess / POINTS_PER_PIXEL))] }
}

function drawFigure(pages: Pages, figure: PrintedFigure): void {
  pages.paragraph(figure.title, STYLES.label, rowHeight(pages, figure, 0))
  figure.rows.forEach((drawing, row) => {
    pages.reserve(row ? rowHeight(pages, figure, row) : drawingHeight(drawing), row ? PANEL_ROW_GAP : 0)
    placeDrawing(pages, drawing)
  })
  pages.paragraph(figure.caption, STYLES.caption)
}

function drawFacts(pages: Pages, { facts }: Facts): void {
  for (const { label, value } of facts) {
    const labels = pages.wrap(label, FACT_LABEL_WIDTH - 8, STYLES.note)
    const values = pages.wrap(value, TEXT_WIDTH - FACT_LABEL_WIDTH, STYLES.cell)
    for (let k = 0; k < Math.max(labels.length, values.length); k++) {
      pages.reserve(lineHeight(STYLES.cell), k ? 0 : 2.5)
      pages.line(labels[k] ?? '', pages.left, pages.y, STYLES.note)
      pages.line(values[k] ?? '', pages.left + FACT_LABEL_WIDTH, pages.y, STYLES.cell)
      pages.y += lineHeight(STYLES.cell)
    }
  }
}

/** The height of the start of `items[index]`, which a heading before it must keep on its own page. */
function startHeight(pages: Pages, items: Item[], index: number): number {
  const item = items[index]
  switch (item.kind) {
    case 'heading':
      return pages.heightOf(item.text, headingStyle(item)) + startHeight(pages, items, index + 1)
    case 'paragraph':
      return Math.min(84, pages.heightOf(item.text, STYLES[item.style ?? 'body']))
    case 'table':
      return labelHeight(pages, item.title) + openingHeight(pages, layOutTable(pages, item)[0])
    case 'figure':
      return labelHeight(pages, item.title) + rowHeight(pages, item, 0) - slack(item)
    case 'facts':
      return Math.min(8, item.facts.length) * (lineHeight(STYLES.cell) + 3)
  }
}

/** Leaves a line for each chapter, and returns the function that fills them in once their pages are known. */
function reserveContents(pages: Pages, chapters: Heading[]): (starts: Map<Heading, number>) => void {
  const places = chapters.map((_, k) => {
    pages.reserve(lineHeight(CONTENTS), k ? CONTENTS.before : 10)
    pages.y += lineHeight(CONTENTS)
    return { page: pages.count - 1, top: pages.y - lineHeight(CONTENTS) }
  })
  return (starts) =>
    chapters.forEach((chapter, k) => {
      const { page, top } = places[k]
      pages.pdf.switchToPage(page)
      drawEnds(pages, chapter.text, String(starts.get(chapter)), top, CONTENTS)
      pages.box(pages.left, top + lineHeight(CONTENTS) + 0.5, TEXT_WIDTH, 0.3, COLOURS.hairline)
      pages.pdf.goTo(pages.left, top, TEXT_WIDTH, lineHeight(CONTENTS), `chapter-${k}`)
    })
}

/** One line, with text at its left and right ends. */
function drawEnds(pages: Pages, left: string, right: string, top: number, style: TextStyle): void {
  const room = TEXT_WIDTH - pages.widthOf(right, style)
  pages.line(
    shorten(left, room - 24, (text) => pages.widthOf(text, style)),
    pages.left,
    top,
    style,
  )
  pages.line(right, pages.left + room, top, style)
}

export function writePdf(document: Document, paper: Paper): Promise<Uint8Array> {
  const { title, byline, notes = '', items } = document
  const pages = new Pages(document, paper)
  const { pdf } = pages
  const bytes = toBytes(pdf)

  pages.paragraph(title, STYLES.title)
  pages.paragraph(byline, STYLES.byline)
  pages.reserve(0, 8)
  pages.rule(TEXT_WIDTH, 1.2, COLOURS.accent)
  pages.y += 3
  pages.paragraph(notes, STYLES.body)
  const chapters = items.filter((item): item is Heading => item.kind === 'heading' && item.level === 1)
  const fillContents = reserveContents(pages, chapters.length > 1 ? chapters : [])

  const starts = new Map<Heading, number>()
  let bookmarks = pdf.outline
  items.forEach((item, index) => {
    if (item.kind === 'paragraph' && isFinding(item) && isFinding(items[index - 1]))
      pages.extendPanel(item.text, STYLES.finding)
    else if (item.kind === 'paragraph') pages.paragraph(item.text, STYLES[item.style ?? 'body'])
    else if (item.kind === 'table') layOutTable(pages, item).forEach((part) => drawPart(pages, part))
    else if (item.kind === 'figure') drawFigure(pages, fitted(pages, item))
    else if (item.kind === 'facts') drawFacts(pages, item)
    else {
      const chapter = chapters.indexOf(item)
      if (chapter > 0 && chapter < chapters.length - 1) pages.turn()
      pages.paragraph(item.text, headingStyle(item), startHeight(pages, items, index + 1))
      starts.set(item, pages.count)
      if (chapter < 0) return void bookmarks.addItem(item.text)
      bookmarks = pdf.outline.addItem(item.text, { expanded: true })
      pdf.addNamedDestination(`chapter-${chapter}`)
    }
  })

  fillContents(starts)
  for (let page = 0; page < pages.count; page++) {
    pdf.switchToPage(page)
    drawEnds(pages, title, `Page ${page + 1} of ${pages.count}`, pages.bottom + 22, STYLES.footer)
  }
  pdf.end()
  return bytes
}
