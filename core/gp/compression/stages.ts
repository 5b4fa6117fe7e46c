import type { Runtime } from '../../runtime'

/** A runtime for one part of a job: whatever reports through it is shown as `stage`, between `from` and `to` of the whole. */
export function partOf(runtime: Runtime, stage: string, from: number, to: number): Runtime {
  let reached = from
  const progress: Runtime['progress'] = (_, fraction = 0) => {
    reached = Math.max(reached, from + fraction * (to - from))
    runtime.progress(stage, reached)
  }
  return {
    threads: runtime.threads,
    progress,
    map(task, input, count) {
      progress(stage)
      return runtime.map(task, input, count)
    },
  }
}
