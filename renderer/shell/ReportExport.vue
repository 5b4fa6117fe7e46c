<script setup lang="ts">
import { computed, shallowReactive, watch } from 'vue'
import { analysisTitle } from '../../core/analysis/title'
import type { AnalysisEntry, ShownSection } from '../../electron/api'
import { missingInput } from '../forms/new-analysis'
import { host } from '../host'
import type { ChapterOutline } from '../report/ExportContents.vue'
import ExportDialog, { type ExportChoice } from '../report/ExportDialog.vue'
import { useAnalyses } from '../state/analyses'
import { useComparison } from '../state/comparison'
import { useDialogs } from '../state/dialogs'
import { useProject } from '../state/project'
import { requestOf } from '../state/results'
import { notify } from '../ui'

const COMPARISON = 'comparison'
/** An analysis that would take longer is offered whole, without a list of its sections. */
const LISTING_SECONDS = 1

const project = useProject()
const analyses = useAnalyses()
const comparison = useComparison()
const dialogs = useDialogs()

const ready = computed(() => analyses.entries.filter(({ analysis }) => !missingInput(analysis)))
const sectionsById = shallowReactive(new Map<string, ChapterOutline['sections']>())

async function listSections(entry: AnalysisEntry, signal: AbortSignal): Promise<void> {
  const request = requestOf(entry, project.document!.data)
  if ((await host.estimate(request, { signal })).seconds > LISTING_SECONDS) return
  const isShown = ({ id, onDemand }: ShownSection): boolean => !onDemand || entry.analysis.view.open.includes(id)
  const sections = (await host.run(request, { signal })).filter(isShown)
  sectionsById.set(
    entry.id,
    sections.map(({ id, title }) => ({ id, title })),
  )
}

watch(
  () => dialogs.exporting,
  async (open, _, onCleanup) => {
    const controller = new AbortController()
    onCleanup(() => controller.abort())
    sectionsById.clear()
    // An analysis that cannot be fitted has no sections to list, and the export itself says why.
    for (const entry of open ? ready.value : []) await listSections(entry, controller.signal).catch(() => {})
  },
)

const chapters = computed((): ChapterOutline[] => [
  ...ready.value.map(({ id, analysis }) => ({
    id,
    title: analysisTitle(analysis),
    sections: sectionsById.get(id) ?? [],
  })),
  ...(comparison.run.state.status.is === 'done' ? [{ id: COMPARISON, title: 'Comparison', sections: [] }] : []),
])

async function run({ options, chapters: chosen }: ExportChoice): Promise<boolean> {
  const compared = chosen.some(({ id }) => id === COMPARISON) ? comparison.request?.analyses : undefined
  const request = {
    document: project.document!,
    options,
    chapters: chosen.filter(({ id }) => id !== COMPARISON),
    compare: compared?.map(({ id }) => id),
  }
  const saved = await dialogs.waitFor('Exporting', (call) => host.exportReport(request, call), { asksFirst: true })
  if (!saved) return false
  if (JSON.stringify(options) !== JSON.stringify(project.document?.report)) project.edit({ report: options })
  notify(`Exported ${saved.name}.`)
  return true
}
</script>

<template>
  <ExportDialog
    v-model:open="dialogs.exporting"
    :chapters
    :default-title="project.name!.replace(/\.\w+$/, '')"
    :initial="project.document!.report"
    :run
  />
</template>
