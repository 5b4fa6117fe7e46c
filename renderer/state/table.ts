import { defineStore } from 'pinia'
import { computed, shallowRef, watch } from 'vue'
import type { Step } from '../../core/data/prepare/steps'
import type { DataRef, Operations } from '../../electron/api'
import { host } from '../host'
import { notifyFailure } from '../ui/notices'
import { useProject } from './project'

/** What the window knows of the project's prepared table. */
export const useTable = defineStore('table', () => {
  const project = useProject()
  /** Lags behind the document while the host applies a step, but always agrees with its own `data`. */
  const prepared = shallowRef<ReturnType<Operations['outline']> & { data: DataRef }>()

  watch(
    () => project.opening,
    () => (prepared.value = undefined),
    { flush: 'sync' },
  )
  watch(
    [() => project.document?.data, () => project.opening],
    async ([data], _, onCleanup) => {
      if (!data) return
      const controller = new AbortController()
      onCleanup(() => controller.abort())
      try {
        prepared.value = { data, ...(await host.outline({ data }, { signal: controller.signal })) }
      } catch (error) {
        notifyFailure(error)
      }
    },
    { immediate: true },
  )

  const columns = computed(() => prepared.value?.outline.columns ?? [])
  const rowCount = computed(
    () => (prepared.value?.outline.rowCount ?? 0) - (prepared.value?.outline.excludedCount ?? 0),
  )

  function setSteps(steps: Step[]): void {
    project.edit({ data: { ...project.document!.data, steps } })
  }

  return { prepared, columns, rowCount, setSteps }
})
