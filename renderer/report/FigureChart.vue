<script setup lang="ts">
import { useElementVisibility, useResizeObserver } from '@vueuse/core'
import { Chart } from 'chart.js'
import { computed, onBeforeUnmount, onMounted, ref, toRaw, useTemplateRef, watchPostEffect } from 'vue'
import { chartConfig, figureHeight } from '../../core/report/chart/config'
import { cssFont, type Surface } from '../../core/report/chart/surface'
import { darkTheme, lightTheme } from '../../core/report/chart/theme'
import { describeFigure } from '../../core/report/describe'
import type { Figure } from '../../core/report/figure'
import { isDark } from '../ui'
import { fontsLoaded, pixelRatio, textWidth } from './screen'

const props = defineProps<{ figure: Figure; height?: number }>()

const FONT = { fontFamily: getComputedStyle(document.documentElement).getPropertyValue('--font'), fontSize: 11 }

const frame = useTemplateRef('frame')
const canvas = useTemplateRef('canvas')
const width = ref(0)
useResizeObserver(frame, ([entry]) => (width.value = entry.target.clientWidth || width.value))
onMounted(() => (width.value = frame.value!.clientWidth))
const visible = useElementVisibility(frame)

const surface = computed((): Surface => {
  void [fontsLoaded.value, pixelRatio.value]
  const base = {
    ...FONT,
    width: width.value || 600,
    theme: isDark.value ? darkTheme : lightTheme,
    measure: (text: string) => textWidth(text, cssFont(FONT)),
  }
  return { ...base, height: props.height ?? figureHeight(toRaw(props.figure), base) }
})

let chart: Chart | undefined
let drawn: { figure: Figure; surface: Surface } | undefined

function draw(figure: Figure, surface: Surface): void {
  const config = chartConfig(figure, surface)
  if (
    chart?.width === surface.width &&
    chart.height === surface.height &&
    chart.currentDevicePixelRatio === pixelRatio.value
  ) {
    chart.data = config.data
    chart.options = config.options!
    chart.update('none')
  } else {
    chart?.destroy()
    Object.assign(canvas.value!, { width: surface.width, height: surface.height })
    chart = new Chart(canvas.value!, config)
  }
}

// A chart out of view waits until it is scrolled to, and is hidden meanwhile so that no old result shows.
watchPostEffect(() => {
  if (!canvas.value) return
  const wanted = { figure: toRaw(props.figure), surface: surface.value }
  if (visible.value && width.value > 0 && (drawn?.figure !== wanted.figure || drawn.surface !== wanted.surface)) {
    draw(wanted.figure, wanted.surface)
    drawn = wanted
  }
  canvas.value.style.visibility = drawn?.figure === wanted.figure ? 'visible' : 'hidden'
})

onBeforeUnmount(() => chart?.destroy())
</script>

<template>
  <div
    ref="frame"
    class="figure-chart"
    role="img"
    :aria-label="describeFigure(figure)"
    :style="{ height: `${surface.height}px` }"
  >
    <canvas ref="canvas" />
  </div>
</template>

<style scoped>
.figure-chart {
  position: relative;
  min-width: 0;
  overflow: hidden;
}
canvas {
  position: absolute;
}
</style>
