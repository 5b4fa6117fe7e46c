import { BasicPlatform, Chart, type ChartConfiguration } from 'chart.js'
import { chartConfig, figureHeight } from '../chart/config'
import { PRINT_FONT, type Surface } from '../chart/surface'
import { lightTheme } from '../chart/theme'
import type { Figure } from '../figure'
import { type Drawing, type Group, withoutIdleClips } from './drawing'
import { Recorder } from './recorder'

export type TextWidth = (text: string, size: number, bold: boolean) => number

const PANEL_GAP = 16

/** Leaves room for a heading and a caption on a Letter page. */
const MAX_HEIGHT = 740

/** Chart.js snaps lines to the pixels of a screen. On one this fine, they stay where they belong. */
const FINE_PIXEL_RATIO = 16

export function printSurface(figure: Figure, width: number, titled: boolean, widthOf: TextWidth): Surface {
  const measure = (text: string): number => widthOf(text, PRINT_FONT.fontSize, false)
  const surface = { ...PRINT_FONT, theme: lightTheme, width, titled, measure }
  return { ...surface, height: figureHeight(figure, surface) }
}

export function drawFigure(figure: Figure, surface: Surface, widthOf: TextWidth): Drawing {
  const { width, height } = surface
  const recorder = new Recorder(width, height, widthOf)
  const config = chartConfig(figure, surface)
  config.options!.devicePixelRatio = FINE_PIXEL_RATIO
  // In a browser Chart.js strokes lines through a Path2D, which cannot be read back, unless they have segment options.
  if ('Path2D' in globalThis) config.data.datasets.forEach((dataset) => Object.assign(dataset, { segment: {} }))
  const canvas = recorder.canvas as unknown as HTMLCanvasElement
  new Chart(canvas, { ...config, platform: BasicPlatform } as ChartConfiguration).destroy()
  return { width, height, title: figure.title, shapes: withoutIdleClips(recorder.shapes) }
}

/** Up to `perRow` figures side by side at one height. A figure that has the row to itself needs no title within it. */
export interface FigureRow {
  figures: Figure[]
  perRow: number
  width: number
  titled: boolean
  widthOf: TextWidth
}

function surfacesOf({ figures, perRow, width, titled, widthOf }: FigureRow): Surface[] {
  const panelWidth = Math.floor((width - PANEL_GAP * (perRow - 1)) / perRow)
  return figures.map((figure) => printSurface(figure, panelWidth, titled, widthOf))
}

export const leastHeight = (row: FigureRow): number =>
  Math.max(...surfacesOf(row).map((surface, k) => figureHeight(row.figures[k], surface, true)))

export function drawRow(row: FigureRow, maxHeight = MAX_HEIGHT): Drawing {
  const { figures, width, widthOf } = row
  const surfaces = surfacesOf(row)
  const height = Math.min(maxHeight, Math.max(...surfaces.map((surface) => surface.height)))
  const shapes = figures.map((figure, k): Group => ({
    kind: 'group',
    shift: { x: k * (surfaces[k].width + PANEL_GAP), y: 0 },
    shapes: drawFigure(figure, { ...surfaces[k], height }, widthOf).shapes,
  }))
  return { width, height, title: figures.map((figure) => figure.title).join('; '), shapes }
}
