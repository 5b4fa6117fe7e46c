<script setup lang="ts">
import { computed, ref } from 'vue'
import { enteredNumber } from '../../../core/data/prepare/entry'
import type { Step, StepOf } from '../../../core/data/prepare/steps'
import type { ColumnOutline } from '../../../core/data/view/types'
import { messageOf, UiNumberField, UiSegmented, UiTextField, type Option } from '../../ui'
import { splitCodes } from '../columns'
import StepDialog from './StepDialog.vue'
import { freeName } from './steps'

type Bins = StepOf<'bins'>['bins']

const props = defineProps<{ column: ColumnOutline }>()

const MAX_BINS = 100
const WAYS: Option<Bins['by']>[] = [
  { value: 'count', label: 'Equal counts' },
  { value: 'width', label: 'Equal widths' },
  { value: 'cuts', label: 'At cut points' },
]

const by = ref<Bins['by']>('count')
const count = ref(4)
const typedCuts = ref('')
const name = ref(freeName(`${props.column.name} (bins)`))

const reading = computed((): { bins?: Bins; error?: string } => {
  if (by.value !== 'cuts') return { bins: { by: by.value, count: count.value } }
  try {
    const cuts = splitCodes(typedCuts.value)
      .map((cut) => enteredNumber(cut, props.column.type === 'date'))
      .filter(Number.isFinite)
    if (cuts.length >= MAX_BINS) return { error: `Give fewer than ${MAX_BINS} cut points.` }
    return cuts.length ? { bins: { by: 'cuts', cuts } } : {}
  } catch (error) {
    return { error: messageOf(error) }
  }
})
const step = computed((): Step | undefined => {
  const { bins } = reading.value
  return bins && name.value.trim()
    ? { step: 'bins', name: name.value.trim(), column: props.column.name, bins }
    : undefined
})
</script>

<template>
  <StepDialog
    :title="`Cut “${column.name}” into bins`"
    description="Each bin includes its upper end."
    action="Add column"
    :step
  >
    <UiSegmented v-model="by" label="Bins of" :options="WAYS" />
    <UiTextField
      v-if="by === 'cuts'"
      v-model="typedCuts"
      label="Cut points"
      placeholder="18; 40; 65"
      :error="reading.error"
    />
    <UiNumberField v-else v-model="count" label="Number of bins" integer :min="2" :max="MAX_BINS" />
    <UiTextField v-model="name" label="Name of the new column" />
  </StepDialog>
</template>
