import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads'
import { Cancelled, InputError, received } from '../../../core/errors'
import { sharedInt32 } from '../../../core/numeric/shared-memory'
import { type FromLead, type Held, type Role, STATE_LENGTH, STOPPED, type ToLead } from './protocol'

/** How long a stopped job may take to notice. Threads that stop by themselves keep their optimised code. */
const GRACE_MS = 100

export interface Assignment {
  name: string
  input: object
  held: Held
  onProgress(stage: string, fraction?: number): void
  resolve(value: unknown): void
  reject(error: Error): void
}

function crashError(cause?: Error): Error {
  const outOfMemory = (cause as NodeJS.ErrnoException | undefined)?.code === 'ERR_WORKER_OUT_OF_MEMORY'
  const message = outOfMemory
    ? 'The computation ran out of memory. Your work is intact: try again with fewer rows or columns.'
    : `The computation stopped unexpectedly${cause ? ` (${cause.message})` : ''}. Your work is intact: run it again.`
  return new InputError(message, { cause })
}

/** Threads that do one job at a time: a lead who runs it, and helpers, started when first wanted, who share its maps. */
export class Team {
  assignment?: Assignment
  ended = false
  private readonly state = sharedInt32(STATE_LENGTH)
  private readonly workers: Worker[] = []
  private readonly helperPorts: MessagePort[]
  private readonly held = new Map<string, object>()
  private ready = false
  private graceTimer?: NodeJS.Timeout

  constructor(
    private readonly file: string,
    threads: number,
    /** Called when the team has become free, or has ended. */
    private readonly onChange: () => void,
  ) {
    const channels = Array.from({ length: threads - 1 }, () => new MessageChannel())
    const ports = channels.map((channel) => channel.port1)
    this.helperPorts = channels.map((channel) => channel.port2)
    this.start({ role: 'lead', state: this.state, ports }, ports).on('message', (message) => this.hear(message))
  }

  begin(assignment: Assignment): void {
    const { name, input } = assignment
    const large = Object.entries(assignment.held).filter((entry): entry is [string, object] => entry[1] !== undefined)
    const held = Object.fromEntries(
      large.map(([key, value]) => [key, this.held.get(key) === value ? undefined : value]),
    )
    Atomics.store(this.state, STOPPED, 0)
    this.tell({ type: 'job', name, input, held })
    for (const [key, value] of large) this.held.set(key, value)
    this.assignment = assignment
  }

  stop(): void {
    Atomics.store(this.state, STOPPED, 1)
    if (this.ready) this.graceTimer ??= setTimeout(() => void this.end(), GRACE_MS)
  }

  /** Lets go of the large inputs of past jobs. */
  forget(): void {
    this.held.clear()
    this.tell({ type: 'forget' })
  }

  async end(reason: Error = new Cancelled()): Promise<void> {
    if (this.ended) return
    this.ended = true
    for (const port of this.helperPorts) port.close()
    const ending = this.workers.map((worker) => worker.terminate())
    this.finish((assignment) => assignment.reject(reason))
    await Promise.all(ending)
  }

  private start(workerData: Role, transferList: MessagePort[]): Worker {
    const worker = new Worker(this.file, { workerData, transferList })
    worker.on('error', (error: Error) => void this.end(crashError(error)))
    worker.on('messageerror', (error) => void this.end(crashError(error)))
    worker.on('exit', () => void this.end(crashError()))
    this.workers.push(worker)
    return worker
  }

  private tell(message: ToLead): void {
    this.workers[0].postMessage(message)
  }

  private hear(message: FromLead): void {
    if (this.ended) return
    switch (message.type) {
      case 'ready':
        this.ready = true
        return Atomics.load(this.state, STOPPED) ? this.stop() : undefined
      case 'helpers wanted':
        for (const port of this.helperPorts.slice(this.workers.length - 1, message.count)) {
          this.start({ role: 'helper', state: this.state, port }, [port])
        }
        return
      case 'progress':
        return this.assignment?.onProgress(message.stage, message.fraction)
      case 'done':
        return this.finish((assignment) => assignment.resolve(message.value))
      case 'failed':
        return this.finish((assignment) => assignment.reject(received(message.error)))
    }
  }

  private finish(settle: (assignment: Assignment) => void): void {
    clearTimeout(this.graceTimer)
    this.graceTimer = undefined
    if (this.assignment) settle(this.assignment)
    this.assignment = undefined
    this.onChange()
  }
}
