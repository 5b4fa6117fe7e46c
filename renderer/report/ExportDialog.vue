<script setup lang="ts">
import { useLocalStorage } from '@vueuse/core'
import { computed, ref, shallowRef, watch } from 'vue'
import { type ExportFormat, exportFormats, type ExportOptions, type Paper } from '../../core/report/options'
import { UiButton, UiDialog, UiSegmented, UiSelect, UiTextField } from '../ui'
import { type ChapterOutline, omissionOf, type Omissions } from './export-contents'
import ExportContents from './ExportContents.vue'

export interface ExportChoice {
  options: ExportOptions
  chapters: { id: string; omit: string[] }[]
}

const props = defineProps<{
  chapters: ChapterOutline[]
  defaultTitle: string
  /** The project's last choices. */
  initial?: ExportOptions
  /** Resolves to false if nothing was written, and tells the user why. */
  run: (choice: ExportChoice) => Promise<boolean>
}>()
const open = defineModel<boolean>('open', { required: true })

const formats = Object.entries(exportFormats).map(([value, { label }]) => ({ value: value as ExportFormat, label }))
const papers: { value: Paper; label: string }[] = [
  { value: 'a4', label: 'A4' },
  { value: 'letter', label: 'Letter' },
]

const format = ref<ExportFormat>('pdf')
const paper = useLocalStorage<Paper>('export-paper', /-(US|CA|MX)$/.test(navigator.language) ? 'letter' : 'a4')
const author = useLocalStorage('export-author', '')
const title = ref('')
const notes = ref('')
const omitted = shallowRef<Omissions>(new Map())
const busy = ref(false)

watch(
  () => props.initial,
  (initial) => {
    format.value = initial?.format ?? 'pdf'
    paper.value = initial?.paper ?? paper.value
    author.value = initial?.author ?? author.value
    title.value = initial?.title === props.defaultTitle ? '' : (initial?.title ?? '')
    notes.value = initial?.notes ?? ''
  },
  { immediate: true },
)

const chosen = computed(() =>
  props.chapters.flatMap((chapter) => {
    const omit = omissionOf(omitted.value, chapter)
    return omit === true ? [] : [{ id: chapter.id, omit }]
  }),
)

async function submit(): Promise<void> {
  if (busy.value || chosen.value.length === 0) return
  busy.value = true
  const texts = { title: title.value.trim() || props.defaultTitle, author: author.value, notes: notes.value }
  const options = { format: format.value, paper: paper.value, ...texts }
  if (await props.run({ options, chapters: chosen.value }).finally(() => (busy.value = false))) open.value = false
}
</script>

<template>
  <UiDialog v-if="open" title="Export report" size="medium" @close="open = false">
    <form id="export-form" class="export-form" @submit.prevent="submit">
      <div class="stack">
        <UiSelect v-model="format" label="Format" :options="formats" :help="exportFormats[format].help" />
        <UiSegmented
          v-model="paper"
          label="Paper"
          :options="papers"
          :disabled="format !== 'pdf' && format !== 'docx'"
        />
        <UiTextField v-model="title" label="Title" :placeholder="defaultTitle" />
        <UiTextField v-model="author" label="Author" />
        <UiTextField v-model="notes" label="Notes" :rows="7" placeholder="Shown under the title" />
      </div>
      <ExportContents v-model="omitted" :chapters="chapters" />
    </form>
    <template #footer>
      <p class="hint grow" role="status">
        <template v-if="busy">Writing the report…</template>
        <template v-else-if="chosen.length === 0">Choose at least one analysis.</template>
      </p>
      <UiButton @click="open = false">{{ busy ? 'Close' : 'Cancel' }}</UiButton>
      <UiButton variant="primary" type="submit" form="export-form" :disabled="chosen.length === 0" :aria-busy="busy">
        Export
      </UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.export-form {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: var(--space-5);
}
</style>
