<script setup lang="ts">
import { computed } from 'vue'
import type { GpAnalysis } from '../../../core/gp/analysis'
import { MAX_RUN_LENGTH, runLengthLabel, selectionPriors, type SelectionKind } from '../../../core/gp/selection/priors'
import FigureChart from '../../report/FigureChart.vue'
import { UiSelect } from '../../ui'
import ChoiceField from '../ChoiceField.vue'
import { selectionFigure } from './selection-figure'

const PLOT_HEIGHT = 112
const RUN_LENGTHS = [1, 4, 16, MAX_RUN_LENGTH]

const props = defineProps<{ predictors: number }>()
const analysis = defineModel<GpAnalysis>({ required: true })

const kind = computed(() => analysis.value.selection.kind as SelectionKind)
const runLength = computed(() => analysis.value.selection.runLength ?? 1)
const runLengths = computed(() =>
  [...new Set([...RUN_LENGTHS, runLength.value])]
    .sort((a, b) => a - b)
    .map((value) => ({ value, label: runLengthLabel(value) })),
)
const figure = computed(() => selectionFigure(kind.value, props.predictors))

function change(changes: Partial<GpAnalysis['selection']>): void {
  analysis.value = { ...analysis.value, selection: { ...analysis.value.selection, ...changes } }
}
</script>

<template>
  <ChoiceField :model-value="{ kind }" label="Selection prior" :registry="selectionPriors" @update:model-value="change">
    <FigureChart :figure :height="PLOT_HEIGHT" />
  </ChoiceField>
  <UiSelect
    :model-value="runLength"
    label="Length of the run"
    :options="runLengths"
    help="Run longer if the results say that the chains disagree. Four times as long halves the Monte Carlo error."
    @update:model-value="change({ runLength: $event })"
  />
</template>
