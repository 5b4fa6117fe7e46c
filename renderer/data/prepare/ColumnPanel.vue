<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import type { ColumnType } from '../../../core/data/import/options'
import type { ColumnOutline, ColumnSummary } from '../../../core/data/view/types'
import { formatInteger, formatNumber } from '../../../core/report/format'
import { useTable } from '../../state/table'
import { UiButton, UiSelect, UiTextField } from '../../ui'
import ColumnDoubt from '../ColumnDoubt.vue'
import { shortValue, TYPE_OPTIONS } from '../columns'
import { useSteps } from './steps'

const LEVELS_SHOWN = 5

const props = defineProps<{ column: ColumnOutline; summary?: ColumnSummary }>()
const emit = defineEmits<{ open: [dialog: 'levels' | 'missing'] }>()

const table = useTable()
const steps = useSteps()

const name = ref('')
watch(
  () => props.column.name,
  (current) => (name.value = current),
  { immediate: true },
)
const nameError = computed(() => {
  const typed = name.value.trim()
  const taken = typed !== props.column.name && table.columns.some((column) => column.name === typed)
  return taken ? 'Another column has that name.' : undefined
})

function rename(): void {
  const typed = name.value.trim()
  if (!typed) name.value = props.column.name
  else if (typed !== props.column.name && !nameError.value)
    steps.put({ step: 'rename', column: props.column.name, name: typed })
}

const setType = (type: ColumnType): void => steps.put({ step: 'type', column: props.column.name, type })

const facts = computed((): [string, string][] => {
  const { summary } = props
  if (!summary) return []
  const { numbers, levels = [], counts, missing, type } = summary
  const listed: [string, string][] = []
  if (numbers) {
    const value = (number: number): string => shortValue(number, summary, 4)
    listed.push(
      ['Mean', value(Math.abs(numbers.mean) < 1e-12 * numbers.sd ? 0 : numbers.mean)],
      ['Standard deviation', formatNumber(numbers.sd, 4) + (type === 'date' ? ' days' : '')],
    )
    listed.push(['Minimum', value(numbers.min)], ['Maximum', value(numbers.max)])
  } else if (counts) {
    listed.push(
      ...levels.slice(0, LEVELS_SHOWN).map((level, code): [string, string] => [level, formatInteger(counts[code])]),
    )
    const others = counts.slice(LEVELS_SHOWN)
    if (others.length)
      listed.push([`${formatInteger(others.length)} more`, formatInteger(others.reduce((sum, count) => sum + count))])
  }
  return [...listed, ['Missing', formatInteger(missing)]]
})
</script>

<template>
  <section class="stack" aria-label="Column">
    <div class="identity">
      <UiTextField
        v-model="name"
        label="Column name"
        :error="nameError"
        @change="rename"
        @keydown.esc="name = column.name"
      />
      <UiSelect label="Type" :options="TYPE_OPTIONS" :model-value="column.type" @update:model-value="setType" />
    </div>
    <ColumnDoubt v-if="summary" :summary @remedy="steps.put" />
    <dl class="figures">
      <template v-for="([label, value], k) in facts" :key="k">
        <dt class="truncate muted" :title="label">{{ label }}</dt>
        <dd>{{ value }}</dd>
      </template>
    </dl>
    <div class="row">
      <UiButton small @click="emit('open', 'missing')">Missing codes…</UiButton>
      <UiButton v-if="summary?.counts" small @click="emit('open', 'levels')">Arrange levels…</UiButton>
    </div>
  </section>
</template>

<style scoped>
.identity {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 108px;
  gap: var(--space-2);
}
dl {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 2px var(--space-3);
  margin: 0;
}
dd {
  margin: 0;
  text-align: right;
}
</style>
