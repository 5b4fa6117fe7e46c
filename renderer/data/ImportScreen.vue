<script setup lang="ts">
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import type { ColumnType, ImportOptions } from '../../core/data/import/options'
import { formatCount } from '../../core/report/format'
import type { FileHandle, TableHandle } from '../../electron/api'
import { host } from '../host'
import { UiButton, UiMessage, UiProgress, withoutOptions } from '../ui'
import ColumnDoubt, { type Remedy } from './ColumnDoubt.vue'
import DataGrid from './grid/DataGrid.vue'
import type { GridSource } from './grid/source'
import ImportSettings from './import/ImportSettings.vue'
import TypeSelect from './import/TypeSelect.vue'
import { useRequest } from './request'

const props = defineProps<{ file: FileHandle; first?: TableHandle }>()
const emit = defineEmits<{ accept: [options: ImportOptions]; cancel: [] }>()

const options = shallowRef<ImportOptions>({})
const asked = useRequest(
  () => ({ file: props.file, options: options.value, first: props.first }),
  host.previewImport,
  120,
)
const preview = computed(() => asked.reply)

const problem = computed(() => asked.error ?? preview.value?.problem)

const source = computed((): GridSource | undefined => {
  if (!preview.value || preview.value.problem) return undefined
  const { columns, rows } = preview.value
  return {
    rowCount: rows.length,
    columns,
    summaries: async (range) => columns.slice(range.column, range.column + range.columns),
    rows: async (range) =>
      rows.slice(range.row, range.row + range.rows).map((row) => ({
        ...row,
        cells: row.cells.slice(range.column),
        strays: row.strays?.map((j) => j - range.column),
      })),
  }
})

const extent = computed(() => {
  const { rowCount, columnCount, partial, rows, columns, sheets } = preview.value!
  const about = partial ? (sheets ? 'At least ' : 'About ') : ''
  const count = partial && !sheets ? Number(rowCount.toPrecision(2)) : rowCount
  const cut = [
    rows.length < rowCount && formatCount(rows.length, 'row'),
    columns.length < columnCount && formatCount(columns.length, 'column'),
  ].filter(Boolean)
  const shown = cut.length ? ` Shown here: the first ${cut.join(' and ')}.` : ''
  const judged = partial ? ' Summaries are of the start of the file; the rest is checked on import.' : ''
  return `${about}${formatCount(count, 'row')} and ${formatCount(columnCount, 'column')}.${shown}${judged}`
})

const doubtful = computed(() => preview.value?.doubtful ?? [])
const withStrays = computed(() => doubtful.value.filter(({ strayCount }) => strayCount).map(({ name }) => name))
/** One answer settles all columns with two readings, so only the first of each kind asks. */
const questions = computed(() =>
  doubtful.value.filter(
    ({ ambiguous }, k, all) => !ambiguous || all.findIndex((other) => other.ambiguous === ambiguous) === k,
  ),
)
const mustAnswer = computed(() => doubtful.value.some(({ ambiguous }) => ambiguous))

const set = (change: ImportOptions): void => void (options.value = { ...options.value, ...change })
const setType = (name: string, type: ColumnType): void =>
  set({ types: [...new Map(options.value.types).set(name, type)] })
const clearStrays = (names: string[]): void =>
  set({ straysAsMissing: [...(options.value.straysAsMissing ?? []), ...names] })

function settle(step: Remedy): void {
  if (step.step === 'strays-missing') clearStrays([step.column])
  else if (step.step === 'missing')
    set({ missingIn: [...(options.value.missingIn ?? []), [step.column!, step.codes[0]]] })
  else if (step.step === 'merge-similar') set({ mergeSimilar: [...(options.value.mergeSimilar ?? []), step.column] })
  else if (step.decimal) set({ decimal: step.decimal })
  else if (step.dateOrder) set({ dateOrder: step.dateOrder })
  else setType(step.column, step.type)
}

// Import may be pressed before the preview of the last change has come.
const accepted = ref(false)
watch([accepted, () => asked.pending], () => {
  if (!accepted.value || asked.pending) return
  accepted.value = false
  if (source.value && !mustAnswer.value) emit('accept', options.value)
})

const acceptButton = useTemplateRef('acceptButton')
watch(preview, () => acceptButton.value?.$el.focus(), { once: true, flush: 'post' })
</script>

<template>
  <div class="import-screen" @keydown.esc="emit('cancel')">
    <section class="settings stack" aria-label="Import settings">
      <div>
        <h1>Import</h1>
        <p class="file muted">{{ file.name }}</p>
      </div>
      <ImportSettings v-if="preview" v-model="options" :preview />
      <div v-if="preview?.notes.length" class="notes">
        <h2>How it was read</h2>
        <p v-for="note in preview.notes" :key="note" class="hint">{{ note }}</p>
      </div>
    </section>
    <section class="preview" aria-label="Preview" :aria-busy="asked.pending">
      <UiProgress v-if="asked.pending" class="progress" label="Reading the file" />
      <div v-if="problem || questions.length" class="messages">
        <UiMessage v-if="problem" tone="error">{{ withoutOptions(problem) }}</UiMessage>
        <UiMessage v-if="withStrays.length > 2" tone="warning">
          {{ formatCount(withStrays.length, 'column') }} of numbers also hold text.
          <template #actions
            ><UiButton small @click="clearStrays(withStrays)">Treat it all as missing</UiButton></template
          >
        </UiMessage>
        <ColumnDoubt v-for="summary in questions" :key="summary.name" :summary @remedy="settle" />
      </div>
      <DataGrid v-if="source" :source label="The table as it will be read">
        <template #type="{ column, current }">
          <TypeSelect :column :current @choose="setType(column.name, $event)" />
        </template>
      </DataGrid>
    </section>
    <div class="foot row">
      <p class="grow muted figures" role="status">{{ source && extent }}</p>
      <p v-if="mustAnswer" class="muted">Choose a reading first.</p>
      <UiButton @click="emit('cancel')">Cancel</UiButton>
      <UiButton ref="acceptButton" variant="primary" :disabled="!source || mustAnswer" @click="accepted = true"
        >Import</UiButton
      >
    </div>
  </div>
</template>

<style scoped>
.import-screen {
  display: grid;
  grid-template: minmax(0, 1fr) auto / 272px minmax(0, 1fr);
}
.settings {
  padding: var(--space-4);
  overflow-y: auto;
  border-right: 1px solid var(--border);
  background: var(--surface-panel);
  overflow-wrap: anywhere;
}
h1 {
  font-size: var(--text-large);
}
.notes {
  display: grid;
  gap: 6px;
  padding-top: var(--space-3);
  border-top: 1px solid var(--border);
}
.notes h2 {
  font-size: var(--text-small);
}
.preview {
  position: relative;
  display: flex;
  flex-direction: column;
}
.preview .progress {
  position: absolute;
  z-index: 3;
  inset: 0 0 auto;
}
.messages {
  display: flex;
  flex: none;
  flex-direction: column;
  gap: var(--space-2);
  max-height: 42%;
  padding: var(--space-3);
  overflow-y: auto;
}
.messages + * {
  border-top: 1px solid var(--border);
}
.foot {
  grid-column: 1 / -1;
  padding: 10px var(--space-4);
  border-top: 1px solid var(--border);
}
</style>
