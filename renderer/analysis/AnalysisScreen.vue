<script setup lang="ts">
import { useLocalStorage } from '@vueuse/core'
import { computed, useTemplateRef } from 'vue'
import type { Analysis } from '../../core/analysis/schema'
import { missingInput } from '../forms/new-analysis'
import { applyViewChange, type ViewChange } from '../report/view-change'
import { useAnalyses } from '../state/analyses'
import { useProject } from '../state/project'
import { requestOf, useResults } from '../state/results'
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
const optionsWidth = useLocalStorage('options-width', 352)

const entry = computed(() => analyses.selected)
const request = computed(() => requestOf(entry.value!, project.document!.data))

function setView(view: Analysis['view']): void {
  analyses.update(entry.value!.id, { analysis: { ...entry.value!.analysis, view } as Analysis })
}
const changeView = (change: ViewChange): void => setView(applyViewChange(entry.value!.analysis.view, change))
</script>

<template>
  <div class="analysis-screen">
    <SidePane v-model="listWidth" label="Width of the list of analyses" :min="140" :max="320">
      <AnalysisList @rename="options?.editTitle()" />
    </SidePane>
    <template v-if="entry">
      <SidePane v-model="optionsWidth" label="Width of the options" :min="320" :max="640">
        <OptionsPane :key="entry.id" ref="options" :entry />
      </SidePane>
      <EmptyPane v-if="missingInput(entry.analysis)" :title="missingInput(entry.analysis)!">
        Drag columns into their roles, or double-click them. Results appear here and follow every change.
      </EmptyPane>
      <ResultsPane
        v-else-if="results.current"
        :key="entry.id"
        :run="results.current"
        :from="request"
        :open="entry.analysis.view.open"
        @change="changeView"
        @update:open="setView({ ...entry.analysis.view, open: $event })"
      />
    </template>
    <EmptyPane v-else title="No analyses yet">Press New to add one.</EmptyPane>
  </div>
</template>

<style scoped>
.analysis-screen {
  display: flex;
}
</style>
