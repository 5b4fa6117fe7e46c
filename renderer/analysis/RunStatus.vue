<script setup lang="ts">
import { Play, Square } from '@lucide/vue'
import { computed } from 'vue'
import type { Status } from '../state/run'
import { UiButton, UiProgress } from '../ui'
import { describeProgress, roughDuration } from './durations'

/** How far some work is, with the button that starts or stops it. */
const props = defineProps<{ status: Status; /** Fills a pane that has nothing else to show. */ large?: boolean }>()
const emit = defineEmits<{ start: []; stop: [] }>()

const text = computed(() => {
  const { status } = props
  if (status.is === 'running') return describeProgress(status.progress)
  if (status.is === 'waiting')
    return `This will take about ${roughDuration(status.seconds)}. You can go on working meanwhile.`
  return status.is === 'stopped' ? 'Stopped.' : 'No result.'
})
</script>

<template>
  <div class="run-status row" :class="[status.is, { large }]">
    <UiButton
      :small="!large"
      :variant="status.is === 'waiting' || status.is === 'stopped' ? 'primary' : 'plain'"
      :icon="status.is === 'running' ? Square : Play"
      @click="status.is === 'running' ? emit('stop') : emit('start')"
    >
      {{ status.is === 'running' ? 'Stop' : 'Run' }}
    </UiButton>
    <UiProgress
      v-if="status.is === 'running'"
      class="progress"
      label="Progress"
      :fraction="status.progress?.fraction"
    />
    <p :class="{ truncate: !large }" :title="text">{{ text }}</p>
  </div>
</template>

<style scoped>
.run-status {
  min-width: 0;
}
/* Work that is over in a blink shows nothing. */
.running {
  animation: appear 120ms 200ms backwards;
}
@keyframes appear {
  from {
    opacity: 0;
  }
}
.run-status :deep(svg) {
  width: 10px;
  fill: currentcolor;
}
.progress {
  flex: none;
  width: 120px;
}
.large {
  flex: 1;
  flex-direction: column-reverse;
  justify-content: center;
  gap: var(--space-3);
  padding: var(--space-5) var(--space-5) 12vh;
  text-align: center;
}
.large .progress {
  width: 280px;
}
</style>
