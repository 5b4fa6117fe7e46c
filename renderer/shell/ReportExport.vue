<script setup lang="ts">
import { computed, shallowReactive, watch } from 'vue'
import type { AnalysisEntry, ShownSection } from '../../electron/api'
import { roughDuration } from '../analysis/durations'
import { missingInput } from '../../core/analysis/missing-input'
import { host } from '../host'
import type { ChapterOutline } from '../report/export-contents'
import ExportDialog, { type ExportChoice } from '../report/ExportDialog.vue'
import { useAnalyses } from '../state/analyses'
import { useComparison } from '../state/comparison'
import { useDialogs } from '../state/dialogs'
import { useProject } from '../state/project'
import { requestOf } from '../state/results'
import { messageOf, notify } from '../ui'

const COMPARISON = 'comparison'

type Listing = Partial<Pick<ChapterOutline, 'sections' | 'caution'>>

const project = useProject()
const analyses = useAnalyses()
const comparison = useComparison()
const dialogs = useDialogs()

const ready = computed(() => analyses.entries.filter(({ analysis }) => !missingInput(analysis)))
const listings = shallowReactive(new Map<string, Listing>())

async function list(entry: AnalysisEntry, signal: AbortSignal): Promise<Listing> {
  const request = requestOf(entry, project.document!.data)
  try {
    const attempt = await host.runIfQuick(request, { signal })
    if ('seconds' in attempt) {
      return { caution: `Not computed yet. It would take about ${roughDuration(attempt.seconds)}.` }
    }
    const isShown = ({ id, onDemand }: ShownSection): boolean => !onDemand || entry.analysis.view.open.includes(id)
    return { sections: attempt.sections.filter(isShown).map(({ id, title }) => ({ id, title })) }
  } catch (error) {
    return { caution: messageOf(error) }
  }
}

watch(
  () => dialogs.exporting,
  async (open, _, onCleanup) => {
    const controller = new AbortController()
    onCleanup(() => controller.abort())
    listings.clear()
    for (const entry of open ? ready.value : []) {
      const listing = await list(entry, controller.signal)
      if (controller.signal.aborted) return
      listings.set(entry.id, listing)
    }
  },
)

const chapters = computed((): ChapterOutline[] => {
  const ofAnalyses = ready.value.map(({ id }) => ({
    id,
    title: analyses.titleOf(id),
    ...listings.get(id),
  }))
  const caution = comparison.run.state.status.is === 'done' ? undefined : 'Computed during the export, if you tick it.'
  const compared = comparison.request ? [{ id: COMPARISON, title: 'Comparison', caution }] : []
  return [...ofAnalyses, ...compared].map((chapter) => ({ sections: [], ...chapter }))
})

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
    :default-title="`Analysis of ${project.name}`"
    :initial="project.document!.report"
    :run
  />
</template>
