<script setup lang="ts">
import EmptyPane from '../analysis/EmptyPane.vue'
import ResultsPane from '../analysis/ResultsPane.vue'
import { useAnalyses } from '../state/analyses'
import { useComparison } from '../state/comparison'
import { UiButton, UiCheckbox, UiSelect } from '../ui'

const analyses = useAnalyses()
const comparison = useComparison()

function addRival(): void {
  const [{ id, analysis }] = comparison.candidates
  analyses.select(id)
  analyses.add(analysis.analysis === 'gp' ? 'linear' : 'gp')
}
</script>

<template>
  <div class="compare-screen">
    <section v-if="comparison.candidates.length" class="choices stack" data-pane aria-label="What to compare">
      <UiSelect
        v-model="comparison.response"
        label="Response"
        :options="comparison.responses.map((value) => ({ value, label: value }))"
      />
      <fieldset>
        <legend>Analyses</legend>
        <UiCheckbox
          v-for="{ id } in comparison.candidates"
          :key="id"
          :label="analyses.titleOf(id)"
          :model-value="!comparison.leftOut.includes(id)"
          @update:model-value="comparison.include(id, $event)"
        />
      </fieldset>
      <p class="hint">All are judged on the same rows and the same folds.</p>
    </section>
    <ResultsPane v-if="comparison.request" :run="comparison.run" :from="comparison.request" />
    <EmptyPane v-else title="Compare needs two analyses of one response">
      It ranks linear models and Gaussian processes by how well they predict held-out rows, and by their evidence.
      <template v-if="comparison.candidates.length === 1" #actions>
        <UiButton @click="addRival">
          Add a {{ comparison.candidates[0].analysis.analysis === 'gp' ? 'linear regression' : 'Gaussian process' }} on
          the same columns
        </UiButton>
      </template>
    </EmptyPane>
  </div>
</template>

<style scoped>
.compare-screen {
  display: flex;
}
.choices {
  flex: none;
  width: 264px;
  padding: var(--space-3) 14px;
  overflow-y: auto;
  border-right: 1px solid var(--border);
  background: var(--surface-panel);
}
</style>
