<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { enteredNumber } from '../../../core/data/prepare/entry'
import type { Step, StepOf } from '../../../core/data/prepare/steps'
import { nameInFormula, textInFormula } from '../../../core/data/prepare/syntax'
import type { ColumnOutline } from '../../../core/data/view/types'
import { useTable } from '../../state/table'
import { messageOf, UiSegmented, UiSelect, UiTextField } from '../../ui'
import ColumnChoice from '../ColumnChoice.vue'
import FormulaField from './FormulaField.vue'
import StepDialog from './StepDialog.vue'

const props = defineProps<{ column: ColumnOutline; editing?: StepOf<'filter'>; index?: number }>()

const MODES = [
  { value: 'simple', label: 'One condition' },
  { value: 'formula', label: 'Formula' },
]
const ANY_TESTS = { '=': 'is', '!=': 'is not', present: 'is not missing' }
const ORDER_TESTS = { '>': 'is above', '>=': 'is at least', '<': 'is below', '<=': 'is at most' }

const table = useTable()
const mode = ref(props.editing ? 'formula' : 'simple')
const name = ref<string | undefined>(props.column.name)
const chosen = computed(() => table.columns.find((column) => column.name === name.value) ?? props.column)
const tests = computed(() =>
  Object.entries({ ...(chosen.value.kind === 'numeric' && ORDER_TESTS), ...ANY_TESTS }).map(([value, label]) => ({
    value,
    label,
  })),
)
const [test, value] = [ref(''), ref('')]
watch(chosen, ({ levels }) => ([test.value, value.value] = [tests.value[0].value, levels?.[0] ?? '']), {
  immediate: true,
})

const simple = computed((): { formula?: string; error?: string } => {
  const { name, type, kind } = chosen.value
  if (test.value === 'present') return { formula: `not(missing(${nameInFormula(name)}))` }
  const text = value.value.trim()
  if (!text) return {}
  try {
    const number = kind === 'numeric' ? enteredNumber(text, type === 'date') : NaN
    return { formula: `${nameInFormula(name)} ${test.value} ${type === 'numeric' ? number : textInFormula(text)}` }
  } catch (error) {
    return { error: messageOf(error) }
  }
})
const formula = ref(props.editing?.formula ?? '')
watch(mode, () => (formula.value ||= simple.value.formula ?? ''))

const step = computed((): Step | undefined => {
  const written = mode.value === 'simple' ? simple.value.formula : formula.value.trim()
  return written ? { step: 'filter', formula: written } : undefined
})
</script>

<template>
  <StepDialog
    title="Filter rows"
    description="Rows that fail the condition stay in the table, but no analysis uses them."
    :action="editing ? 'Change' : 'Filter'"
    :step
    :index
    wide
  >
    <UiSegmented v-model="mode" class="mode" label="Kind of filter" hide-label :options="MODES" />
    <div v-if="mode === 'simple'" class="columns">
      <ColumnChoice v-model="name" label="Keep rows where" :columns="table.columns" />
      <UiSelect v-model="test" label="Test" :options="tests" />
      <UiSelect
        v-if="chosen.levels"
        v-model="value"
        label="Value"
        :disabled="test === 'present'"
        :options="chosen.levels.map((level) => ({ value: level, label: level }))"
      />
      <UiTextField
        v-else
        v-model="value"
        label="Value"
        :placeholder="chosen.type === 'date' ? '2024-01-31' : undefined"
        :disabled="test === 'present'"
        :error="simple.error"
      />
    </div>
    <FormulaField
      v-else
      v-model="formula"
      label="Keep rows where"
      placeholder='age >= 18 and group != "control"'
      help="Compare with = != < <= > >=, and combine with “and”, “or” and not(…)."
    />
  </StepDialog>
</template>

<style scoped>
.mode {
  width: 240px;
}
</style>
