import { defineStore } from 'pinia'
import { computed } from 'vue'
import type { Analysis } from '../../core/analysis/schema'
import { distinctTitles } from '../../core/analysis/title'
import type { AnalysisEntry } from '../../electron/api'
import { mapColumns } from '../forms/map-columns'
import { newAnalysis } from '../forms/new-analysis'
import { notify } from '../ui'
import { useProject } from './project'

export const newEntry = (analysis: Analysis): AnalysisEntry => ({ id: crypto.randomUUID(), analysis })

/** The project's list of analyses. */
export const useAnalyses = defineStore('analyses', () => {
  const project = useProject()
  const entries = computed(() => project.document?.analyses ?? [])
  const find = (id: string): AnalysisEntry | undefined => entries.value.find((entry) => entry.id === id)
  const selected = computed<AnalysisEntry | undefined>(() => find(project.place.analysisId) ?? entries.value[0])
  const titles = computed(() => distinctTitles(entries.value))
  const titleOf = (id: string): string => titles.value.get(id) ?? ''
  const indexOf = (id: string): number => entries.value.findIndex((entry) => entry.id === id)

  const select = (analysisId: string): void => project.goTo({ screen: 'analyses', analysisId })

  function insert(entry: AnalysisEntry, index: number): void {
    select(entry.id)
    project.edit({ analyses: entries.value.toSpliced(index, 0, entry) })
  }

  function update(id: string, changes: Partial<AnalysisEntry>, typing?: string): void {
    const analyses = entries.value.map((entry) => (entry.id === id ? { ...entry, ...changes } : entry))
    project.edit({ analyses }, typing && `${id} ${typing}`)
  }

  /** A new analysis starts from the columns of the one in view, which is usually what it is to be compared with. */
  function add(kind: Analysis['analysis']): void {
    insert(newEntry(newAnalysis(kind, selected.value?.analysis)), entries.value.length)
  }

  function duplicate(id: string): void {
    const entry = find(id)!
    insert({ ...entry, ...newEntry(entry.analysis) }, indexOf(id) + 1)
  }

  function remove(id: string): void {
    const index = indexOf(id)
    notify(`Deleted “${titleOf(id)}”. Undo brings it back.`)
    project.edit({ analyses: entries.value.toSpliced(index, 1) })
    select((entries.value[index] ?? entries.value.at(-1))?.id ?? '')
  }

  function shift(id: string, by: 1 | -1): void {
    const index = indexOf(id)
    project.edit({ analyses: entries.value.toSpliced(index, 1).toSpliced(index + by, 0, entries.value[index]) })
  }

  function renameColumn(from: string, to: string): void {
    const rename = (name: string): string => (name === from ? to : name)
    const analyses = entries.value.map((entry) => ({ ...entry, analysis: mapColumns(entry.analysis, rename) }))
    project.edit({ analyses })
  }

  return { entries, selected, find, titleOf, select, add, update, duplicate, remove, shift, renameColumn }
})
