import {
  BarController,
  BarElement,
  Chart,
  type ChartConfiguration,
  type ChartDataset,
  type ChartOptions,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  type Plugin,
  PointElement,
  Title,
  Tooltip,
  type TooltipItem,
} from 'chart.js'
import { clamp } from '../../numeric/arrays'
import { type Figure, has } from '../figure'
import { fitLines, shorten, wrapText } from '../wrap'
import { nameWidth, scaleOptions, slantedHeight } from './axis'
import { colourBarWidth } from './heatmap'
import type { Description, Mark } from './mark'
import { sharingRows, toMark } from './marks'
import type { Surface } from './surface'

Chart.register(BarController, BarElement, LineController, LineElement, PointElement, LinearScale, LogarithmicScale)
Chart.register(Legend, Title, Tooltip)

type Plugins = NonNullable<ChartOptions['plugins']>

/** Each dataset carries its mark, so that a chart whose data are replaced in place needs no new plugin. */
const markOf = (dataset: object): Mark => (dataset as { mark: Mark }).mark

const painter: Plugin = {
  id: 'painter',
  beforeDatasetsDraw: (chart) => chart.data.datasets.forEach((dataset) => markOf(dataset).paint?.(chart)),
  afterDatasetsDraw: (chart) => chart.data.datasets.forEach((dataset) => markOf(dataset).paintOver?.(chart)),
}

function legendLines({ layers }: Figure, { width, measure }: Omit<Surface, 'height'>): number {
  const labels = new Set(layers.flatMap(({ label }) => label ?? []))
  return Math.ceil([...labels].reduce((total, label) => total + measure(label) + 36, 0) / (0.9 * width))
}

/** A height that gives each category a row of its own, or else pleasant proportions. `tight` is the least that reads well. */
export function figureHeight(figure: Figure, surface: Omit<Surface, 'height'>, tight = false): number {
  const { width, measure, fontSize, titled } = surface
  const around = 20 * legendLines(figure, surface) + slantedHeight(figure, surface) + (titled ? 22 : 0)
  const names = figure.y.categories
  if (!names) {
    const tallest = has(figure, 'heatmap') ? 340 : clamp(0.41 * width, 260, 360)
    return Math.round(
      around + Math.min(tight ? 0.64 * tallest : tallest, (has(figure, 'spike') ? 0 : 36) + 0.54 * width),
    )
  }
  const abreast = Math.max(sharingRows(figure, 'bars').length, sharingRows(figure, 'intervals').length)
  const wraps = names.some((name) => measure(name) > nameWidth(width))
  const pitch = Math.max(
    fontSize + (tight ? 2 : names.length > 24 ? 4 : 9),
    8 * abreast + 6,
    wraps ? 2.7 * fontSize + 2 : 0,
  )
  return Math.round(around + 54 + Math.max(64, names.length * pitch))
}

function legendOptions(figure: Figure, marks: Mark[], surface: Surface): Plugins['legend'] {
  const { theme, fontFamily: family, fontSize: size, measure } = surface
  const keys = figure.layers.flatMap(({ label }, k) =>
    label && marks[k].legend ? [[label, marks[k].legend] as const] : [],
  )
  const items = [...new Map(keys)].map(([label, key]) => ({
    ...key,
    text: shorten(label, surface.width - 60, measure),
    fontColor: theme.faintText,
  }))
  return {
    display: items.length > 0,
    align: 'end',
    onClick: () => {},
    labels: {
      font: { family, size },
      usePointStyle: true,
      boxHeight: 6.5,
      // A wide key shows a line's dashes, but would stretch a circle.
      pointStyleWidth: items.some((item) => item.pointStyle === 'circle') ? undefined : 18,
      padding: 9,
      generateLabels: () => items,
    },
  }
}

function tooltipOptions({ theme, fontFamily: family, fontSize: size, width, measure }: Surface): Plugins['tooltip'] {
  const describe = (item: TooltipItem<'line'>): Description => markOf(item.dataset).describe!(item.dataIndex)
  const lines = (text: string): string[] => wrapText(text, 0.75 * width, measure)
  return {
    backgroundColor: theme.text,
    titleColor: theme.background,
    bodyColor: theme.background,
    titleFont: { family, size },
    bodyFont: { family, size },
    titleMarginBottom: 3,
    cornerRadius: 4,
    displayColors: false,
    position: 'nearest',
    filter: (item, k, all) =>
      !!markOf(item.dataset).describe && all.findIndex((other) => other.dataset === item.dataset) === k,
    itemSort: (a, b) => a.datasetIndex - b.datasetIndex,
    callbacks: {
      title: ([first]) => (first ? lines(describe(first as TooltipItem<'line'>).title) : ''),
      label: (item) => lines(describe(item as TooltipItem<'line'>).text),
    },
  }
}

/** The direction in which the pointer picks the nearest element. */
function pickingAxis(figure: Figure): 'x' | 'y' | 'xy' {
  if (has(figure, 'heatmap')) return 'xy'
  if (figure.y.categories) return 'y'
  return has(figure, 'points') && !figure.x.categories ? 'xy' : 'x'
}

/** The one mapping from a figure to Chart.js, for the screen and for documents. */
export function chartConfig(figure: Figure, surface: Surface): ChartConfiguration {
  const marks = figure.layers.map((layer) => toMark(layer, figure, surface))
  const map = figure.layers.find((layer) => layer.mark === 'heatmap')
  // Later layers lie on top. Bars share one order, or Chart.js would set them side by side in reverse.
  const firstBars = figure.layers.findIndex((layer) => layer.mark === 'bars')
  const orderOf = (k: number): number => -(figure.layers[k].mark === 'bars' ? firstBars : k)
  const titleFont = { family: surface.fontFamily, size: surface.fontSize, weight: 'bold' as const }
  return {
    type: 'line',
    data: { datasets: marks.map((mark, k) => ({ ...(mark.dataset as ChartDataset), order: orderOf(k), mark })) },
    plugins: [painter],
    options: {
      animation: false,
      responsive: false,
      layout: { autoPadding: false, padding: { top: 4, left: 1, right: map ? colourBarWidth(map, surface) : 8 } },
      interaction: { mode: 'nearest', axis: pickingAxis(figure), intersect: false },
      scales: { x: scaleOptions(figure, 'x', marks, surface), y: scaleOptions(figure, 'y', marks, surface) },
      plugins: {
        legend: legendOptions(figure, marks, surface),
        tooltip: tooltipOptions(surface),
        title: {
          display: !!surface.titled,
          // Bold letters are about a tenth wider than those measured.
          text: fitLines(figure.title, 0.88 * surface.width, surface.measure),
          font: titleFont,
          color: surface.theme.text,
          padding: { top: 0, bottom: 5 },
        },
      },
    } as ChartOptions,
  }
}
