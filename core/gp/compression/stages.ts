import { along, type Runtime } from '../../runtime'

/**
 * A runtime for one part of a job: whatever reports through it is shown as `stage`, between `from` and `to` of the whole.
 * It never goes back, so a map with a stage of its own should be the part's last.
 */
export function partOf(runtime: Runtime, stage: string, from: number, to: number): Runtime {
  let reached = from
  const advance = (fraction = 0): number => (reached = Math.max(reached, along(fraction, [from, to])))
  return {
    threads: runtime.threads,
    progress: (_, fraction) => runtime.progress(stage, advance(fraction)),
    map(task, input, count, ownStage, [start, end] = [0, 1]) {
      runtime.progress(stage, advance(start))
      if (ownStage === undefined) return runtime.map(task, input, count)
      return runtime.map(task, input, count, stage, [reached, advance(end)])
    },
  }
}
