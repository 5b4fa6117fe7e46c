<script setup lang="ts">
import { refDebounced } from '@vueuse/core'
import { computed } from 'vue'
import { jaspDefaults, linearAnalysis, type LinearAnalysis } from '../../../core/linear/analysis'
import { gLawOf, gPresets, gPriors, type GPreset, type PriorSetting } from '../../../core/linear/priors/g-priors'
import { defaultModelPrior, modelPriors } from '../../../core/linear/priors/model-priors'
import FigureChart from '../../report/FigureChart.vue'
import { UiButton, UiNumberField, UiSelect, type Option } from '../../ui'
import ChoiceField from '../ChoiceField.vue'
import { useFields } from '../fields'
import { gPriorFigure, modelPriorFigure } from './prior-figures'

const PLOT_HEIGHT = 112

const props = defineProps<PriorSetting & { freeTerms: number }>()
const analysis = defineModel<LinearAnalysis>({ required: true })
const field = useFields(analysis)

const usual = linearAnalysis.parse({ analysis: 'linear' })
const ourDefaults = { prior: usual.prior, alwaysPrior: usual.alwaysPrior, modelPrior: undefined }
const isSet = (preset: Partial<LinearAnalysis>): boolean =>
  Object.entries(preset).every(
    ([key, value]) => JSON.stringify(value) === JSON.stringify(analysis.value[key as keyof LinearAnalysis]),
  )

const gOptions: Option<GPreset | undefined>[] = [
  ...Object.entries(gPresets).map(([value, { label }]) => ({ value: value as GPreset, label })),
  { value: undefined, label: 'Your own value' },
]
// Each plot depends on its own fields alone, so that other changes do not redraw it.
const prior = computed(() => field.prior)
const maxSize = computed(() => field.maxSize)
const law = computed(() => gLawOf(prior.value, props))
const fixedG = computed(() => (law.value.type === 'point' ? law.value.g : props.rows))
const fix = (g: number | GPreset): void => void (field.prior = { kind: 'fixed', g })

const usualModelPrior = computed(() => defaultModelPrior(props.freeTerms, props.rows))
const modelPrior = computed({
  get: () => field.modelPrior ?? usualModelPrior.value,
  set: (chosen) => (field.modelPrior = chosen),
})
const gFigure = computed(() => gPriorFigure(law.value, props.rows))
// In a task of its own, since with thousands of terms it would lengthen the form's redraw.
const sizeSettings = refDebounced(
  computed(() => [modelPrior.value, props.freeTerms, maxSize.value] as const),
  1,
)
const sizeFigure = computed(() => modelPriorFigure(...sizeSettings.value))
</script>

<template>
  <section class="form-section stack" aria-label="Priors">
    <div class="row">
      <h3 class="grow">Priors</h3>
      <UiButton small :aria-pressed="isSet(ourDefaults)" @click="analysis = { ...analysis, ...ourDefaults }">
        Recommended
      </UiButton>
      <UiButton small :aria-pressed="isSet(jaspDefaults)" @click="analysis = { ...analysis, ...jaspDefaults }">
        JASP’s defaults
      </UiButton>
    </div>
    <ChoiceField
      v-model="field.prior"
      label="Prior on coefficients"
      :registry="gPriors"
      :initial="(kind) => (kind === 'fixed' ? { kind, g: 'n' as const } : undefined)"
    >
      <template v-if="field.prior.kind === 'fixed'" #parameters>
        <div class="fixed-g">
          <UiSelect
            label="Preset"
            :options="gOptions"
            :model-value="typeof field.prior.g === 'string' ? field.prior.g : undefined"
            @update:model-value="fix($event ?? fixedG)"
          />
          <UiNumberField label="g" :model-value="fixedG" :above="0" :below="1e100" @update:model-value="fix" />
        </div>
      </template>
      <FigureChart :figure="gFigure" :height="PLOT_HEIGHT" />
    </ChoiceField>
    <ChoiceField v-if="!field.priorMean" v-model="modelPrior" label="Prior on models" :registry="modelPriors">
      <FigureChart v-if="freeTerms > 0" :figure="sizeFigure" :height="PLOT_HEIGHT" />
      <p v-if="field.interactions.length || field.polynomials.length" class="hint">
        Drawn before models that lack a term’s parts are ruled out. The results show the prior that remains.
      </p>
    </ChoiceField>
  </section>
</template>

<style scoped>
.fixed-g {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 1fr);
  gap: var(--space-2);
}
</style>
