<script setup lang="ts">
import { computed } from 'vue'
import { quoted } from '../../core/data/import/cells'
import type { StepOf } from '../../core/data/prepare/steps'
import type { ColumnSummary } from '../../core/data/view/types'
import { listNames, withTrueMinus } from '../../core/report/format'
import { UiButton, UiMessage, withoutOptions } from '../ui'

export type Remedy = StepOf<'type' | 'strays-missing' | 'merge-similar' | 'missing'>

/** Says what is in doubt about a column, and offers the ways to settle it. */
const props = defineProps<{ summary: ColumnSummary }>()
const emit = defineEmits<{ remedy: [step: Remedy] }>()

const text = computed(() => {
  const { name, fault, suspectCode, similar = [] } = props.summary
  if (fault) return withoutOptions(fault)
  if (suspectCode)
    return `${withTrueMinus(String(suspectCode))} lies far from the rest of “${name}”. It may be a code for a missing value.`
  const groups = similar.map((levels) => levels.map(quoted).join(' / '))
  return groups.length ? `Levels of “${name}” differ only by case or spacing: ${listNames(groups, 4)}.` : undefined
})

const remedies = computed((): [string, Remedy][] => {
  const { name: column, ambiguous, strayCount, suspectCode, fault, kind, similar } = props.summary
  if (ambiguous === 'decimal') {
    return [
      ['Decimal point (1,234.5)', { step: 'type', column, type: 'numeric', decimal: '.' }],
      ['Decimal comma (1.234,5)', { step: 'type', column, type: 'numeric', decimal: ',' }],
    ]
  }
  if (ambiguous === 'dateOrder') {
    return [
      ['Day first (31/12)', { step: 'type', column, type: 'date', dateOrder: 'day-first' }],
      ['Month first (12/31)', { step: 'type', column, type: 'date', dateOrder: 'month-first' }],
    ]
  }
  if (suspectCode && !fault)
    return [
      [
        `Treat ${withTrueMinus(String(suspectCode))} as missing`,
        { step: 'missing', column, codes: [String(suspectCode)] },
      ],
    ]
  if (strayCount) {
    return [
      ['Treat as missing', { step: 'strays-missing', column }],
      ['Read as categories', { step: 'type', column, type: 'categorical' }],
    ]
  }
  if (kind === 'numeric') return [['Take as they are', { step: 'type', column, type: 'numeric' }]]
  if (!similar?.length) {
    return [
      ['Read as numbers', { step: 'type', column, type: 'numeric' }],
      ['Read as categories', { step: 'type', column, type: 'categorical' }],
      ['Read as labels', { step: 'type', column, type: 'label' }],
    ]
  }
  const merge: [string, Remedy] = ['Merge them', { step: 'merge-similar', column }]
  return fault ? [merge, ['Keep them apart', { step: 'type', column, type: 'categorical' }]] : [merge]
})
</script>

<template>
  <UiMessage v-if="text" :tone="summary.fault ? 'warning' : 'info'" :data-doubt="summary.name">
    <div class="doubt">
      <p>{{ text }}</p>
      <div class="remedies">
        <UiButton v-for="[label, step] in remedies" :key="label" small @click="emit('remedy', step)">{{
          label
        }}</UiButton>
      </div>
    </div>
  </UiMessage>
</template>

<style scoped>
.doubt,
.remedies {
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  gap: 6px var(--space-2);
}
p {
  flex: 1 1 320px;
}
</style>
