import type { ScaleOptions } from 'chart.js'
import { type Axis, type Figure, has } from '../figure'
import { extent } from '../thin'
import { fitLines, shorten, unbreakableParts } from '../wrap'
import type { Direction, Mark } from './mark'
import type { Surface } from './surface'
import { dateTicks, linearTicks, logTicks, type Tick } from './ticks'

/** Roughly what the other axis, the legend and the padding take from a figure's width or height. */
const MARGIN = 64
const LINE_HEIGHT = 1.15
const SLANT_DEGREES = 45

interface Layout {
  min: number
  max: number
  ticks: Tick[]
  slanted?: boolean
}

/** The room for the names of the categories on y. */
export const nameWidth = (width: number): number => Math.min(260, 0.34 * width)

const widest = (texts: string[], { measure }: Pick<Surface, 'measure'>): number =>
  texts.reduce((width, text) => Math.max(width, measure(text)), 0)

/** Whether the categories on x must be slanted, and if so the height that their names then take. */
export function slantedHeight(figure: Figure, surface: Omit<Surface, 'height'>): number {
  const names = figure.x.categories ?? []
  const pitch = plotWidth(figure, surface) / names.length
  // Short names, such as sizes and ranks, form a sequence that reads as well with some left out.
  if (names.every((name) => /^[\d.,+<>≤≥ –-]{1,7}$/.test(name))) return 0
  const fits = (name: string): boolean =>
    widest(unbreakableParts(name), surface) <= pitch - 4 && surface.measure(name) <= 2.2 * (pitch - 8)
  return names.every(fits) ? 0 : Math.min(130, widest(names, surface)) * Math.SQRT1_2
}

function plotWidth(figure: Figure, surface: Omit<Surface, 'height'>): number {
  const names = Math.min(nameWidth(surface.width), widest(figure.y.categories ?? [], surface))
  if (has(figure, 'spike')) return surface.width - 16
  const colourBar = has(figure, 'heatmap') ? MARGIN : 0
  return Math.max(40, surface.width - colourBar - (names ? names + 24 : MARGIN))
}

function categoryLayout(figure: Figure, direction: Direction, names: string[], surface: Surface): Layout {
  const { measure, fontSize } = surface
  const slant = slantedHeight(figure, surface)
  const layout = (room: number, pitch: number, label: (name: string) => Tick['label']): Layout => {
    const stride = Math.ceil(room / pitch)
    const ticks = names.flatMap((name, value) => (value % stride ? [] : [{ value, label: label(name) }]))
    return { min: -0.5, max: Math.max(1, names.length) - 0.5, ticks, slanted: direction === 'x' && slant > 0 }
  }
  if (direction === 'y') {
    const pitch = Math.max(20, surface.height - MARGIN - slant) / names.length
    const lines = pitch >= 2 * LINE_HEIGHT * fontSize ? 2 : 1
    return layout(fontSize - 1, pitch, (name) => fitLines(name, nameWidth(surface.width), measure, lines))
  }
  const pitch = plotWidth(figure, surface) / names.length
  if (slant) return layout(fontSize, pitch, (name) => shorten(name, slant / Math.SQRT1_2 + 1, measure))
  const room = widest(names.flatMap(unbreakableParts), surface) + 4
  return layout(room, pitch, (name) => fitLines(name, Math.max(room, pitch - 4), measure, 3))
}

