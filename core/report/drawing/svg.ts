import { PRINT_FONT } from '../chart/surface'
import { element, escapeMarkup } from '../markup'
import { type Drawing, type Group, type PathShape, type PathStep, rounded, type Shape, type TextShape } from './drawing'

function pathData(step: PathStep): string {
  if (step[0] === 'close') return 'Z'
  if (step[0] !== 'circle') return `${step[0] === 'move' ? 'M' : 'L'}${rounded(step[1])} ${rounded(step[2])}`
  const [, x, y, r] = step
  const half = (across: number): string => `a${rounded(r)} ${rounded(r)} 0 1 0 ${rounded(across)} 0`
  return `M${rounded(x - r)} ${rounded(y)}${half(2 * r)}${half(-2 * r)}Z`
}

function path({ steps, stroke, colour, opacity }: PathShape): string {
  const d = steps.map(pathData).join('')
  if (!stroke) return element('path', { d, fill: colour, 'fill-opacity': opacity < 1 && opacity })
  return element('path', {
    d,
    fill: 'none',
    stroke: colour,
    'stroke-opacity': opacity < 1 && opacity,
    'stroke-width': stroke.width,
    'stroke-dasharray': stroke.dash.length > 0 && stroke.dash.join(' '),
  })
}

function text({ text, x, y, degrees, anchor, size, bold, colour }: TextShape): string {
  const transform = degrees !== 0 && `rotate(${[degrees, x, y].map(rounded).join(' ')})`
  const font = { 'font-size': size, 'font-weight': bold && 'bold' }
  return element('text', { x, y, transform, 'text-anchor': anchor, ...font, fill: colour }, escapeMarkup(text))
}

/** A drawing as an SVG document with real text. Several in one page each need their own `id`. */
export function toSvg({ width, height, title, shapes }: Drawing, id = 'figure'): string {
  let clips = 0
  const group = ({ shapes, clip, shift }: Group): string => {
    const clipId = `${id}-clip-${clips++}`
    const definition = clip ? element('clipPath', { id: clipId }, element('rect', { ...clip })) : ''
    const attributes = {
      'clip-path': clip && `url(#${clipId})`,
      transform: shift && `translate(${shift.x} ${shift.y})`,
    }
    return definition + element('g', attributes, shapes.map(write).join(''))
  }
  const write = (shape: Shape): string =>
    shape.kind === 'group' ? group(shape) : shape.kind === 'path' ? path(shape) : text(shape)
  return element(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      role: 'img',
      'font-family': PRINT_FONT.fontFamily,
      'stroke-linejoin': 'round',
    },
    element('title', {}, escapeMarkup(title)) +
      element('rect', { width, height, fill: '#ffffff' }) +
      shapes.map(write).join(''),
  )
}
