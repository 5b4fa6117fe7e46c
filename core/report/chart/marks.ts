import type { Chart, ChartDataset, Point } from 'chart.js'
import { clipArea, unclipArea } from 'chart.js/helpers'
import { dateText } from '../../data/table'
import { clamp } from '../../numeric/arrays'
import { type Axis, type Figure, has, type Layer, type LayerOf } from '../figure'
import { formatNumber, formatProbability } from '../format'
import { extent } from '../thin'
import { heatmap } from './heatmap'
import { anchors, type Description, type Direction, type Mark, type MarkContext } from './mark'
import { cssFont, type Surface } from './surface'
import { toneColour, translucent } from './theme'

const DASH = [5, 3]

/** A point mass below this is not worth the room that showing zero would take. */
const NEGLIGIBLE_MASS = 0.001

const zip = (x: number[], y: number[]): Point[] => x.map((value, i) => ({ x: value, y: y[i] }))

const coordinate = (axis: Axis, value: number): string =>
  axis.categories?.[Math.round(value)] ??
  (axis.date ? dateText(Math.round(1440 * value) / 1440) : formatNumber(value, 4))
const named = (name: string | undefined, text: string): string => (name ? `${name}: ${text}` : text)
const between = (lower: number, upper: number): string => `${formatNumber(lower)} to ${formatNumber(upper)}`

/** Strokes polylines, given in the data's units, within the plot. */
function strokeLines(chart: Chart, lines: Point[][], colour: string, width: number, dash: number[] = []): void {
  const { ctx } = chart
  clipArea(ctx, chart.chartArea)
  Object.assign(ctx, { strokeStyle: colour, lineWidth: width })
  ctx.setLineDash(dash)
  ctx.beginPath()
  for (const line of lines) trace(chart, line)
  ctx.stroke()
  unclipArea(ctx)
}

function trace({ ctx, scales }: Chart, points: Point[]): void {
  const pixels = points.map(({ x, y }) => [scales.x.getPixelForValue(x!), scales.y.getPixelForValue(y!)])
  pixels
    .filter((pixel) => pixel.every(Number.isFinite))
    .forEach(([x, y], i) => (i ? ctx.lineTo(x, y) : ctx.moveTo(x, y)))
}

function dots(data: Point[], radius: number, fill: string, outline?: string): ChartDataset<'line', Point[]> {
  return {
    ...anchors(data),
    // A dot at the end of an axis stays whole.
    clip: radius + 1,
    pointRadius: radius,
    pointHoverRadius: radius + 1.5,
    pointBackgroundColor: fill,
    pointBorderColor: outline ?? fill,
    pointBorderWidth: outline ? 1.25 : 0,
  }
}

function describePoint(figure: Figure, layer: LayerOf<'line' | 'points'>, i: number): Description {
  const [along, value] = figure.y.categories ? (['y', 'x'] as const) : (['x', 'y'] as const)
  const place = coordinate(figure[along], layer[along][i])
  return {
    title: figure[along].categories ? place : named(figure[along].label, place),
    text: named(layer.label ?? figure[value].label, coordinate(figure[value], layer[value][i])),
  }
}

function line(layer: LayerOf<'line'>, { figure, colour }: MarkContext): Mark {
  const lineWidth = layer.thin ? 0.8 : layer.dashed ? 1.4 : 1.9
  const borderColor = layer.thin ? translucent(colour, 0.6) : colour
  const borderDash = layer.dashed ? DASH : []
  return {
    dataset: {
      ...anchors(zip(layer.x, layer.y)),
      showLine: true,
      borderColor,
      borderWidth: lineWidth,
      borderDash,
      borderJoinStyle: 'round',
      pointHoverRadius: layer.thin ? 0 : 3,
      pointHoverBackgroundColor: colour,
    },
    covers: { x: extent(layer.x), y: figure.y.log ? layer.y : extent(layer.y) },
    flush: 'x',
    legend: { pointStyle: 'line', strokeStyle: borderColor, lineWidth, lineDash: layer.dashed ? [3, 2] : [] },
    describe: layer.thin && !layer.label ? undefined : (i) => describePoint(figure, layer, i),
  }
}