/** The data's range, with air at each end unless a curve or a bar's base is meant to touch it. */
function dataRange(axis: Axis, direction: Direction, marks: Mark[]): [number, number] {
  const [to, from] = axis.log ? [Math.log10, (value: number) => 10 ** value] : [Number, Number]
  const spanOf = (chosen: Mark[]): [number, number] => extent(chosen.flatMap((mark) => mark.covers[direction]).map(to))
  let [low, high] = spanOf(marks)
  if (low > high) [low, high] = [0, 1]
  if (high - low <= 1e-12 * Math.abs(high))
    [low, high] = [low - (Math.abs(low) / 10 || 1), high + (Math.abs(high) / 10 || 1)]
  const air = 0.04 * (high - low)
  const [looseLow, looseHigh] = spanOf(marks.filter((mark) => mark.flush !== direction))
  const restsOnZero = !axis.log && low >= 0 && low < air && marks.every((mark) => !mark.floats)
  const min = axis.min ?? from(restsOnZero ? 0 : Math.min(low, looseLow - air))
  const max = axis.max ?? from(Math.max(high, looseHigh + air))
  return max > min && (!axis.log || min > 0) ? [min, max] : [from(low), from(high)]
}

function valueLayout(figure: Figure, direction: Direction, marks: Mark[], surface: Surface): Layout {
  const axis = figure[direction]
  const [min, max] = dataRange(axis, direction, marks)
  const length = direction === 'x' ? plotWidth(figure, surface) : surface.height - MARGIN
  const ticksFor = (intervals: number): Tick[] => {
    if (axis.date) return dateTicks(min, max, intervals)
    return axis.log ? logTicks(min, max, intervals) : linearTicks(min, max, intervals, axis.integer)
  }
  const crowded = (ticks: Tick[]): boolean => {
    const labels = ticks.flatMap((tick) => tick.label)
    return direction === 'x' && ticks.length * (widest(labels, surface) + 14) > length
  }
  let intervals = Math.min(10, Math.max(length < 90 ? 3 : 4, Math.round(length / (direction === 'x' ? 64 : 34))))
  // One label alone would give no scale.
  while (intervals > 1 && crowded(ticksFor(intervals)) && ticksFor(intervals - 1).length > 1) intervals--
  return { min, max, ticks: ticksFor(intervals) }
}

/** Categories lie on a linear scale too, so that any mark can be placed at or between them. */
export function scaleOptions(figure: Figure, direction: Direction, marks: Mark[], surface: Surface): ScaleOptions {
  const { categories, log, label } = figure[direction]
  const { theme, measure } = surface
  const { min, max, ticks, slanted } = categories
    ? categoryLayout(figure, direction, categories, surface)
    : valueLayout(figure, direction, marks, surface)
  const font = { family: surface.fontFamily, size: surface.fontSize, lineHeight: LINE_HEIGHT }
  const length = direction === 'x' ? plotWidth(figure, surface) : surface.height - MARGIN / 2 - 16
  const isMap = has(figure, 'heatmap')
  const guidesRows = direction === 'y' && !has(figure, 'bars')
  const hasGrid = !isMap && (categories ? guidesRows : direction === 'y' || !!figure.y.categories)
  const rotation = slanted ? SLANT_DEGREES : 0
  return {
    // A spike's height is a probability, which a scale of density beside it would belie.
    display: direction === 'x' || !has(figure, 'spike'),
    type: log && !categories ? 'logarithmic' : 'linear',
    min,
    max,
    offset: false,
    reverse: direction === 'y' && !!categories,
    afterBuildTicks: (scale) => void (scale.ticks = ticks.map(({ value }) => ({ value }))),
    border: { display: !isMap && direction === 'x', color: theme.axis },
    grid: {
      offset: false,
      color: theme.grid,
      drawOnChartArea: hasGrid,
      tickLength: 4,
      tickColor: direction === 'x' && !categories ? theme.axis : `${theme.axis}00`,
    },
    ticks: {
      font,
      color: categories ? theme.text : theme.faintText,
      autoSkip: false,
      minRotation: rotation,
      maxRotation: rotation,
      padding: 3,
      callback: (_, index) => ticks[index]?.label,
    },
    title: {
      display: !!label,
      text: fitLines(label ?? '', length, measure),
      font,
      color: theme.faintText,
      padding: { top: 2, bottom: direction === 'x' ? 0 : 3 },
    },
  } as ScaleOptions<'linear'>
}
