import type { Chart } from 'chart.js'
import type { Axis, LayerOf } from '../figure'
import { formatNumber } from '../format'
import { extent } from '../thin'
import { shorten } from '../wrap'
import { anchors, type Mark, type MarkContext } from './mark'
import { cssFont, type Surface } from './surface'
import { colourAt } from './theme'
import { linearTicks, type Tick } from './ticks'

const BAR = { gap: 12, width: 10, maxHeight: 150, steps: 32 }

type Heatmap = LayerOf<'heatmap'>

function valueRange({ values, scale, range }: Heatmap): [number, number] {
  if (range) return range
  const [low, high] = extent(values.flat().map((value) => value ?? NaN))
  if (scale === 'sequential') return high > low ? [low, high] : [Math.min(0, low), Math.max(1, high)]
  const reach = Math.max(-low, high, 0) || 1
  return [-reach, reach]
}

const barTicks = (layer: Heatmap): Tick[] => linearTicks(...valueRange(layer), 5)

const labelWidth = (layer: Heatmap, { measure }: Surface): number =>
  Math.max(0, ...barTicks(layer).map(({ label }) => measure(String(label))))

/** The room that the colour bar needs to the right of the plot. */
export const colourBarWidth = (layer: Heatmap, surface: Surface): number =>
  BAR.gap + BAR.width + labelWidth(layer, surface) + surface.fontSize + 14

/** The edges of `count` cells along an axis. */
function cellEdges({ categories, min = 0, max = 1 }: Axis, count: number): number[] {
  return Array.from({ length: count + 1 }, (_, k) => (categories ? k - 0.5 : min + (k * (max - min)) / count))
}

function paintColourBar({ ctx, chartArea }: Chart, layer: Heatmap, surface: Surface): void {
  const [low, high] = valueRange(layer)
  const [left, height] = [chartArea.right + BAR.gap, Math.min(BAR.maxHeight, chartArea.height)]
  const bottom = chartArea.top + (chartArea.height + height) / 2
  const step = height / BAR.steps
  for (let k = 0; k < BAR.steps; k++) {
    ctx.fillStyle = colourAt(surface.theme[layer.scale], k / (BAR.steps - 1))
    ctx.fillRect(left, bottom - (k + 1) * step - 0.5, BAR.width, step + 0.5)
  }
  Object.assign(ctx, {
    fillStyle: surface.theme.faintText,
    font: cssFont(surface),
    textBaseline: 'middle',
    textAlign: 'left',
  })
  for (const { value, label } of barTicks(layer)) {
    ctx.fillText(String(label), left + BAR.width + 4, bottom - (height * (value - low)) / (high - low))
  }
  const middle = bottom - height / 2
  ctx.translate(left + BAR.width + labelWidth(layer, surface) + 9 + surface.fontSize / 2, middle)
  ctx.rotate(-Math.PI / 2)
  ctx.textAlign = 'center'
  ctx.fillText(shorten(layer.valueLabel, 2 * Math.min(middle, surface.height - middle), surface.measure), 0, 0)
}

export function heatmap(layer: Heatmap, { figure, surface }: MarkContext): Mark {
  const { values } = layer
  const [low, high] = valueRange(layer)
  const edges = { x: cellEdges(figure.x, values[0]?.length ?? 0), y: cellEdges(figure.y, values.length) }
  const cells = values.flatMap((row, i) => row.map((value, j) => ({ i, j, value: value ?? NaN })))
  const centre = (along: number[], k: number): number => (along[k] + along[k + 1]) / 2
  const place = (axis: Axis, along: number[], k: number): string =>
    [axis.label, axis.categories?.[k] ?? formatNumber(centre(along, k))].filter(Boolean).join(': ')
  // Tiles of categories stand apart; those of a surface overlap, so that no seam shows.
  const inset = figure.x.categories && figure.y.categories ? 0.5 : -0.3
  return {
    dataset: anchors(cells.map(({ i, j }) => ({ x: centre(edges.x, j), y: centre(edges.y, i) }))),
    covers: edges,
    paint(chart) {
      const { ctx, scales } = chart
      const x = edges.x.map((edge) => scales.x.getPixelForValue(edge))
      const y = edges.y.map((edge) => scales.y.getPixelForValue(edge))
      ctx.save()
      for (const { i, j, value } of cells) {
        const position = (value - low) / (high - low)
        ctx.fillStyle = Number.isFinite(position)
          ? colourAt(surface.theme[layer.scale], position)
          : surface.theme.emptyCell
        const [width, height] = [x[j + 1] - x[j], Math.abs(y[i + 1] - y[i])]
        ctx.fillRect(x[j] + inset, Math.min(y[i], y[i + 1]) + inset, width - 2 * inset, height - 2 * inset)
      }
      paintColourBar(chart, layer, surface)
      ctx.restore()
    },
    describe(index) {
      const { i, j, value } = cells[index]
      const title = `${place(figure.y, edges.y, i)}\n${place(figure.x, edges.x, j)}`
      return { title, text: `${layer.valueLabel}: ${formatNumber(value) || 'none'}` }
    },
  }
}
