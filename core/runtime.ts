/**
 * Work that can be split over threads. `start` runs at most once on each thread that takes part, and the function
 * that it returns does one piece. Input and results cross threads by structured clone: put large arrays in shared
 * memory.
 */
export interface Task<Input, Piece> {
  name: string
  start(input: Input, runtime: Runtime): (index: number) => Piece
}

/** A stretch of a progress bar. */
export type Span = [from: number, to: number]

export const along = (fraction: number, [from, to]: Span = [0, 1]): number => from + fraction * (to - from)

/** What an engine needs of its surroundings. It is synchronous, because engines already run off the main thread. */
export interface Runtime {
  /** For estimates of time only. Split work by the problem's size, so that the thread count changes no digit. */
  readonly threads: number
  /**
   * Runs pieces 0 to `count` − 1, on the calling thread and any free ones, and returns them in order. With `stage`,
   * finished pieces are reported as progress, across `span`. A `map` inside a piece runs inline.
   */
  map<Input, Piece>(task: Task<Input, Piece>, input: Input, count: number, stage?: string, span?: Span): Piece[]
  /** Reports how far the job is, and throws `Cancelled` if it was stopped. Inside a piece it only does the latter. */
  progress(stage: string, fraction?: number): void
}

const tasks = new Map<string, Task<never, unknown>>()

/** Registers a task by name, since a function cannot be sent to a thread. Call it at a module's top level. */
export function defineTask<Input, Piece>(name: string, start: Task<Input, Piece>['start']): Task<Input, Piece> {
  const task = { name, start }
  tasks.set(name, task)
  return task
}

export function findTask(name: string): Task<never, unknown> {
  const task = tasks.get(name)
  if (!task) throw new Error(`The task ${name} is not loaded in this thread`)
  return task
}

/** Runs every piece on the calling thread. */
export function inlineRuntime(progress: Runtime['progress'] = () => {}): Runtime {
  const runtime: Runtime = {
    threads: 1,
    progress,
    map(task, input, count, stage = task.name, span) {
      const run = task.start(input, runtime)
      return Array.from({ length: count }, (_, index) => {
        progress(stage, along(index / count, span))
        return run(index)
      })
    },
  }
  return runtime
}

/** Reports one stage in place of those of the work inside it. */
export const withStage = (runtime: Runtime, stage: string, fraction?: number): Runtime => ({
  threads: runtime.threads,
  progress: () => runtime.progress(stage, fraction),
  map(task, input, count) {
    runtime.progress(stage, fraction)
    return runtime.map(task, input, count)
  },
})
