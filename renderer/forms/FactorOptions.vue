<script setup lang="ts" generic="Kind extends Regression">
import { computed } from 'vue'
import type { Regression } from '../../core/analysis/schema'
import type { ColumnOutline } from '../../core/data/view/types'
import { listNames } from '../../core/report/format'
import { UiDisclosure } from '../ui'
import { useFields } from './fields'
import NamesField from './NamesField.vue'
import { predictorsOf } from './predictors'

const props = defineProps<{ columns: ColumnOutline[] }>()
const analysis = defineModel<Kind>({ required: true })
const field = useFields<Regression>(analysis)

const predictors = computed(() => new Set(predictorsOf(analysis.value, props.columns)))
const namesOf = (kind: ColumnOutline['kind']): string[] =>
  props.columns.filter((column) => column.kind === kind && predictors.value.has(column.name)).map(({ name }) => name)
const summary = computed(() => listNames([...namesOf('categorical'), ...field.factors], 3))
</script>

<template>
  <UiDisclosure title="Factors" :summary>
    <NamesField
      v-model="field.factors"
      label="Treat numbers as categories"
      placeholder="Add a predictor"
      help="For codes such as 1, 2, 3. Text columns are factors already. A factor enters or leaves whole."
      :names="namesOf('numeric')"
    />
    <slot />
  </UiDisclosure>
</template>
