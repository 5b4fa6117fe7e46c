import type { Box, Paint, PathShape, PathStep, Shape, TextShape } from './drawing'

/** How far below a canvas's anchor the baseline lies, in ems. */
const BASELINE_DROP: Record<string, number> = { top: 0.8, middle: 0.33, alphabetic: 0, bottom: -0.2 }
const ANCHORS: Record<string, TextShape['anchor']> = { center: 'middle', right: 'end', end: 'end' }

const STATE = [
  'fillStyle',
  'strokeStyle',
  'lineWidth',
  'font',
  'textAlign',
  'textBaseline',
  'dash',
  'frame',
  'target',
] as const

const toPaint = (style: string): Paint => ({
  colour: style.slice(0, 7),
  opacity: style.length === 9 ? parseInt(style.slice(7), 16) / 255 : 1,
})

/** The part of a canvas's 2D context that our charts use, which keeps shapes in place of pixels. */
export class Recorder {
  readonly shapes: Shape[] = []
  readonly canvas: { width: number; height: number; getContext: () => Recorder }

  fillStyle = '#000000'
  strokeStyle = '#000000'
  lineWidth = 1
  font = '10px sans-serif'
  textAlign = 'start'
  textBaseline = 'alphabetic'
  dash: number[] = []
  /** Charts shift and turn the context only to place text. */
  frame = { x: 0, y: 0, radians: 0 }
  /** The shapes of the innermost clip. */
  target = this.shapes

  private readonly saved: object[] = []
  private steps: PathStep[] = []
  private lastRect?: Box

  constructor(
    width: number,
    height: number,
    private readonly widthOf: (text: string, size: number, bold: boolean) => number,
  ) {
    this.canvas = { width, height, getContext: () => this }
  }

  save(): void {
    this.saved.push(Object.fromEntries(STATE.map((name) => [name, this[name]])))
  }

  restore(): void {
    Object.assign(this, this.saved.pop())
  }

  // Chart.js calls these to clear the canvas and to scale it to the screen's pixels.
  clearRect(): void {}
  setTransform(): void {}
  resetTransform(): void {}

  translate(x: number, y: number): void {
    this.frame = { ...this.frame, ...this.place(x, y) }
  }

  rotate(radians: number): void {
    this.frame = { ...this.frame, radians: this.frame.radians + radians }
  }

  setLineDash(dash: number[]): void {
    this.dash = [...dash]
  }

  beginPath(): void {
    this.steps = []
  }

  moveTo(x: number, y: number): void {
    this.steps.push(['move', x, y])
  }

  lineTo(x: number, y: number): void {
    this.steps.push([this.steps.length ? 'line' : 'move', x, y])
  }

  closePath(): void {
    if (this.steps.length && this.steps.at(-1)![0] !== 'circle') this.steps.push(['close'])
  }

  /** Only whole circles are drawn. */
  arc(x: number, y: number, radius: number): void {
    this.steps.push(['circle', x, y, radius])
  }

  rect(x: number, y: number, width: number, height: number): void {
    this.lastRect = { x, y, width, height }
    this.steps.push(
      ['move', x, y],
      ['line', x + width, y],
      ['line', x + width, y + height],
      ['line', x, y + height],
      ['close'],
    )
  }

  /** Only rectangles clip. */
  clip(): void {
    const shapes: Shape[] = []
    this.target.push({ kind: 'group', clip: this.lastRect, shapes })
    this.target = shapes
  }

  fill(): void {
    this.addPath(this.fillStyle)
  }

  stroke(): void {
    this.addPath(this.strokeStyle, { width: this.lineWidth, dash: this.dash })
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    this.beginPath()
    this.rect(x, y, width, height)
    this.fill()
  }

  measureText(text: string): { width: number } {
    const { size, bold } = this.typeface()
    return { width: this.widthOf(String(text), size, bold) }
  }

  fillText(text: string, x: number, y: number): void {
    const typeface = this.typeface()
    this.target.push({
      kind: 'text',
      text: String(text),
      ...this.place(x, y + BASELINE_DROP[this.textBaseline] * typeface.size),
      degrees: (this.frame.radians * 180) / Math.PI,
      anchor: ANCHORS[this.textAlign] ?? 'start',
      ...typeface,
      ...toPaint(this.fillStyle),
    })
  }

  private typeface(): { size: number; bold: boolean } {
    return { size: Number(/([\d.]+)px/.exec(this.font)![1]), bold: this.font.includes('bold') }
  }

  private place(x: number, y: number): { x: number; y: number } {
    const [cos, sin] = [Math.cos(this.frame.radians), Math.sin(this.frame.radians)]
    return { x: this.frame.x + x * cos - y * sin, y: this.frame.y + x * sin + y * cos }
  }

  private addPath(style: string, stroke?: PathShape['stroke']): void {
    const paint = toPaint(style)
    // A canvas ignores a step that is not finite.
    const steps = this.steps.filter(([, ...numbers]) => numbers.every(Number.isFinite))
    if (paint.opacity > 0 && steps.length > 0) this.target.push({ kind: 'path', steps, stroke, ...paint })
  }
}
