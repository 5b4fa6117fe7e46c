import PDFDocument from 'pdfkit'
import { type Document, PAPER, TEXT_WIDTH } from '../document/document'
import { COLOURS, LINE_SPACING, type TextStyle } from '../document/style'
import type { Typesetter } from '../document/typesetter'
import type { Paper } from '../options'
import { wrapText } from '../wrap'

const MARGIN = { top: 54, bottom: 62 }
const PANEL = { x: 10, y: 6, edge: 2 }

export type Lettering = Pick<TextStyle, 'size' | 'bold' | 'colour'>

export const lineHeight = ({ size }: Lettering): number => size * LINE_SPACING

/** A PDF's pages, and the place on them where the next thing goes. */
export class Pages {
  readonly pdf: PDFKit.PDFDocument
  readonly typesetter: Typesetter
  readonly left: number
  readonly bottom: number
  y = MARGIN.top
  /** The space that the last thing wants below it. It overlaps with what the next wants above. */
  private owed = 0

  constructor({ title, author, typesetter }: Document, paper: Paper) {
    const { width, height } = PAPER[paper]
    this.pdf = new PDFDocument({
      size: [width, height],
      margin: 0,
      bufferPages: true,
      pdfVersion: '1.7',
      lang: 'en-GB',
      displayTitle: true,
      // Keeps PDFKit from loading Helvetica's metrics out of its own folder.
      font: '',
      info: { Title: title, Creator: 'Marginalia', ...(author ? { Author: author } : {}) },
    })
    this.typesetter = typesetter
    this.left = (width - TEXT_WIDTH) / 2
    this.bottom = height - MARGIN.bottom
  }

  get count(): number {
    return this.pdf.bufferedPageRange().count
  }

  get capacity(): number {
    return this.bottom - MARGIN.top
  }

  /** What is left of the page for something whose height includes its `spaceBefore`. */
  room(spaceBefore: number): number {
    return this.bottom - this.y - Math.max(0, this.owed - spaceBefore)
  }

  turn(): void {
    if (this.y === MARGIN.top) return
    this.pdf.addPage()
    this.y = MARGIN.top
  }

  /** Moves down to where something may start, which is on a new page unless `height` fits on this one. */
  reserve(height: number, spaceBefore = 0): void {
    if (this.y > MARGIN.top) this.y += Math.max(this.owed, spaceBefore)
    this.owed = 0
    if (this.y + Math.min(height, this.capacity) > this.bottom) this.turn()
  }

  widthOf(text: string, { size, bold = false }: Lettering): number {
    return this.typesetter.widthOf(text, size, bold)
  }

  wrap(text: string, width: number, lettering: Lettering): string[] {
    return wrapText(text, width, (part) => this.widthOf(part, lettering))
  }

  /** One line, from `x` along its baseline. */
  letter(text: string, x: number, baseline: number, { size, bold = false, colour = COLOURS.text }: Lettering): void {
    if (!text) return
    this.pdf.fillColor(colour)
    for (const run of this.typesetter.runs(text, bold)) {
      this.pdf.font(run.font as unknown as string, size)
      this.pdf.text(run.text, x, baseline, { lineBreak: false, baseline: 'alphabetic' })
      x += run.width * size
    }
  }

  /** One line, in a box of the line's height from `top`. */
  line(text: string, x: number, top: number, lettering: Lettering): void {
    this.letter(text, x, top + lineHeight(lettering) / 2 + 0.35 * lettering.size, lettering)
  }

  box(x: number, y: number, width: number, height: number, colour: string): void {
    this.pdf.rect(x, y, width, height).fill(colour)
  }

  rule(width: number, thickness: number, colour: string): void {
    this.box(this.left, this.y - thickness / 2, width, thickness, colour)
  }

  private linesOf(text: string, style: TextStyle): string[] {
    return this.wrap(text, TEXT_WIDTH - (style.panel ? 2 * PANEL.x : (style.hanging ?? 0)), style)
  }

  /** With the space before it. */
  heightOf(text: string, style: TextStyle): number {
    return text
      ? style.before + this.linesOf(text, style).length * lineHeight(style) + (style.panel ? 2 * PANEL.y : 0)
      : 0
  }

  /** Flows over pages without stranding a line. `keep` is the height that must follow it on the same page. */
  paragraph(text: string, style: TextStyle, keep = 0): void {
    if (!text) return
    const { panel, hanging = 0 } = style
    const [pitch, padding] = [lineHeight(style), panel ? PANEL.y : 0]
    const lines = this.linesOf(text, style)
    const together = keep > 0 || lines.length < 5 ? lines.length : 2
    this.reserve(together * pitch + 2 * padding + (keep && style.after + keep), style.before)
    for (let start = 0; start < lines.length;) {
      if (start > 0) this.turn()
      const room = Math.floor((this.bottom - this.y - 2 * padding) / pitch + 1e-6)
      const end = start + room >= lines.length ? lines.length : Math.min(start + room, lines.length - 2)
      if (panel) {
        const height = (end - start) * pitch + 2 * padding
        this.box(this.left, this.y, TEXT_WIDTH, height, panel.tint)
        this.box(this.left, this.y, PANEL.edge, height, panel.edge)
      }
      this.y += padding
      for (; start < end; start++, this.y += pitch) {
        this.line(lines[start], this.left + (panel ? PANEL.x : start && hanging), this.y, style)
      }
      this.y += padding
    }
    this.owed = style.after
  }

  /** A further paragraph in the panel just set. */
  extendPanel(text: string, style: TextStyle): void {
    this.owed = 0
    this.y -= PANEL.y + 1
    this.paragraph(text, { ...style, before: 0 })
  }
}
