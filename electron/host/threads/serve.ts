import { type MessagePort, parentPort, workerData } from 'node:worker_threads'
import { sendable } from '../../../core/errors'
import { collectWhenIdle } from './memory'
import { takeShare, throwIfStopped } from './pieces'
import { type FromLead, type Held, type Job, type Offer, REPORTS_POSTED, type Role, type ToLead } from './protocol'
import { teamRuntime } from './runtime'

function lead(state: Int32Array, ports: MessagePort[], jobs: Record<string, Job>): void {
  const tell = (message: FromLead): void => parentPort!.postMessage(message)
  const runtime = teamRuntime(state, ports, tell)
  const held = new Map<string, Held[string]>()
  parentPort!.on('message', async (message: ToLead) => {
    if (message.type === 'forget') held.clear()
    else {
      for (const [name, value] of Object.entries(message.held)) if (value) held.set(name, value)
      const large = Object.fromEntries(Object.keys(message.held).map((name) => [name, held.get(name)]))
      try {
        throwIfStopped(state)
        tell({ type: 'done', value: await jobs[message.name]({ ...message.input, ...large } as never, runtime) })
      } catch (error) {
        tell({ type: 'failed', error: sendable(error) })
      }
    }
    collectWhenIdle()
  })
  tell({ type: 'ready' })
}

function help(state: Int32Array, port: MessagePort): void {
  port.on('message', (offer: Offer) => {
    const share = takeShare(state, offer, () => throwIfStopped(state))
    collectWhenIdle()
    if (share.pieces.length === 0 && !share.failure) return
    port.postMessage(share)
    Atomics.add(state, REPORTS_POSTED, 1)
    Atomics.notify(state, REPORTS_POSTED)
  })
}

/** The whole life of a worker thread, in the role that its team gave it. */
export function serve(jobs: Record<string, Job>): void {
  const member = workerData as Role
  if (member.role === 'lead') lead(member.state, member.ports, jobs)
  else help(member.state, member.port)
}
