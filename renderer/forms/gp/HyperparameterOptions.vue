<script setup lang="ts">
import { computed } from 'vue'
import type { GivenHyperparameters, GpAnalysis } from '../../../core/gp/analysis'
import { estimations, lengthScaleChoices } from '../../../core/gp/options'
import { useResults } from '../../state/results'
import { UiDisclosure, UiNumberField } from '../../ui'
import { useFields } from '../fields'
import NamedValues from '../NamedValues.vue'
import { namedScales, scalesFor, startingValues } from './given'
import OptionField from './OptionField.vue'

const props = defineProps<{ predictors: string[] }>()
const analysis = defineModel<GpAnalysis>({ required: true })
const field = useFields(analysis)
const results = useResults()

const given = computed(() => (typeof field.hyperparameters === 'object' ? field.hyperparameters : undefined))
const estimation = computed({
  get: () => (typeof field.hyperparameters === 'object' ? 'given' : field.hyperparameters),
  set: (chosen) =>
    (field.hyperparameters =
      chosen === 'given' ? startingValues(results.current?.state.sections ?? [], props.predictors) : chosen),
})
const give = (change: Partial<GivenHyperparameters>): void =>
  void (field.hyperparameters = { ...given.value!, ...change })
const scales = computed({
  get: () => namedScales(given.value!, props.predictors),
  set: (pairs) => give({ lengthScales: scalesFor(props.predictors, pairs) }),
})
const summary = computed(() =>
  [estimations[estimation.value].label, !given.value && field.lengthScales === 'shared' && 'one length scale']
    .filter(Boolean)
    .join(', '),
)
</script>

<template>
  <UiDisclosure title="Hyperparameters" :summary>
    <OptionField v-model="estimation" label="Noise, signal and length scales" :registry="estimations" />
    <template v-if="given">
      <UiNumberField
        label="Noise SD"
        :min="0"
        :model-value="given.noiseSd"
        @update:model-value="give({ noiseSd: $event })"
      />
      <UiNumberField
        label="Signal SD"
        :above="0"
        :model-value="given.signalSd"
        @update:model-value="give({ signalSd: $event })"
      />
      <NamedValues
        v-slot="{ item, value, set }"
        v-model="scales"
        label="Length scales"
        placeholder="Choose a predictor"
        help="The distance over which the fit can bend. A factor’s levels are one unit apart."
        :names="predictors"
      >
        <UiNumberField
          hide-label
          :label="`Length scale of ${item}`"
          :above="0"
          :model-value="value"
          @update:model-value="set"
        />
      </NamedValues>
    </template>
    <OptionField v-else v-model="field.lengthScales" label="Length scales" :registry="lengthScaleChoices" />
  </UiDisclosure>
</template>
