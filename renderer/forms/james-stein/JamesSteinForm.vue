<script setup lang="ts">
import { computed } from 'vue'
import type { ColumnOutline } from '../../../core/data/view/types'
import { targets, type JamesSteinAnalysis } from '../../../core/james-stein/analysis'
import { UiNumberField, UiSegmented } from '../../ui'
import { useFields } from '../fields'
import { roleOf, unlessNumeric, type Assignment, type Role } from '../variables/roles'
import VariableRoles from '../variables/VariableRoles.vue'

defineProps<{ columns: ColumnOutline[]; rowCount: number }>()
const analysis = defineModel<JamesSteinAnalysis>({ required: true })
const field = useFields(analysis)

const roles: Role[] = [
  { key: 'response', label: 'Estimates', placeholder: 'The numbers to shrink', refuses: unlessNumeric },
  {
    key: 'standardError',
    label: 'Standard errors',
    placeholder: 'A column, or type one below',
    refuses: unlessNumeric,
  },
]
const options = Object.entries(targets).map(([value, { label }]) => ({ value, label }))

const column = computed(() => (typeof field.standardError === 'string' ? field.standardError : undefined))
const commonError = computed({
  get: () => (typeof field.standardError === 'number' ? field.standardError : undefined),
  set: (error) => (field.standardError = error ?? column.value),
})
const assignment = computed<Assignment>({
  get: () => ({ response: roleOf(field.response), standardError: roleOf(column.value) }),
  set({ response, standardError }) {
    analysis.value = { ...analysis.value, response: response[0], standardError: standardError[0] ?? commonError.value }
  },
})
</script>

<template>
  <VariableRoles v-model="assignment" :columns :roles />
  <section class="form-section stack" aria-label="Shrinkage">
    <UiNumberField
      v-model="commonError"
      label="One standard error for all"
      :above="0"
      :placeholder="column === undefined ? 'Type a number' : `From ${column}`"
      help="In the units of the estimates. It takes the place of a column."
    />
    <UiSegmented v-model="field.towards" label="Shrink towards" :options :help="targets[field.towards].help" />
  </section>
</template>
