<script setup lang="ts">
import { computed } from 'vue'
import type { ColumnOutline } from '../../../core/data/view/types'
import { MAX_DEGREE, type LinearAnalysis } from '../../../core/linear/analysis'
import { rowsUsedIn } from '../../../core/linear/sections/rows-used'
import { listNames } from '../../../core/report/format'
import { useResults } from '../../state/results'
import { UiCheckbox, UiDisclosure, UiNumberField, UiSegmented, UiSelect } from '../../ui'
import CommonOptions from '../CommonOptions.vue'
import FactorOptions from '../FactorOptions.vue'
import { useFields } from '../fields'
import NamedValues from '../NamedValues.vue'
import NamesField from '../NamesField.vue'
import { predictorsOf } from '../predictors'
import RegressionRoles from '../RegressionRoles.vue'
import GroupOptions from './GroupOptions.vue'
import InteractionOptions from './InteractionOptions.vue'
import { useLevels } from './levels'
import PriorOptions from './PriorOptions.vue'
import SearchOptions from './SearchOptions.vue'
import { coefficientNames, termNames, withoutOrphans } from './terms'

const DEGREES = Array.from({ length: MAX_DEGREE }, (_, index) => ({
  value: index ? index + 1 : undefined,
  label: ['Straight line', 'Quadratic', 'Cubic'][index] ?? `Degree ${index + 1}`,
}))
const FORCED_PRIORS = [
  { value: 'flat', label: 'Flat' },
  { value: 'g', label: 'The g-prior, as in JASP' },
] as const

const props = defineProps<{ columns: ColumnOutline[]; rowCount: number }>()
const model = defineModel<LinearAnalysis>({ required: true })

const levelsWith = useLevels(
  () => props.columns,
  () => model.value.factors,
)
const levelsOf = computed(() => levelsWith(model.value.factors))
const analysis = computed({
  get: () => model.value,
  set: (next) => (model.value = withoutOrphans(next, predictorsOf(next, props.columns), levelsWith(next.factors))),
})
const field = useFields(analysis)

// The priors depend on the rows without gaps, which only the results know.
const results = useResults()
const rows = computed(() => rowsUsedIn(results.current?.state.sections ?? []) ?? Math.max(props.rowCount, 1))

const predictors = computed(() => predictorsOf(analysis.value, props.columns))
const factors = computed(() => predictors.value.filter((name) => levelsOf.value(name)))
const numbers = computed(() => predictors.value.filter((name) => !levelsOf.value(name)))
const terms = computed(() => termNames(analysis.value, predictors.value))
const coefficients = computed(() => coefficientNames(analysis.value, predictors.value, levelsOf.value))
const levelOptions = (name: string): { value: string; label: string }[] =>
  levelsOf.value(name)!.map((value) => ({ value, label: value }))
</script>

<template>
  <RegressionRoles v-model="analysis" :columns />
  <PriorOptions
    v-model="analysis"
    :rows="rows"
    :columns="coefficients.length"
    :free-terms="Math.max(terms.length - field.always.length, 0)"
  />
  <div>
    <FactorOptions v-model="analysis" :columns>
      <NamedValues
        v-if="factors.length"
        v-slot="{ item, value, set }"
        v-model="field.references"
        label="Reference levels"
        placeholder="Choose a factor"
        help="Coefficients are differences from this level. No probability depends on it."
        :names="factors"
      >
        <UiSelect
          hide-label
          :label="`Reference level of ${item}`"
          :options="levelOptions(item)"
          :model-value="value ?? levelsOf(item)![0]"
          @update:model-value="set"
        />
      </NamedValues>
    </FactorOptions>
    <InteractionOptions v-model="field.interactions" :predictors />
    <UiDisclosure
      title="Polynomial terms"
      :summary="
        listNames(
          field.polynomials.map(([name, degree]) => `${name}^${degree}`),
          3,
        )
      "
    >
      <NamedValues
        v-slot="{ item, value, set }"
        v-model="field.polynomials"
        label="Shape of each effect"
        placeholder="Choose a predictor"
        help="A model holds a power only together with the lower ones."
        :names="numbers"
      >
        <UiSelect
          hide-label
          :label="`Degree of ${item}`"
          :options="DEGREES"
          :model-value="value"
          @update:model-value="set"
        />
      </NamedValues>
    </UiDisclosure>
    <GroupOptions v-model="analysis" :predictors />
    <UiDisclosure title="Forced terms" :summary="listNames(field.always, 3)">
      <NamesField
        v-model="field.always"
        label="Keep in every model"
        placeholder="Add a term"
        help="For covariates to adjust for. Bayes factors are then against the model of these alone."
        :names="terms"
      />
      <UiSegmented
        v-model="field.alwaysPrior"
        label="Their prior"
        help="Under the g-prior, a strong covariate weakens the evidence for every other term."
        :options="FORCED_PRIORS"
      />
    </UiDisclosure>
    <UiDisclosure title="Informed prior mean" :summary="field.priorMean && 'On'">
      <UiCheckbox
        label="Centre the prior on expected coefficients"
        help="The analysis is then of the one model with all terms."
        :model-value="!!field.priorMean"
        @update:model-value="field.priorMean = $event ? [] : undefined"
      />
      <NamedValues
        v-if="field.priorMean"
        v-slot="{ item, value, set }"
        v-model="field.priorMean"
        label="Expected coefficients, in the data’s units"
        placeholder="Choose a coefficient"
        :names="coefficients"
      >
        <UiNumberField
          hide-label
          placeholder="0"
          :label="`Prior mean of ${item}`"
          :model-value="value"
          @update:model-value="set"
        />
      </NamedValues>
    </UiDisclosure>
    <SearchOptions v-model="analysis" />
    <CommonOptions v-model="analysis" />
  </div>
</template>
