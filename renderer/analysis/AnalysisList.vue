<script setup lang="ts">
import { ArrowDown, ArrowUp, Copy, Ellipsis, Pencil, Plus, Trash2 } from '@lucide/vue'
import { nextTick, useTemplateRef, watchPostEffect } from 'vue'
import type { Analysis } from '../../core/analysis/schema'
import { kinds } from '../forms/kinds'
import { useAnalyses } from '../state/analyses'
import { useResults } from '../state/results'
import { UiButton, UiMenu, UiProgress, type MenuItem } from '../ui'

const emit = defineEmits<{ rename: [] }>()
const analyses = useAnalyses()
const results = useResults()
const list = useTemplateRef('list')

const newMenu = Object.entries(kinds).map(([kind, { label, help, icon }]) => ({
  label,
  help,
  icon,
  run: () => analyses.add(kind as Analysis['analysis']),
}))

const currentButton = (): HTMLElement | null | undefined => list.value?.querySelector('[aria-current]')

async function keepFocus(change: () => void): Promise<void> {
  change()
  await nextTick()
  currentButton()?.focus()
}

const remove = (id: string): Promise<void> => keepFocus(() => analyses.remove(id))

function step(to: number): void {
  const entry = analyses.entries[to]
  if (entry) void keepFocus(() => analyses.select(entry.id))
}

const menuOf = (id: string, index: number): MenuItem[] => [
  { label: 'Rename', icon: Pencil, shortcut: 'F2', run: () => emit('rename') },
  { label: 'Duplicate', icon: Copy, run: () => keepFocus(() => analyses.duplicate(id)) },
  { label: 'Move up', icon: ArrowUp, disabled: index === 0, run: () => analyses.shift(id, -1) },
  {
    label: 'Move down',
    icon: ArrowDown,
    disabled: index === analyses.entries.length - 1,
    run: () => analyses.shift(id, 1),
  },
  'separator',
  { label: 'Delete', icon: Trash2, shortcut: 'Del', run: () => remove(id) },
]

let shownId: string | undefined
watchPostEffect(() => {
  if (analyses.selected?.id !== shownId) currentButton()?.scrollIntoView({ block: 'nearest' })
  shownId = analyses.selected?.id
})
</script>

<template>
  <nav class="analysis-list" data-pane aria-label="Analyses">
    <div class="head row">
      <h2 class="grow">Analyses</h2>
      <UiMenu :items="newMenu"><UiButton small :icon="Plus" aria-label="New analysis">New</UiButton></UiMenu>
    </div>
    <ul ref="list">
      <li
        v-for="({ id, analysis }, index) in analyses.entries"
        :key="id"
        :class="{ current: id === analyses.selected?.id }"
      >
        <button
          type="button"
          class="entry"
          :title="analyses.titleOf(id)"
          :tabindex="id === analyses.selected?.id ? 0 : -1"
          :aria-current="id === analyses.selected?.id || undefined"
          @click="analyses.select(id)"
          @dblclick="emit('rename')"
          @keydown.f2="emit('rename')"
          @keydown.delete="remove(id)"
          @keydown.up.prevent="step(index - 1)"
          @keydown.down.prevent="step(index + 1)"
        >
          <component :is="kinds[analysis.analysis].icon" aria-hidden="true" />
          <span>{{ analyses.titleOf(id) }}</span>
        </button>
        <UiMenu v-if="id === analyses.selected?.id" :items="menuOf(id, index)">
          <UiButton small class="more" variant="quiet" :icon="Ellipsis" label="Actions for this analysis" />
        </UiMenu>
        <UiProgress v-else-if="results.runs.get(id)?.busy" class="busy" label="Computing" />
      </li>
    </ul>
  </nav>
</template>

<style scoped>
.analysis-list {
  display: flex;
  flex-direction: column;
}
.head {
  flex: none;
  height: 40px;
  padding: 0 var(--space-2) 0 14px;
}
h2 {
  color: var(--text-muted);
  font-size: var(--text-small);
}
ul {
  margin: 0;
  padding: 0 6px 6px;
  overflow-y: auto;
  list-style: none;
}
li {
  position: relative;
  margin-bottom: 1px;
  border-radius: var(--radius);
}
li:hover {
  background: var(--surface-hover);
}
li.current {
  background: var(--accent-soft);
}
.entry {
  display: flex;
  gap: 7px;
  width: 100%;
  padding: 6px 26px 6px var(--space-2);
  border-radius: inherit;
}
.entry svg {
  margin-top: 2px;
  color: var(--text-muted);
}
.current .entry svg {
  color: var(--accent);
}
.entry span {
  display: -webkit-box;
  overflow: hidden;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}
.more {
  position: absolute;
  top: 3px;
  right: 2px;
}
li .busy {
  position: absolute;
  inset: auto var(--space-2) 0;
  height: 2px;
}
</style>
