import { initWasm, Resvg } from '@resvg/resvg-wasm'
import rasteriserUrl from '@resvg/resvg-wasm/index_bg.wasm?url&inline'
import { ImageRun } from 'docx'
import { inlinedBytes } from '../document/inlined'
import type { Typesetter } from '../document/typesetter'
import type { Drawing } from '../drawing/drawing'
import { toSvg } from '../drawing/svg'
import { printable } from '../markup'

/** 144 dots per inch. */
const FALLBACK_ZOOM = 1.5

let loading: Promise<void> | undefined

/** Must have resolved before `picture` is called. */
export const loadRasteriser = (): Promise<void> => (loading ??= initWasm(inlinedBytes(rasteriserUrl) as BufferSource))

function rasterise(svg: string, fontBuffers: Uint8Array[]): Uint8Array {
  const renderer = new Resvg(svg, { fitTo: { mode: 'zoom', value: FALLBACK_ZOOM }, font: { fontBuffers } })
  const image = renderer.render()
  const png = image.asPng()
  image.free()
  renderer.free()
  return png
}

/** A vector picture, with the bitmap that Word's format requires for readers that cannot show one. */
export function picture(drawing: Drawing, typesetter: Typesetter): ImageRun {
  const svg = toSvg(drawing)
  const title = printable(drawing.title)
  return new ImageRun({
    type: 'svg',
    data: new TextEncoder().encode(svg),
    fallback: { type: 'png', data: rasterise(svg, typesetter.filesFor(svg)) },
    transformation: { width: drawing.width, height: drawing.height },
    altText: { name: title, description: title },
  })
}
