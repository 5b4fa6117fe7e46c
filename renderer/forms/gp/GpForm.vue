<script setup lang="ts">
import { computed } from 'vue'
import type { ColumnOutline } from '../../../core/data/view/types'
import type { GpAnalysis } from '../../../core/gp/analysis'
import { kernels } from '../../../core/gp/kernels/kernels'
import ChoiceField from '../ChoiceField.vue'
import CommonOptions from '../CommonOptions.vue'
import FactorOptions from '../FactorOptions.vue'
import { useFields } from '../fields'
import { predictorsOf } from '../predictors'
import RegressionRoles from '../RegressionRoles.vue'
import ManyPredictors from './ManyPredictors.vue'

const props = defineProps<{ columns: ColumnOutline[]; rowCount: number }>()
const analysis = defineModel<GpAnalysis>({ required: true })
const field = useFields(analysis)
const predictors = computed(() => predictorsOf(analysis.value, props.columns))
</script>

<template>
  <RegressionRoles v-model="analysis" :columns />
  <section class="form-section stack" aria-label="Kernel">
    <ChoiceField v-model="field.kernel" label="Kernel" :registry="kernels" />
  </section>
  <ManyPredictors v-model="analysis" :rows="rowCount" :predictors="predictors.length" />
  <div>
    <FactorOptions v-model="analysis" :columns />
    <CommonOptions v-model="analysis" />
  </div>
</template>
