import { shallowReactive } from 'vue'
import type { Attempt, CallOptions, Progress, ShownSection } from '../../electron/api'
import { messageOf } from '../ui/notices'

/** Results that the window wants, and how to get them. */
export interface Job {
  /** Equal for jobs that share their costly part. */
  fitKey: string
  /** With `fitKey`, equal for jobs with the same results. */
  viewKey: string
  /** The on-demand sections to compute. */
  open: string[]
  runIfQuick(options: CallOptions): Promise<Attempt>
  run(options: CallOptions): Promise<ShownSection[]>
  section?(id: string, options: CallOptions): Promise<ShownSection>
}

export type Status =
  | { is: 'idle' | 'done' | 'stopped' }
  | { is: 'waiting'; seconds: number }
  | { is: 'running'; progress?: Progress }
  | { is: 'failed'; message: string }

/** The latest results of one analysis. They are current only while `status.is` is `done`. */
export class Run {
  readonly state = shallowReactive<{ status: Status; sections: ShownSection[] }>({
    status: { is: 'idle' },
    sections: [],
  })
  /** The open on-demand sections that are not current, by id. */
  readonly unfinished = shallowReactive(new Map<string, Status>())
  /** How far down the user had read, for coming back. */
  scrollTop = 0
  private sought?: string
  private job?: Job
  private controller?: AbortController
  private readonly sectionJobs = new Map<string, { key: string; controller: AbortController }>()

  get fitKey(): string | undefined {
    return this.job?.fitKey
  }

  get busy(): boolean {
    return [this.state.status, ...this.unfinished.values()].some((status) => status.is === 'running')
  }

  /** Makes the results follow `job`. With no job, as for an analysis still being set up, it clears them. */
  follow(job?: Job): void {
    const before = this.job
    this.job = job
    if (job && job.fitKey === before?.fitKey) {
      // A fit under way is left to finish, and then takes up the latest view. A saved project holds no fit, so even a
      // change of view may be long work.
      const settled = !['running', 'stopped'].includes(this.state.status.is)
      if (job.viewKey !== before.viewKey && settled) void this.compute(true)
      return
    }
    this.abort()
    this.unfinished.clear()
    if (job) void this.compute(true)
    else Object.assign(this.state, { status: { is: 'idle' }, sections: [] })
  }

  /** Run: starts what is waiting, and retries what was stopped or failed. */
  start(): void {
    const { is } = this.state.status
    if (is === 'done') this.computeSections()
    else if (this.job && is !== 'running') void this.compute(false)
  }

  stop(): void {
    for (const id of this.sectionJobs.keys()) this.unfinished.set(id, { is: 'stopped' })
    if (this.state.status.is === 'running') this.state.status = { is: 'stopped' }
    this.abort()
  }

  noteScroll(top: number): void {
    this.scrollTop = top
  }

  /** Asks for a section to be scrolled to once the results are next current. */
  seek(id: string): void {
    this.sought = id
  }

  takeSought(): string | undefined {
    const section = this.state.sections.find(({ id }) => id === this.sought)
    this.sought = undefined
    return section?.id
  }

  private abort(): void {
    this.controller?.abort()
    for (const { controller } of this.sectionJobs.values()) controller.abort()
    this.sectionJobs.clear()
  }

  private async compute(askIfLong: boolean): Promise<void> {
    const { signal } = (this.controller = new AbortController())
    const show = (status: Status): void => {
      if (!signal.aborted) this.state.status = status
    }
    const options: CallOptions = { signal, onProgress: (progress) => show({ is: 'running', progress }) }
    show({ is: 'running' })
    try {
      let job = this.job!
      const attempt = askIfLong ? await job.runIfQuick(options) : { sections: await job.run(options) }
      if ('seconds' in attempt) return show({ is: 'waiting', seconds: attempt.seconds })
      let { sections } = attempt
      while (!signal.aborted && job.viewKey !== this.job!.viewKey) {
        job = this.job!
        sections = await job.run(options)
      }
      if (signal.aborted) return
      this.receive(sections)
      show({ is: 'done' })
    } catch (error) {
      show({ is: 'failed', message: messageOf(error) })
    }
  }

  /** Keeps the objects of unchanged sections, so that they are not redrawn, and the old blocks of pending ones. */
  private receive(sections: ShownSection[]): void {
    const before = new Map(this.state.sections.map((section) => [section.id, section]))
    this.state.sections = sections.map((section) => {
      const old = before.get(section.id)
      if (old?.key === section.key && !old.pending) return old
      return section.pending && old ? { ...section, blocks: old.blocks } : section
    })
    this.computeSections()
  }

  private computeSections(): void {
    const wanted = this.state.sections.filter(({ id, pending }) => pending && this.job!.open.includes(id))
    for (const [id, { key, controller }] of this.sectionJobs) {
      if (wanted.some((section) => section.id === id && section.key === key)) continue
      controller.abort()
      this.sectionJobs.delete(id)
    }
    for (const id of this.unfinished.keys()) if (!this.sectionJobs.has(id)) this.unfinished.delete(id)
    for (const section of wanted) if (!this.sectionJobs.has(section.id)) void this.computeSection(section)
  }

  private async computeSection({ id, key }: ShownSection): Promise<void> {
    const controller = new AbortController()
    const { signal } = controller
    this.sectionJobs.set(id, { key, controller })
    this.unfinished.set(id, { is: 'running' })
    try {
      const onProgress = (progress: Progress): unknown => this.unfinished.set(id, { is: 'running', progress })
      const section = await this.job!.section!(id, { signal, onProgress })
      if (signal.aborted) return
      this.state.sections = this.state.sections.map((other) => (other.id === id ? section : other))
      this.unfinished.delete(id)
    } catch (error) {
      if (signal.aborted) return
      this.unfinished.set(id, { is: 'failed', message: messageOf(error) })
    }
    this.sectionJobs.delete(id)
  }
}
