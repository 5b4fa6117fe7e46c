<script setup lang="ts">
import { ArrowDown, ArrowUp, ArrowUpToLine } from '@lucide/vue'
import { computed, ref, watch } from 'vue'
import type { ColumnSummary } from '../../../core/data/view/types'
import { formatInteger } from '../../../core/report/format'
import { UiButton, UiDialog, UiTextField } from '../../ui'
import { textMatcher } from '../../ui/text-matcher'
import { useSteps } from './steps'

const SHOWN = 200

/** Merges take effect at once. The order is one step, made on closing. */
const props = defineProps<{ summary: ColumnSummary }>()
const emit = defineEmits<{ close: [] }>()

const steps = useSteps()
const order = ref<string[]>([])
const ticked = ref<string[]>([])
const [into, query] = [ref(''), ref('')]
const counts = computed(() => new Map(props.summary.levels?.map((level, code) => [level, props.summary.counts![code]])))
const found = computed(() => order.value.filter(textMatcher(query.value)))

watch(
  () => props.summary.levels,
  (levels = []) => (order.value = [...levels]),
  { immediate: true },
)
watch(ticked, (levels, before) => into.value !== (before[0] ?? '') || (into.value = levels[0] ?? ''))

function move(level: string, to: (from: number) => number): void {
  const from = order.value.indexOf(level)
  const button = document.activeElement as HTMLElement
  order.value = order.value.toSpliced(from, 1).toSpliced(Math.max(0, to(from)), 0, level)
  // Moving a row in the page takes the focus from its button.
  requestAnimationFrame(() => button.focus())
}

function keepOrder(): void {
  if (order.value.some((level, code) => level !== props.summary.levels?.[code])) {
    steps.put({ step: 'order', column: props.summary.name, levels: [...order.value] })
  }
}

function merge(): void {
  keepOrder()
  steps.put({ step: 'merge', column: props.summary.name, levels: [...ticked.value], into: into.value.trim() })
  ticked.value = []
  into.value = ''
}

/** A merge that is filled in but not yet made is meant too. */
function finish(): void {
  const name = into.value.trim()
  if (!name || ticked.value.every((level) => level === name)) return close()
  merge()
  emit('close')
}

function close(): void {
  keepOrder()
  emit('close')
}
</script>

<template>
  <UiDialog
    :title="`Levels of “${summary.name}”`"
    description="The first level is the reference. Tick several to merge them, or one to rename it."
    @close="close"
  >
    <UiTextField v-if="order.length > 12" v-model="query" label="Find a level" hide-label placeholder="Find a level" />
    <ol class="levels">
      <li v-for="level in found.slice(0, SHOWN)" :key="level" class="row">
        <label class="row grow" :title="level">
          <input v-model="ticked" type="checkbox" :value="level" />
          <span class="grow truncate">{{ level }}</span>
        </label>
        <span class="hint figures">{{ formatInteger(counts.get(level) ?? 0) }}</span>
        <span>
          <UiButton
            variant="quiet"
            small
            :icon="ArrowUpToLine"
            :label="`Move ${level} to the top`"
            @click="move(level, () => 0)"
          />
          <UiButton
            variant="quiet"
            small
            :icon="ArrowUp"
            :label="`Move ${level} up`"
            @click="move(level, (from) => from - 1)"
          />
          <UiButton
            variant="quiet"
            small
            :icon="ArrowDown"
            :label="`Move ${level} down`"
            @click="move(level, (from) => from + 1)"
          />
        </span>
      </li>
    </ol>
    <p v-if="found.length > SHOWN" class="hint">Search to see {{ formatInteger(found.length - SHOWN) }} more.</p>
    <form class="merge row" @submit.prevent="merge">
      <UiTextField v-model="into" class="grow" label="New name of the ticked levels" :disabled="!ticked.length" />
      <UiButton type="submit" :disabled="!ticked.length || !into.trim()">{{
        ticked.length === 1 ? 'Rename' : 'Merge'
      }}</UiButton>
    </form>
    <template #footer><UiButton variant="primary" @click="finish">Done</UiButton></template>
  </UiDialog>
</template>

<style scoped>
.levels {
  min-height: 60px;
  max-height: 300px;
  margin: 0;
  padding: var(--space-1) var(--space-1) var(--space-1) var(--space-2);
  overflow-y: auto;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
li {
  height: 28px;
}
li > span:last-child {
  display: flex;
}
.merge {
  align-items: end;
}
</style>
