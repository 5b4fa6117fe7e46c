<script setup lang="ts">
import { clamp } from '../../core/numeric/arrays'

/** A side pane whose right edge can be dragged, or moved with the arrow keys. */
const props = defineProps<{ label: string; min: number; max: number }>()
const width = defineModel<number>({ required: true })

const resize = (to: number): void => void (width.value = Math.round(clamp(to, props.min, props.max)))

function drag(event: PointerEvent): void {
  const edge = event.target as HTMLElement
  if (event.type === 'pointerdown') edge.setPointerCapture(event.pointerId)
  else if (edge.hasPointerCapture(event.pointerId)) resize(event.x - edge.parentElement!.getBoundingClientRect().x)
}
</script>

<template>
  <div class="pane" :style="{ width: `${width}px`, minWidth: `${min}px` }">
    <slot />
    <div
      class="edge"
      role="separator"
      tabindex="0"
      aria-orientation="vertical"
      :aria-label="label"
      :aria-valuenow="width"
      :aria-valuemin="min"
      :aria-valuemax="max"
      @pointerdown.prevent="drag"
      @pointermove="drag"
      @keydown.left="resize(width - 16)"
      @keydown.right="resize(width + 16)"
    />
  </div>
</template>

<style scoped>
.pane {
  position: relative;
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  border-right: 1px solid var(--border);
  background: var(--surface-panel);
}
.edge {
  position: absolute;
  z-index: 1;
  inset: 0 -4px 0 auto;
  width: 5px;
  outline: none;
  cursor: col-resize;
}
.edge:hover,
.edge:focus-visible {
  box-shadow: inset 2px 0 var(--accent);
}
</style>
