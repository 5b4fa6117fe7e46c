<script setup lang="ts">
import { PanelLeftClose, PanelLeftOpen } from '@lucide/vue'
import { useLocalStorage } from '@vueuse/core'
import { computed, nextTick, ref, useTemplateRef } from 'vue'
import type { Analysis } from '../../core/analysis/schema'
import { missingInput } from '../../core/analysis/missing-input'
import { clamp } from '../../core/numeric/arrays'
import { applyViewChange, type ViewChange } from '../report/view-change'
import { useAnalyses } from '../state/analyses'
import { useProject } from '../state/project'
import { requestOf, useResults } from '../state/results'
import { UiButton } from '../ui'
import AnalysisList from './AnalysisList.vue'
import EmptyPane from './EmptyPane.vue'
import OptionsPane from './OptionsPane.vue'
import SidePane from './SidePane.vue'
import ResultsPane from './ResultsPane.vue'

const project = useProject()
const analyses = useAnalyses()
const results = useResults()
const options = useTemplateRef('options')
const listWidth = useLocalStorage('list-width', 184)
const optionsWidth = useLocalStorage('options-width', Math.round(clamp(0.275 * innerWidth, 352, 460)))

const entry = computed(() => analyses.selected)
const request = computed(() => requestOf(entry.value!, project.document!.data))
const missing = computed(() => entry.value && missingInput(entry.value.analysis))
/** The results have the options' room too. */
const reading = ref(false)

async function rename(): Promise<void> {
  reading.value = false
  await nextTick()
  options.value?.editTitle()
}

function setView(view: Analysis['view']): void {
  analyses.update(entry.value!.id, { analysis: { ...entry.value!.analysis, view } as Analysis })
}
const changeView = (change: ViewChange): void => setView(applyViewChange(entry.value!.analysis.view, change))
</script>

<template>
  <div class="analysis-screen">
    <SidePane v-model="listWidth" label="Width of the list of analyses" :min="140" :max="320">
      <AnalysisList @rename="rename" />
    </SidePane>
    <template v-if="entry">
      <SidePane v-show="missing || !reading" v-model="optionsWidth" label="Width of the options" :min="320" :max="640">
        <OptionsPane :key="entry.id" ref="options" :entry />
      </SidePane>
      <EmptyPane v-if="missing" :title="missing">
        Drag columns into their roles, or double-click them. Results appear here and follow every change.
      </EmptyPane>
      <ResultsPane
        v-else-if="results.current"
        :key="entry.id"
        :run="results.current"
        :from="request"
        :notes="entry.notes"
        :open="entry.analysis.view.open"
        @change="changeView"
        @update:open="setView({ ...entry.analysis.view, open: $event })"
      >
        <template #tools>
          <UiButton
            small
            class="tool"
            variant="quiet"
            :icon="reading ? PanelLeftOpen : PanelLeftClose"
            :label="reading ? 'Show the options' : 'Hide the options'"
            @click="reading = !reading"
          />
        </template>
      </ResultsPane>
    </template>
    <EmptyPane v-else title="No analyses yet">Press New to add one.</EmptyPane>
  </div>
</template>

<style scoped>
.analysis-screen {
  display: flex;
}
</style>
