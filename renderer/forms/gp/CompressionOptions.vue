<script setup lang="ts">
import { computed } from 'vue'
import type { GpAnalysis } from '../../../core/gp/analysis'
import {
  compressions,
  MAX_COMPONENTS,
  scalings,
  weightings,
  type CompressionOptions,
} from '../../../core/gp/compression/options'
import { UiNumberField, UiSelect } from '../../ui'
import OptionField from './OptionField.vue'

const analysis = defineModel<GpAnalysis>({ required: true })

const kinds = (Object.keys(compressions) as CompressionOptions['kind'][])
  .filter((value) => value !== 'none')
  .map((value) => ({ value, label: compressions[value].label }))

const compression = computed(() => analysis.value.compression)
const scaling = computed(() => compression.value.scaling ?? 'auto')
const weights = computed(() => compression.value.weights ?? 'marginal-likelihood')

function replace(chosen: CompressionOptions): void {
  analysis.value = { ...analysis.value, compression: chosen }
}
const change = (changes: Partial<CompressionOptions>): void => replace({ ...compression.value, ...changes })
</script>

<template>
  <UiSelect
    :model-value="compression.kind"
    label="Compression"
    :options="kinds"
    :help="compressions[compression.kind].help"
    @update:model-value="replace({ kind: $event, scaling: compression.scaling })"
  />
  <OptionField
    :model-value="scaling"
    label="Units of the predictors"
    :registry="scalings"
    @update:model-value="change({ scaling: $event })"
  />
  <UiNumberField
    v-if="compression.kind === 'principal-components'"
    :model-value="compression.components"
    label="Number of components"
    placeholder="Automatic"
    help="Left blank, it is the number that predicts held-out rows best."
    integer
    :min="1"
    :max="MAX_COMPONENTS"
    @update:model-value="change({ components: $event })"
  />
  <OptionField
    v-if="compression.kind === 'random'"
    :model-value="weights"
    label="Weights of the average"
    :registry="weightings"
    @update:model-value="change({ weights: $event })"
  />
</template>
