<script setup lang="ts">
import type { Component } from 'vue'

const { variant = 'plain' } = defineProps<{
  variant?: 'plain' | 'primary' | 'quiet' | 'danger'
  icon?: Component
  /** The name and tooltip of a button that shows only its icon. */
  label?: string
  small?: boolean
}>()
</script>

<template>
  <button
    type="button"
    class="ui-button"
    :class="[variant, { small, square: !$slots.default }]"
    :aria-label="label"
    :title="label"
  >
    <component :is="icon" v-if="icon" aria-hidden="true" />
    <slot />
  </button>
</template>

<style scoped>
.ui-button {
  --size: var(--control-height);
  display: inline-flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 6px;
  height: var(--size);
  padding: 0 10px;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  background: var(--surface-raised);
  font-weight: 500;
  white-space: nowrap;
}
.small {
  --size: 24px;
  padding: 0 var(--space-2);
  font-size: var(--text-small);
}
.square {
  width: var(--size);
  padding: 0;
}
.quiet {
  border-color: transparent;
  background: none;
}
.quiet.square {
  color: var(--text-muted);
}
.danger {
  color: var(--danger);
}
.ui-button:enabled:hover {
  background-image: linear-gradient(var(--surface-hover) 0 0);
}
.ui-button[aria-pressed='true'] {
  border-color: var(--accent);
  background: var(--accent-soft);
  color: var(--accent);
}
.primary {
  border-color: transparent;
  background: var(--accent);
  color: var(--on-accent);
  outline-offset: 1px;
}
.primary:enabled:hover {
  background: var(--accent-hover);
}
.ui-button:disabled {
  opacity: 0.45;
}
</style>
