<script setup lang="ts">
import { computed } from 'vue'

/** `spaced` bars are categories rather than bins. */
const props = defineProps<{ counts: number[]; spaced?: boolean }>()

/** A bin with any rows stays visible beside a tall one. */
const LEAST_HEIGHT = 0.05

const path = computed(() => {
  const tallest = Math.max(...props.counts)
  const width = props.spaced || props.counts.length < 8 ? 0.8 : 0.86
  const bar = (count: number, k: number): string =>
    `M${k} 1h${width}v${-Math.max(LEAST_HEIGHT, count / tallest)}h${-width}z`
  return props.counts.map((count, k) => (count ? bar(count, k) : '')).join('')
})
</script>

<template>
  <svg class="histogram" :viewBox="`0 0 ${Math.max(counts.length, 6)} 1`" preserveAspectRatio="none" aria-hidden="true">
    <path :d="path" />
  </svg>
</template>

<style scoped>
.histogram {
  display: block;
  width: 100%;
  fill: var(--accent);
  opacity: 0.6;
}
</style>
