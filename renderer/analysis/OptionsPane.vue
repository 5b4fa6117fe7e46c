<script setup lang="ts">
import { BookOpen } from '@lucide/vue'
import { computed, onMounted, provide, useTemplateRef } from 'vue'
import type { AnalysisEntry } from '../../electron/api'
import { kinds } from '../forms/kinds'
import { useAnalyses } from '../state/analyses'
import { useDialogs } from '../state/dialogs'
import { useTable } from '../state/table'
import { UiButton, UiDisclosure, UiTextField } from '../ui'
import { UNFOLDED } from '../ui/unfolded'
import { formPlaceOf } from './form-place'

const props = defineProps<{ entry: AnalysisEntry }>()
const analyses = useAnalyses()
const table = useTable()
const dialogs = useDialogs()
const titleInput = useTemplateRef('titleInput')
const scroller = useTemplateRef('scroller')

const place = formPlaceOf(props.entry.id)
provide(UNFOLDED, place.unfolded)
onMounted(() => scroller.value!.scrollTo({ top: place.scrollTop }))

const kind = computed(() => kinds[props.entry.analysis.analysis])
const analysis = computed({
  get: () => props.entry.analysis,
  set: (next) => analyses.update(props.entry.id, { analysis: next }),
})

function rename(): void {
  analysis.value = { ...analysis.value, title: titleInput.value!.value.trim() || undefined }
  titleInput.value!.value = analyses.titleOf(props.entry.id)
}

defineExpose({ editTitle: () => titleInput.value!.select() })
</script>

<template>
  <section class="options-pane" data-pane aria-label="Options">
    <div class="head row">
      <input
        ref="titleInput"
        class="input title truncate"
        aria-label="Title of the analysis"
        title="Rename"
        :value="analyses.titleOf(entry.id)"
        @change="rename"
        @keydown.esc="titleInput!.value = analyses.titleOf(entry.id)"
      />
      <UiButton
        variant="quiet"
        :icon="BookOpen"
        :label="`Help: ${kind.label}`"
        @click="dialogs.helpPage = kind.helpPage"
      />
    </div>
    <div ref="scroller" class="scroller" @scroll.passive="place.scrollTop = scroller?.scrollTop ?? 0">
      <div class="form stack">
        <component :is="kind.form" v-model="analysis" :columns="table.columns" :row-count="table.rowCount" />
      </div>
      <UiDisclosure title="Notes" :summary="entry.notes">
        <UiTextField
          hide-label
          label="Notes"
          placeholder="Saved with the project, and shown above the results and in the report."
          :rows="5"
          :model-value="entry.notes"
          @update:model-value="analyses.update(entry.id, { notes: $event || undefined }, 'notes')"
        />
      </UiDisclosure>
    </div>
  </section>
</template>

<style scoped>
.options-pane {
  display: flex;
  flex-direction: column;
}
.head {
  flex: none;
  gap: var(--space-1);
  height: 40px;
  padding: 0 6px 0 5px;
  border-bottom: 1px solid var(--border);
}
.title {
  font-weight: 600;
}
.title:not(:hover, :focus) {
  border-color: transparent;
  background: none;
}
.scroller {
  position: relative;
  padding: var(--space-3) 3px var(--space-3) 14px;
  overflow-y: scroll;
}
.form > :deep(:last-child:not(:has(.ui-disclosure), .ui-disclosure)) {
  margin-bottom: var(--space-4);
}
.form :deep(.form-section) {
  padding-top: var(--space-3);
  border-top: 1px solid var(--border);
}
</style>
