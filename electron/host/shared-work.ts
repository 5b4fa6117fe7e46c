import { Cancelled } from '../../core/errors'
import type { CallOptions } from '../api'

interface Running<Value> {
  promise: Promise<Value>
  controller: AbortController
  callers: Set<CallOptions>
}

/** A value computed once for all who want it. The work stops when the last of them gives up; a failure is not kept. */
export class SharedWork<Value> {
  value?: Value
  private running?: Running<Value>

  async get(options: CallOptions, compute: (options: CallOptions) => Promise<Value>): Promise<Value> {
    if (this.value !== undefined) return this.value
    if (options.signal?.aborted) throw new Cancelled()
    const running = (this.running ??= this.start(compute))
    const caller = { ...options }
    running.callers.add(caller)
    return new Promise((resolve, reject) => {
      const giveUp = (): void => {
        reject(new Cancelled())
        running.callers.delete(caller)
        if (running.callers.size > 0) return
        if (this.running === running) this.running = undefined
        running.controller.abort()
      }
      caller.signal?.addEventListener('abort', giveUp)
      running.promise.then(resolve, reject).finally(() => caller.signal?.removeEventListener('abort', giveUp))
    })
  }

  private start(compute: (options: CallOptions) => Promise<Value>): Running<Value> {
    const controller = new AbortController()
    const callers = new Set<CallOptions>()
    const promise = compute({
      signal: controller.signal,
      onProgress: (progress) => callers.forEach((caller) => caller.onProgress?.(progress)),
    })
      .then((value) => (this.value = value))
      .finally(() => {
        if (this.running?.promise === promise) this.running = undefined
      })
    return { promise, controller, callers }
  }
}
