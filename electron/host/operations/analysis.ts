import type { ShownSection } from '../../api'
import { isOpen, show } from '../results/results'
import type { Handlers, Session } from '../session'

/** Results that come more quickly are simply computed again after a crash. */
const LONG_WORK_MS = 3000

export function analysisOperations(session: Session): Handlers<'estimate' | 'run' | 'section' | 'compare'> {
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

  return {
    estimate: async (request, call) => ({
      seconds: await ('analysis' in request
        ? results.estimate(request, call)
        : results.estimateComparison(request, call)),
    }),
    async run(request, call): Promise<ShownSection[]> {
      const slots = await noted(results.sections(request, call))
      return slots.map((slot) => show(isOpen(slot, request.analysis) ? slot : { ...slot, built: undefined }))
    },
    section: async (request, call) => show(await noted(results.section(request, request.id, call))),
    async compare(request, call) {
      workspace.compared = request.analyses.map(({ id }) => id)
      return (await noted(results.compare(request, call))).map(show)
    },
  }
}
