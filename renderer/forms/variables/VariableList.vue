<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { useVirtualList } from '@vueuse/core'
import { computed, useId, watch, type Component } from 'vue'
import type { ColumnOutline } from '../../../core/data/view/types'
import { TYPE_ICONS } from '../../data/columns'
import { withoutOptions } from '../../ui'
import { useListSelection } from './list-selection'

const ROW_HEIGHT = 24

const props = defineProps<{
  label: string
  names: string[]
  columns: ReadonlyMap<string, ColumnOutline>
  placeholder: string
}>()
const selected = defineModel<ReadonlySet<string>>('selected', { required: true })
/** `send` is Enter or a double click, `remove` is Delete, and `lift` starts a drag. */
const emit = defineEmits<{ send: [names: string[]]; remove: [names: string[]]; lift: [names: string[]] }>()

const id = useId()
const { active, pick, onKey } = useListSelection(() => props.names, selected)
const { list, containerProps, wrapperProps } = useVirtualList(
  computed(() => props.names),
  { itemHeight: ROW_HEIGHT, overscan: 6 },
)
const activeId = computed(() => list.value.some((row) => row.index === active.value) && `${id}-${active.value}`)

watch(active, (index) => {
  const box = containerProps.ref.value!
  const top = index * ROW_HEIGHT
  box.scrollTop = Math.max(Math.min(box.scrollTop, top), top + ROW_HEIGHT - box.clientHeight)
})

/** The selection, if `name` is part of it. */
const around = (name: string): string[] =>
  selected.value.has(name) ? props.names.filter((other) => selected.value.has(other)) : [name]

function onKeydown(event: KeyboardEvent): void {
  const picked = props.names.filter((name) => selected.value.has(name))
  const names = picked.length ? picked : props.names.slice(active.value, active.value + 1)
  if (event.key === 'Enter' && !event.ctrlKey && !event.metaKey && names.length) emit('send', names)
  else if (['Delete', 'Backspace'].includes(event.key) && names.length) emit('remove', names)
  else if (!onKey(event)) return
  event.preventDefault()
}

function lift(name: string, event: DragEvent): void {
  event.dataTransfer!.setData('application/x-marginalia-columns', '')
  event.dataTransfer!.effectAllowed = 'move'
  emit('lift', around(name))
}

function describe(name: string): { icon: Component; title: string; faulty: boolean } {
  const column = props.columns.get(name)
  const fault = column ? column.fault : `The data has no column “${name}”.`
  if (fault) return { icon: TriangleAlert, title: withoutOptions(fault), faulty: true }
  return { icon: TYPE_ICONS[column!.type], title: `${name} (${column!.type})`, faulty: false }
}

const rows = computed(() => list.value.map(({ data: name, index }) => ({ name, index, ...describe(name) })))

defineExpose({ focus: () => containerProps.ref.value?.focus() })
</script>

<template>
  <div class="variable-list">
    <div
      v-bind="containerProps"
      class="box"
      role="listbox"
      tabindex="0"
      aria-multiselectable="true"
      :aria-label="label"
      :aria-activedescendant="activeId || undefined"
      @keydown="onKeydown"
    >
      <div v-bind="wrapperProps">
        <div
          v-for="{ name, index, icon, title, faulty } in rows"
          :id="`${id}-${index}`"
          :key="name"
          class="variable"
          :class="{ active: index === active, faulty }"
          role="option"
          draggable="true"
          :title="title"
          :aria-selected="selected.has(name)"
          :aria-posinset="index + 1"
          :aria-setsize="names.length"
          @click="pick(index, $event)"
          @dblclick="emit('send', [name])"
          @dragstart="lift(name, $event)"
        >
          <component :is="icon" aria-hidden="true" />
          <span class="truncate">{{ name }}</span>
        </div>
      </div>
    </div>
    <p v-if="!names.length" class="hint placeholder">{{ placeholder }}</p>
  </div>
</template>

<style scoped>
.variable-list {
  position: relative;
  min-height: 26px;
}
.box {
  position: absolute;
  inset: 0;
  overflow-x: hidden;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  background: var(--surface);
}
.variable {
  display: flex;
  align-items: center;
  gap: 5px;
  height: 24px;
  padding: 0 6px;
  user-select: none;
}
.variable svg {
  width: 13px;
  height: 13px;
  color: var(--text-muted);
}
.faulty svg {
  color: var(--warning);
}
.variable:hover {
  background: var(--surface-hover);
}
.variable[aria-selected='true'] {
  background: var(--accent-soft);
}
.box:focus-visible .active {
  box-shadow: inset 0 0 0 1px var(--accent);
}
.placeholder {
  position: absolute;
  inset: 4px var(--space-2);
  overflow: hidden;
  pointer-events: none;
}
</style>
