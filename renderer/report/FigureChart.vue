<script setup lang="ts">
import { useElementVisibility, useResizeObserver } from '@vueuse/core'
import { Chart } from 'chart.js'
import { computed, onBeforeUnmount, onMounted, ref, shallowRef, toRaw, useTemplateRef, watchEffect } from 'vue'
import { chartConfig, figureHeight } from '../../core/report/chart/config'
import { cssFont, type Surface } from '../../core/report/chart/surface'
import { darkTheme, lightTheme } from '../../core/report/chart/theme'
import { describeFigure } from '../../core/report/describe'
import type { Figure } from '../../core/report/figure'
import { isDark } from '../ui'
import { queueDrawing } from './draw-queue'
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
const drawn = shallowRef<{ figure: Figure; surface: Surface }>()
const hidden = ref(false)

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
  drawn.value = { figure, surface }
  hidden.value = false
}

const outdated = computed(() => drawn.value?.figure !== toRaw(props.figure))
const due = computed(
  () => visible.value && width.value > 0 && (outdated.value || drawn.value!.surface !== surface.value),
)

// A chart out of view waits until it is scrolled to, and is hidden meanwhile so that no old result shows.
watchEffect((onCleanup) => {
  const [figure, size] = [toRaw(props.figure), surface.value]
  if (due.value) onCleanup(queueDrawing(() => draw(figure, size)))
  if (outdated.value && !visible.value) hidden.value = true
})

onBeforeUnmount(() => chart?.destroy())
</script>

<template>
  <div
    ref="frame"
    class="figure-chart"
    role="img"
    :aria-label="describeFigure(figure)"
    :aria-busy="due"
    :style="{ height: `${surface.height}px` }"
  >
    <canvas ref="canvas" :class="{ hidden }" />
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
.hidden {
  visibility: hidden;
}
</style>