function points(layer: LayerOf<'points'>, { figure, surface, colour }: MarkContext): Mark {
  const count = layer.x.length
  const [radius, opacity] = count <= 60 ? [3.2, 0.85] : count <= 300 ? [2.5, 0.65] : [1.8, 0.45]
  const fill = layer.hollow ? surface.theme.background : translucent(colour, opacity)
  return {
    dataset: dots(zip(layer.x, layer.y), radius, fill, layer.hollow ? colour : undefined),
    covers: { x: layer.x, y: layer.y },
    floats: !has(figure, 'bars'),
    legend: { pointStyle: 'circle', fillStyle: fill, strokeStyle: colour, lineWidth: layer.hollow ? 1.25 : 0 },
    describe(i) {
      const { title, text } = describePoint(figure, layer, i)
      return layer.names ? { title: layer.names[i], text: `${title}\n${text}` } : { title, text }
    },
  }
}

function band({ x, lower, upper, label }: LayerOf<'band'>, { figure, colour }: MarkContext): Mark {
  const fillStyle = translucent(colour, 0.18)
  // A band that lies on an earlier one looks darker, and so must its key.
  const beneath = figure.layers.filter((other) => other.mark === 'band').findIndex((other) => other.lower === lower)
  const sameTone = new Set(figure.layers.filter((other) => other.mark === 'band').map((other) => other.tone)).size === 1
  return {
    dataset: anchors(zip(x, upper)),
    covers: { x: extent(x), y: [...lower, ...upper] },
    flush: 'x',
    legend: {
      pointStyle: 'rect',
      fillStyle: translucent(colour, 1 - 0.82 ** (sameTone ? beneath + 1 : 1)),
      lineWidth: 0,
    },
    paint(chart) {
      clipArea(chart.ctx, chart.chartArea)
      chart.ctx.fillStyle = fillStyle
      chart.ctx.beginPath()
      trace(chart, [...zip(x, upper), ...zip(x, lower).reverse()])
      chart.ctx.fill()
      unclipArea(chart.ctx)
    },
    // A band that rises from zero only shades the area under a curve.
    describe: lower.every((value) => value === 0)
      ? undefined
      : (i) => ({
          title: named(figure.x.label, coordinate(figure.x, x[i])),
          text: named(label, between(lower[i], upper[i])),
        }),
  }
}

/** What marks with one value for each category share, whichever axis has the categories. */
interface ByCategory {
  along: Direction
  at(category: number, value: number): Point
  covering(values: number[]): Mark['covers']
  tooltip(category: number, label: string | undefined, text: string): Description
}

function byCategory(figure: Figure): ByCategory {
  const [along, across]: Direction[] = figure.y.categories ? ['y', 'x'] : ['x', 'y']
  return {
    along,
    at: (category, value) => ({ [along]: category, [across]: value }) as unknown as Point,
    covering: (values) => ({ x: [], y: [], [across]: values }),
    tooltip: (i, label, text) => ({
      title: coordinate(figure[along], i),
      text: named(label ?? figure[across].label, text),
    }),
  }
}

function bars({ values, label }: LayerOf<'bars'>, { figure, colour }: MarkContext): Mark {
  const { along, at, covering, tooltip } = byCategory(figure)
  return {
    dataset: {
      type: 'bar',
      indexAxis: along,
      data: values.map((value, i) => at(i, value)),
      backgroundColor: colour,
      hoverBackgroundColor: translucent(colour, 0.8),
      categoryPercentage: 0.72,
      barPercentage: 0.94,
      maxBarThickness: along === 'x' ? 44 : 16,
      inflateAmount: 0,
    },
    covers: covering([0, ...values]),
    legend: { pointStyle: 'rect', fillStyle: colour, lineWidth: 0 },
    describe: (i) => tooltip(i, label, formatNumber(values[i])),
  }
}

