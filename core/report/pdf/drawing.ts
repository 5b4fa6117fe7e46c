import { TEXT_WIDTH } from '../document/document'
import { type Drawing, type PathShape, type PathStep, rounded, type Shape, type TextShape } from '../drawing/drawing'
import type { Pages } from './pages'

/** The length of the handles with which four Bézier curves make a circle, in radii. */
const KAPPA = (4 * (Math.SQRT2 - 1)) / 3

const ANCHOR_SHARE = { start: 0, middle: 0.5, end: 1 }

function operators(step: PathStep): string {
  if (step[0] === 'close') return 'h'
  if (step[0] !== 'circle') return `${rounded(step[1])} ${rounded(step[2])} ${step[0] === 'move' ? 'm' : 'l'}`
  const [, cx, cy, r] = step
  const [x0, x1, x, x2, x3] = [-1, -KAPPA, 0, KAPPA, 1].map((share) => rounded(cx + share * r))
  const [y0, y1, y, y2, y3] = [-1, -KAPPA, 0, KAPPA, 1].map((share) => rounded(cy + share * r))
  const upper = `${x0} ${y} m ${x0} ${y1} ${x1} ${y0} ${x} ${y0} c ${x2} ${y0} ${x3} ${y1} ${x3} ${y} c`
  return `${upper} ${x3} ${y2} ${x2} ${y3} ${x} ${y3} c ${x1} ${y3} ${x0} ${y2} ${x0} ${y} c h`
}

function drawPath({ pdf }: Pages, { steps, stroke, colour, opacity }: PathShape): void {
  // A figure has thousands of steps, and PDFKit would turn each into bytes on its own.
  const path = steps.map(operators).join(' ')
  if (!stroke) return void pdf.fillColor(colour, opacity).addContent(`${path} f`)
  pdf.strokeColor(colour, opacity).addContent(`${stroke.width} w [${stroke.dash.join(' ')}] 0 d ${path} S`)
}

function drawText(pages: Pages, shape: TextShape): void {
  const { text, x, y, degrees, anchor, opacity } = shape
  pages.pdf.save().fillOpacity(opacity)
  if (degrees) pages.pdf.rotate(degrees, { origin: [x, y] })
  pages.letter(text, x - ANCHOR_SHARE[anchor] * pages.widthOf(text, shape), y, shape)
  pages.pdf.restore()
}

function drawShape(pages: Pages, shape: Shape): void {
  if (shape.kind === 'path') return drawPath(pages, shape)
  if (shape.kind === 'text') return drawText(pages, shape)
  const { clip, shift, shapes } = shape
  pages.pdf.save()
  if (shift) pages.pdf.translate(shift.x, shift.y)
  if (clip) pages.pdf.rect(clip.x, clip.y, clip.width, clip.height).clip()
  for (const inner of shapes) drawShape(pages, inner)
  pages.pdf.restore()
}

/** Every drawing is scaled to the width of the text. */
export const drawingHeight = ({ width, height }: Drawing): number => (height * TEXT_WIDTH) / width

export function placeDrawing(pages: Pages, drawing: Drawing): void {
  pages.pdf
    .save()
    .translate(pages.left, pages.y)
    .scale(TEXT_WIDTH / drawing.width)
    .lineJoin('round')
  for (const shape of drawing.shapes) drawShape(pages, shape)
  pages.pdf.restore()
  pages.y += drawingHeight(drawing)
}
