<script setup lang="ts">
import { computed } from 'vue'
import type { GpAnalysis } from '../../../core/gp/analysis'
import { formatCount } from '../../../core/report/format'
import { UiButton, UiMessage, UiSegmented } from '../../ui'
import CompressionOptions from './CompressionOptions.vue'
import { remedies, remedyOf, suggestedRemedy, withRemedy } from './remedies'
import SelectionOptions from './SelectionOptions.vue'

const props = defineProps<{ rows: number; predictors: number }>()
const analysis = defineModel<GpAnalysis>({ required: true })

const remedy = computed({
  get: () => remedyOf(analysis.value),
  set: (chosen) => (analysis.value = withRemedy(analysis.value, chosen)),
})
const help = computed(() => remedies.find(({ value }) => value === remedy.value)!.help)
const suggested = computed(() => suggestedRemedy(props.rows, props.predictors))
</script>

<template>
  <section class="form-section stack" aria-label="Many predictors">
    <UiSegmented v-model="remedy" label="With many predictors" :options="remedies" :help />
    <UiMessage v-if="remedy === 'none' && suggested !== 'none'">
      With {{ formatCount(predictors, 'predictor') }} and {{ formatCount(rows, 'row') }}, {{ suggested }} will probably
      do better.
      <template #actions>
        <UiButton small @click="remedy = suggested">Use {{ suggested }}</UiButton>
      </template>
    </UiMessage>
    <SelectionOptions v-if="remedy === 'selection'" v-model="analysis" :predictors />
    <CompressionOptions v-if="remedy === 'compression'" v-model="analysis" />
  </section>
</template>