function intervals(layer: LayerOf<'intervals'>, { figure, colour }: MarkContext): Mark {
  const { values, lower, upper, label } = layer
  const { at, covering, tooltip } = byCategory(figure)
  const sharing = sharingRows(figure, 'intervals')
  const dodge = sharing.includes(layer) ? (0.6 * (sharing.indexOf(layer) + 0.5)) / sharing.length - 0.3 : 0
  const whiskers = values.map((_, i) => [at(i + dodge, lower[i]), at(i + dodge, upper[i])])
  return {
    dataset: dots(
      values.map((value, i) => at(i + dodge, value)),
      3.2,
      colour,
    ),
    covers: covering([...values, ...lower, ...upper]),
    floats: true,
    legend: { pointStyle: 'circle', fillStyle: colour, lineWidth: 0 },
    paint: (chart) => strokeLines(chart, whiskers, colour, 1.6),
    describe: (i) => tooltip(i, label, `${formatNumber(values[i])} (${between(lower[i], upper[i])})`),
  }
}

/** The layers of one kind that must sit side by side, because some category has a value in more than one. */
export function sharingRows(figure: Figure, mark: 'bars' | 'intervals'): Layer[] {
  const layers = figure.layers.filter((layer): layer is LayerOf<typeof mark> => layer.mark === mark)
  const shared = layers[0]?.values.some((_, i) => layers.filter(({ values }) => Number.isFinite(values[i])).length > 1)
  return shared ? layers : []
}

function rule({ axis, at, tone }: LayerOf<'rule'>, { surface }: MarkContext): Mark {
  const colour = toneColour(surface.theme, tone ?? 'muted')
  return {
    dataset: anchors([]),
    covers: { x: [], y: [], [axis]: [at] },
    legend: { pointStyle: 'line', strokeStyle: colour, lineWidth: 1, lineDash: [3, 2] },
    paint(chart) {
      const { x, y } = chart.scales
      const ends = axis === 'x' ? zip([at, at], [y.min, y.max]) : zip([x.min, x.max], [at, at])
      strokeLines(chart, [ends], colour, 1, DASH)
    },
  }
}

function spike({ x, probability, label }: LayerOf<'spike'>, { surface, colour }: MarkContext): Mark {
  if (!(probability >= NEGLIGIBLE_MASS)) return { dataset: anchors([]), covers: { x: [], y: [] } }
  const text = formatProbability(probability, probability < 0.01 || probability > 0.99 ? 3 : 2)
  return {
    dataset: anchors([{ x, y: 0 }]),
    covers: { x: [x], y: [0] },
    legend: { pointStyle: 'circle', fillStyle: colour, lineWidth: 0 },
    paintOver({ ctx, chartArea: { left, right, bottom, height }, scales }) {
      const [stem, top] = [scales.x.getPixelForValue(x), bottom - probability * height]
      const width = surface.measure(text) + 4
      // The label goes on the side with less room, away from the curve, if it fits there.
      const toLeft = right - stem < width + 4 || (stem - left > width + 4 && stem - left < right - stem)
      const label = { x: toLeft ? stem - 4 - width : stem + 4, y: clamp(top, 7, bottom - 8) }
      ctx.save()
      ctx.fillStyle = translucent(surface.theme.background, 0.8)
      ctx.fillRect(label.x, label.y - 6, width, 12)
      ctx.fillStyle = colour
      ctx.fillRect(stem - 1, top, 2, bottom - top)
      ctx.beginPath()
      ctx.arc(stem, top, 3, 0, 2 * Math.PI)
      ctx.fill()
      Object.assign(ctx, {
        fillStyle: surface.theme.text,
        font: cssFont(surface),
        textBaseline: 'middle',
        textAlign: 'left',
      })
      ctx.fillText(text, label.x + 2, label.y)
      ctx.restore()
    },
    describe: () => ({ title: `Exactly ${formatNumber(x)}`, text: named(label ?? 'Probability', text) }),
  }
}

const builders: { [Kind in Layer['mark']]: (layer: LayerOf<Kind>, context: MarkContext) => Mark } = {
  line,
  points,
  band,
  bars,
  intervals,
  rule,
  spike,
  heatmap,
}

export function toMark(layer: Layer, figure: Figure, surface: Surface): Mark {
  const build = builders[layer.mark] as (layer: Layer, context: MarkContext) => Mark
  return build(layer, { figure, surface, colour: toneColour(surface.theme, layer.tone) })
}
