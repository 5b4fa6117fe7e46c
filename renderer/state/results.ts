import { defineStore } from 'pinia'
import { computed, shallowReactive, watch } from 'vue'
import { fitSettings } from '../../core/analysis/common'
import type { AnalysisEntry, AnalysisRequest, DataRef } from '../../electron/api'
import { missingInput } from '../../core/analysis/missing-input'
import { host } from '../host'
import { useAnalyses } from './analyses'
import { useProject } from './project'
import { Run, type Job } from './run'

/** Finished results kept in the window, for flicking between analyses. The host has the others. */
const KEPT_RUNS = 6

export const requestOf = ({ analysis, newData }: AnalysisEntry, data: DataRef): AnalysisRequest => ({
  data,
  analysis,
  newData,
})

function jobOf(entry: AnalysisEntry, data: DataRef): Job | undefined {
  if (missingInput(entry.analysis)) return undefined
  const request = requestOf(entry, data)
  return {
    fitKey: JSON.stringify([data, fitSettings(entry.analysis)]),
    viewKey: JSON.stringify([entry.analysis.view, entry.newData]),
    open: entry.analysis.view.open,
    runIfQuick: (options) => host.runIfQuick(request, options),
    run: (options) => host.run(request, options),
    section: (id, options) => host.section({ ...request, id }, options),
  }
}

/** Keeps the analysis in view up to date. One that is out of view goes on running, but starts nothing new. */
export const useResults = defineStore('results', () => {
  const project = useProject()
  const analyses = useAnalyses()
  /** By the id of the analysis, least recently shown first. */
  const runs = shallowReactive(new Map<string, Run>())
  const followed = new WeakMap<Run, { entry: AnalysisEntry; data: DataRef }>()
  const inView = computed(() => (project.place.screen === 'analyses' ? analyses.selected : undefined))

  function drop(id: string): void {
    runs.get(id)?.stop()
    runs.delete(id)
  }

  function isOutdated(run: Run, entry: AnalysisEntry | undefined, data: DataRef | undefined): boolean {
    const before = followed.get(run)!
    if (!entry || !data) return true
    return (entry !== before.entry || data !== before.data) && jobOf(entry, data)?.fitKey !== run.fitKey
  }

  watch(
    () => project.opening,
    () => [...runs.keys()].forEach(drop),
    { flush: 'sync' },
  )

  watch(
    [() => project.document, inView, () => project.opening],
    ([document, entry]) => {
      const hidden = [...runs].filter(([id]) => id !== entry?.id)
      for (const [index, [id, run]] of hidden.entries()) {
        const surplus = index < hidden.length - KEPT_RUNS && !run.busy
        if (surplus || isOutdated(run, analyses.find(id), document?.data)) drop(id)
      }
      if (!document || !entry) return
      const run = runs.get(entry.id) ?? new Run()
      runs.delete(entry.id)
      runs.set(entry.id, run)
      followed.set(run, { entry, data: document.data })
      run.follow(jobOf(entry, document.data))
    },
    { immediate: true },
  )

  return { runs, current: computed(() => inView.value && runs.get(inView.value.id)) }
})
