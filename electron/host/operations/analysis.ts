import type { AnalysisRequest, CallOptions, CompareRequest, ShownSection } from '../../api'
import { isOpen, show } from '../results/results'
import type { Handlers, Session } from '../session'

/** Results that come more quickly are simply computed again after a crash. */
const LONG_WORK_MS = 3000
/** Longer work waits until the user asks for it. */
const QUICK_SECONDS = 5

export function analysisOperations(session: Session): Handlers<'run' | 'section' | 'compare' | 'runIfQuick'> {
  const { workspace, project } = session
  const { results } = workspace

  async function noted<Value>(work: Promise<Value>): Promise<Value> {
    const start = performance.now()
    const value = await work
    const long = performance.now() - start > LONG_WORK_MS
    project.finishedWork(long)
    if (long) session.surroundings.notify({ event: 'newResults', value: null })
    return value
  }

  async function run(request: AnalysisRequest, call: CallOptions): Promise<ShownSection[]> {
    const slots = await noted(results.sections(request, call))
    return slots.map((slot) => show(isOpen(slot, request.analysis) ? slot : { ...slot, built: undefined }))
  }

  async function compare(request: CompareRequest, call: CallOptions): Promise<ShownSection[]> {
    workspace.compared = request.analyses.map(({ id }) => id)
    return (await noted(results.compare(request, call))).map(show)
  }

  return {
    run,
    compare,
    section: async (request, call) => show(await noted(results.section(request, request.id, call))),
    async runIfQuick(request, call) {
      const isOne = 'analysis' in request
      const seconds = await (isOne ? results.estimate(request, call) : results.estimateComparison(request, call))
      if (seconds > QUICK_SECONDS) return { seconds }
      return { sections: await (isOne ? run(request, call) : compare(request, call)) }
    },
  }
}
