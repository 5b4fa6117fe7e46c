<script setup lang="ts" generic="Kind extends Regression">
import { computed } from 'vue'
import type { Regression } from '../../core/analysis/schema'
import type { ColumnOutline } from '../../core/data/view/types'
import { mapPredictors } from './map-columns'
import { predictorsOf } from './predictors'
import { roleOf, unlessNumeric, unlessPredictor, type Assignment, type Role } from './variables/roles'
import VariableRoles from './variables/VariableRoles.vue'

const props = defineProps<{ columns: ColumnOutline[] }>()
const analysis = defineModel<Kind>({ required: true })

const weighted = analysis.value.analysis === 'linear'
const roles: Role[] = [
  { key: 'response', label: 'Response', placeholder: 'The number to explain', refuses: unlessNumeric },
  {
    key: 'predictors',
    label: 'Predictors',
    placeholder: 'Drag columns here, or select them and press the arrow.',
    many: true,
    refuses: unlessPredictor,
  },
]
if (weighted) {
  roles.push({ key: 'weights', label: 'Weights', placeholder: 'Optional', optional: true, refuses: unlessNumeric })
}

const assignment = computed<Assignment>({
  get() {
    const regression: Regression = analysis.value
    return {
      response: roleOf(regression.response),
      predictors: predictorsOf(regression, props.columns),
      weights: roleOf(regression.analysis === 'linear' ? regression.weights : undefined),
    }
  },
  set({ response, predictors, weights }) {
    const kept = new Set(predictors)
    const pruned = mapPredictors(analysis.value, (name) => (kept.has(name) ? name : undefined))
    analysis.value = { ...pruned, response: response[0], predictors, ...(weighted && { weights: weights[0] }) }
  },
})
</script>

<template>
  <VariableRoles v-model="assignment" :columns :roles />
</template>
