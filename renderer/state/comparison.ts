import { defineStore } from 'pinia'
import { computed, markRaw, ref, watch } from 'vue'
import { fitSettings } from '../../core/analysis/common'
import type { CompareRequest } from '../../electron/api'
import { missingInput } from '../../core/analysis/missing-input'
import { host } from '../host'
import { useAnalyses } from './analyses'
import { useProject } from './project'
import { Run, type Job } from './run'

function jobOf(request: CompareRequest): Job {
  const { data, analyses } = request
  return {
    fitKey: JSON.stringify([data, analyses.map(({ analysis }) => fitSettings(analysis))]),
    viewKey: JSON.stringify(analyses.map(({ analysis }) => [analysis.title, analysis.view])),
    open: [],
    runIfQuick: (options) => host.runIfQuick(request, options),
    run: (options) => host.compare(request, options),
  }
}

/** Which analyses of one response are compared, and the result. */
export const useComparison = defineStore('comparison', () => {
  const project = useProject()
  const analyses = useAnalyses()
  const run = markRaw(new Run())
  const chosenResponse = ref<string>()
  const leftOut = ref<string[]>([])

  const regressions = computed(() =>
    analyses.entries.filter(({ analysis }) => analysis.analysis !== 'james-stein' && !missingInput(analysis)),
  )
  const responses = computed(() => [...new Set(regressions.value.map(({ analysis }) => analysis.response!))])
  const response = computed({
    get: () =>
      [chosenResponse.value, analyses.selected?.analysis.response].find((name) => responses.value.includes(name!)) ??
      responses.value[0],
    set: (name) => (chosenResponse.value = name),
  })
  const candidates = computed(() => regressions.value.filter(({ analysis }) => analysis.response === response.value))
  const request = computed<CompareRequest | undefined>(() => {
    const included = candidates.value.filter(({ id }) => !leftOut.value.includes(id))
    return included.length > 1 ? { data: project.document!.data, analyses: included } : undefined
  })

  watch(
    [request, () => project.place.screen === 'compare'],
    ([wanted, inView]) => {
      const job = wanted && (inView || run.fitKey) ? jobOf(wanted) : undefined
      if (inView) run.follow(job)
      else if (job?.fitKey !== run.fitKey) run.follow()
    },
    { immediate: true },
  )

  function include(id: string, included: boolean): void {
    leftOut.value = included ? leftOut.value.filter((other) => other !== id) : [...leftOut.value, id]
  }

  return { run, responses, response, candidates, leftOut, request, include }
})
