import { useSessionStorage } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import type { OpenProject, ProjectDocument } from '../../electron/api'
import { host } from '../host'
import { notifyFailure } from '../ui/notices'
import { createHistory } from './history'

export type Screen = 'data' | 'analyses' | 'compare'

interface Place {
  screen: Screen
  analysisId: string
}

const stemOf = (fileName: string): string => fileName.replace(/(?<=.)\.[^.]+$/, '')

/** The user's work, its history, and where in it the user is. */
export const useProject = defineStore('project', () => {
  const history = createHistory<ProjectDocument, Place>()
  const document = history.value
  const projectName = ref<string>()
  const saved = shallowRef<ProjectDocument>()
  /** Tells one opened project from the next. */
  const opening = ref(0)
  const place = useSessionStorage<Place>('place', { screen: 'analyses', analysisId: '' })

  const name = computed(() => projectName.value ?? (document.value && stemOf(document.value.data.table.name)))
  const unsaved = computed(() => document.value !== saved.value)

  watch([document, unsaved], () => {
    if (document.value) host.keep({ document: document.value, unsaved: unsaved.value }).catch(notifyFailure)
  })

  // Results that took long are work too, though the document is the same with or without them.
  host.on('newResults', () => (saved.value = undefined))

  function load(project?: OpenProject): void {
    history.reset(project?.document)
    projectName.value = project?.name
    saved.value = project?.unsaved ? undefined : project?.document
    opening.value++
  }

  function edit(changes: Partial<ProjectDocument>, typing?: string): void {
    history.change({ ...document.value!, ...changes }, { ...place.value }, typing)
  }

  function goTo(target?: Partial<Place>): void {
    place.value = { ...place.value, ...target }
  }

  function markSaved(version: ProjectDocument, as: string): void {
    saved.value = version
    projectName.value = stemOf(as)
  }

  return {
    document,
    name,
    unsaved,
    opening,
    place,
    canUndo: history.canUndo,
    canRedo: history.canRedo,
    load,
    edit,
    goTo,
    markSaved,
    undo: () => goTo(history.undo()),
    redo: () => goTo(history.redo()),
  }
})
