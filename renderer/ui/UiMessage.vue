<script setup lang="ts">
import { CircleAlert, Info, TriangleAlert } from '@lucide/vue'

const { tone = 'info' } = defineProps<{ tone?: 'info' | 'warning' | 'error' }>()
const icons = { info: Info, warning: TriangleAlert, error: CircleAlert }
</script>

<template>
  <div class="ui-message" :class="tone" :role="tone === 'error' ? 'alert' : undefined">
    <component :is="icons[tone]" aria-hidden="true" />
    <div class="text grow"><slot /></div>
    <div v-if="$slots.actions" class="actions row"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.ui-message {
  --tone: var(--accent);
  display: flex;
  flex: none;
  gap: var(--space-2);
  padding: var(--space-2) 10px;
  border-radius: var(--radius);
  background: var(--accent-soft);
}
.warning {
  --tone: var(--warning);
  background: var(--warning-soft);
}
.error {
  --tone: var(--danger);
  background: var(--danger-soft);
}
.ui-message > svg {
  margin-top: 2px;
  color: var(--tone);
}
.text {
  overflow-wrap: anywhere;
  white-space: pre-line;
}
.actions {
  align-self: start;
  margin-block: -3px;
}
</style>
