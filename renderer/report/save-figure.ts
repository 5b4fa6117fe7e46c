import { Chart } from 'chart.js'
import { chartConfig } from '../../core/report/chart/config'
import { PRINT_FONT } from '../../core/report/chart/surface'
import { drawFigure, printSurface, type TextWidth } from '../../core/report/drawing/draw-figure'
import { toSvg } from '../../core/report/drawing/svg'
import type { Figure } from '../../core/report/figure'
import { textWidth } from './screen'

/** 16.9 cm, the width of a journal's page. */
const WIDTH = 640
/** 384 dots per inch at that width. */
const PNG_PIXEL_RATIO = 4

const widthOf: TextWidth = (text, size, bold) =>
  textWidth(text, `${bold ? 'bold ' : ''}${size}px ${PRINT_FONT.fontFamily}`)

function svgBytes(figure: Figure): Uint8Array {
  return new TextEncoder().encode(toSvg(drawFigure(figure, printSurface(figure, WIDTH, true, widthOf), widthOf)))
}

async function pngBytes(figure: Figure): Promise<Uint8Array> {
  const surface = printSurface(figure, WIDTH, true, widthOf)
  const canvas = new OffscreenCanvas(surface.width, surface.height)
  const config = chartConfig(figure, surface)
  config.options!.devicePixelRatio = PNG_PIXEL_RATIO
  const chart = new Chart(canvas as unknown as HTMLCanvasElement, config)
  Object.assign(chart.ctx, { globalCompositeOperation: 'destination-over', fillStyle: surface.theme.background })
  chart.ctx.fillRect(0, 0, surface.width, surface.height)
  const blob = await canvas.convertToBlob()
  chart.destroy()
  return new Uint8Array(await blob.arrayBuffer())
}

/** A figure as it is printed: on white, whatever the window's theme, and with its title. */
export const figureFile = { svg: svgBytes, png: pngBytes }
