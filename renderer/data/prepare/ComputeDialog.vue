<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Step, StepOf } from '../../../core/data/prepare/steps'
import { UiTextField } from '../../ui'
import FormulaField from './FormulaField.vue'
import StepDialog from './StepDialog.vue'
import { freeName } from './steps'

const props = defineProps<{ editing?: StepOf<'compute'>; index?: number }>()

const formula = ref(props.editing?.formula ?? '')
const name = ref(props.editing?.name ?? '')
const fallbackName = computed(() => freeName(formula.value.trim().slice(0, 60) || 'New column'))
const step = computed((): Step | undefined =>
  formula.value.trim()
    ? { step: 'compute', name: name.value.trim() || fallbackName.value, formula: formula.value }
    : undefined,
)
</script>

<template>
  <StepDialog
    :title="editing ? 'Change a formula' : 'Compute a column'"
    :action="editing ? 'Change' : 'Add column'"
    :step
    :index
    wide
  >
    <FormulaField
      v-model="formula"
      label="Formula"
      placeholder="weight / (height / 100)^2"
      help="Use + - * / ^ and brackets. Put a name with spaces in square brackets, and text in quotes."
    />
    <UiTextField v-model="name" label="Name of the new column" :placeholder="fallbackName" :disabled="!!editing" />
  </StepDialog>
</template>
