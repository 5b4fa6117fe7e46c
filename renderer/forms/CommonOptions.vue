<script setup lang="ts" generic="Kind extends Regression">
import { FileSpreadsheet, X } from '@lucide/vue'
import { computed } from 'vue'
import type { Regression } from '../../core/analysis/schema'
import { useAnalyses } from '../state/analyses'
import { useFiles } from '../state/files'
import { UiButton, UiDisclosure, UiNumberField } from '../ui'
import { useFields } from './fields'

const analysis = defineModel<Kind>({ required: true })
const field = useFields<Regression>(analysis)
const analyses = useAnalyses()
const files = useFiles()
const entry = computed(() => analyses.selected!)
</script>

<template>
  <UiDisclosure title="Predict new rows" :summary="entry.newData?.name">
    <div v-if="entry.newData" class="row">
      <FileSpreadsheet aria-hidden="true" />
      <span class="grow truncate" :title="entry.newData.name">{{ entry.newData.name }}</span>
      <UiButton
        small
        variant="quiet"
        :icon="X"
        label="Remove the second file"
        @click="analyses.update(entry.id, { newData: undefined })"
      />
    </div>
    <UiButton @click="files.chooseSecondFile(entry.id)">
      {{ entry.newData ? 'Choose another file…' : 'Choose a second file…' }}
    </UiButton>
    <p class="hint">
      Its columns are matched to the predictors by name. Rows of your own data with a blank response are predicted
      without one.
    </p>
  </UiDisclosure>
  <UiDisclosure title="Random seed" :summary="field.seed === 1 ? '' : String(field.seed)">
    <UiNumberField
      v-model="field.seed"
      label="Seed"
      integer
      help="Sets the sampling and the folds of cross-validation. The same seed gives the same result."
    />
  </UiDisclosure>
</template>
