import { useDevicePixelRatio } from '@vueuse/core'
import { ref } from 'vue'

const MAX_CACHED = 20_000

const context = new OffscreenCanvas(1, 1).getContext('2d')!
const widths = new Map<string, number>()

/** Counts the web fonts that have arrived. Text measured or drawn before then used a stand-in. */
export const fontsLoaded = ref(0)

export const { pixelRatio } = useDevicePixelRatio()

document.fonts.addEventListener('loadingdone', () => {
  widths.clear()
  fontsLoaded.value++
})

export function textWidth(text: string, font: string): number {
  const key = `${font}\n${text}`
  if (!widths.has(key)) {
    if (widths.size > MAX_CACHED) widths.clear()
    context.font = font
    widths.set(key, context.measureText(text).width)
  }
  return widths.get(key)!
}
