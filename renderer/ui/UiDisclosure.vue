<script setup lang="ts">
import { ChevronRight } from '@lucide/vue'
import { computed, inject, reactive } from 'vue'
import { UNFOLDED } from './unfolded'

/** `summary` says what is set inside, so that a folded option is never a hidden one. */
const props = defineProps<{ title: string; summary?: string }>()
const unfolded = reactive(inject(UNFOLDED, new Set<string>()))
const open = computed(() => unfolded.has(props.title))
const toggle = (): unknown => unfolded.delete(props.title) || unfolded.add(props.title)
</script>

<template>
  <div class="ui-disclosure">
    <h3>
      <button type="button" class="row" :aria-expanded="open" @click="toggle">
        <ChevronRight :class="{ open }" aria-hidden="true" />
        <span>{{ title }}</span>
        <span v-if="summary && !open" class="hint grow truncate" :title="summary">{{ summary }}</span>
      </button>
    </h3>
    <div v-if="open" class="body stack"><slot /></div>
  </div>
</template>

<style scoped>
.ui-disclosure {
  border-top: 1px solid var(--border);
}
button {
  gap: var(--space-1);
  width: 100%;
  height: 36px;
  border-radius: var(--radius);
  white-space: nowrap;
}
svg {
  margin-left: -3px;
  color: var(--text-muted);
  transition: rotate 120ms;
}
.open {
  rotate: 90deg;
}
.hint {
  padding-left: var(--space-2);
  font-weight: 400;
  text-align: right;
}
.body {
  padding-bottom: var(--space-4);
}
</style>
