<script setup lang="ts">
import { computed } from 'vue'
import type { ColumnOutline } from '../../../core/data/view/types'
import type { GpAnalysis } from '../../../core/gp/analysis'
import { kernels } from '../../../core/gp/kernels/kernels'
import { approximations, trends } from '../../../core/gp/options'
import FigureChart from '../../report/FigureChart.vue'
import { UiDisclosure } from '../../ui'
import ChoiceField from '../ChoiceField.vue'
import CommonOptions from '../CommonOptions.vue'
import FactorOptions from '../FactorOptions.vue'
import { useFields } from '../fields'
import { predictorsOf } from '../predictors'
import RegressionRoles from '../RegressionRoles.vue'
import { withScalesInStep } from './given'
import HyperparameterOptions from './HyperparameterOptions.vue'
import { kernelFigure } from './kernel-figure'
import ManyPredictors from './ManyPredictors.vue'
import OptionField from './OptionField.vue'
import { remedyOf } from './remedies'

const PLOT_HEIGHT = 112

const props = defineProps<{ columns: ColumnOutline[]; rowCount: number }>()
const analysis = defineModel<GpAnalysis>({ required: true })
const field = useFields(analysis)

const predictors = computed(() => predictorsOf(analysis.value, props.columns))
const roles = computed({
  get: () => analysis.value,
  set: (next) => (analysis.value = withScalesInStep(next, predictors.value, predictorsOf(next, props.columns))),
})
const kernel = computed(() => field.kernel)
const figure = computed(() => kernelFigure(kernel.value))
</script>

<template>
  <RegressionRoles v-model="roles" :columns />
  <ManyPredictors
    v-if="predictors.length > 1 || remedyOf(analysis) !== 'none'"
    v-model="analysis"
    :rows="rowCount"
    :predictors="predictors.length"
  />
  <section class="form-section stack" aria-label="Shape of the fit">
    <ChoiceField v-model="field.kernel" label="Kernel" :registry="kernels">
      <FigureChart :figure :height="PLOT_HEIGHT" />
    </ChoiceField>
  </section>
  <div>
    <FactorOptions v-model="analysis" :columns />
    <UiDisclosure title="Trend" :summary="trends[field.trend].label">
      <OptionField v-model="field.trend" label="Trend under the process" :registry="trends" />
    </UiDisclosure>
    <template v-if="remedyOf(analysis) === 'none'">
      <HyperparameterOptions v-model="analysis" :predictors />
      <UiDisclosure title="Many rows" :summary="approximations[field.approximation].label">
        <OptionField v-model="field.approximation" label="Approximation" :registry="approximations" />
      </UiDisclosure>
    </template>
    <CommonOptions v-model="analysis" />
  </div>
</template>
