<script setup lang="ts">
import { computed } from 'vue'
import { MAX_EXACT_TERMS, type LinearAnalysis } from '../../../core/linear/analysis'
import { formatCount } from '../../../core/report/format'
import { UiDisclosure, UiNumberField, UiSegmented } from '../../ui'
import { useFields } from '../fields'

const SEARCHES = [
  { value: 'auto', label: 'Automatic', help: 'Exact where that is quick, and sampled otherwise.' },
  {
    value: 'exact',
    label: 'Exact',
    help: `Weighs every model, for up to ${MAX_EXACT_TERMS} terms. Each further term doubles the time.`,
  },
  { value: 'sampled', label: 'Sampled', help: 'Samples models until the probabilities reach the target error.' },
] as const

const analysis = defineModel<LinearAnalysis>({ required: true })
const field = useFields(analysis)

const search = computed(() => SEARCHES.find(({ value }) => value === field.search)!)
const summary = computed(() =>
  field.maxSize === undefined
    ? search.value.label
    : `${search.value.label}, at most ${formatCount(field.maxSize, 'term')}`,
)
</script>

<template>
  <UiDisclosure title="Search" :summary>
    <UiSegmented v-model="field.search" label="Method" :options="SEARCHES" :help="search.help" />
    <UiNumberField
      v-model="field.maxSize"
      label="Largest model"
      placeholder="No limit"
      help="The most terms in one model, not counting forced ones."
      integer
      :min="0"
    />
    <UiNumberField
      v-if="field.search !== 'exact'"
      v-model="field.targetError"
      label="Target error of sampling"
      placeholder="Automatic"
      help="The largest Monte Carlo error of an inclusion probability. Halving it takes four times as long."
      :min="1e-4"
      :max="0.1"
    />
  </UiDisclosure>
</template>
