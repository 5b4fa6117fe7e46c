<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Step } from '../../../core/data/prepare/steps'
import type { ColumnOutline } from '../../../core/data/view/types'
import { UiSelect, UiTextField } from '../../ui'
import { splitCodes } from '../columns'
import StepDialog from './StepDialog.vue'

const props = defineProps<{ column: ColumnOutline }>()

const typed = ref('')
const where = ref<string | undefined>(props.column.name)
const places = [
  { value: props.column.name, label: props.column.name },
  { value: undefined, label: 'Every column of the file' },
]
const step = computed((): Step | undefined => {
  const codes = splitCodes(typed.value)
  return codes.length ? { step: 'missing', column: where.value, codes } : undefined
})
</script>

<template>
  <StepDialog
    title="Missing-value codes"
    description="Cells that hold one of these codes become missing."
    action="Treat as missing"
    :step
  >
    <UiTextField
      v-model="typed"
      label="Codes"
      placeholder="-999; no answer"
      help="Put semicolons between several codes."
    />
    <UiSelect v-model="where" label="In" :options="places" />
  </StepDialog>
</template>
