import { onWatcherCleanup, shallowReactive, watch } from 'vue'
import type { CallOptions } from '../../electron/api'
import { messageOf } from '../ui'

export interface Requested<Reply> {
  /** The last reply, which stays while the next is under way. */
  reply?: Reply
  error?: string
  pending: boolean
}

/** Asks the host again whenever `request` changes, after `delay` ms without a further change. */
export function useRequest<Request, Reply>(
  request: () => Request | undefined,
  ask: (request: Request, options: CallOptions) => Promise<Reply>,
  delay = 0,
): Requested<Reply> {
  const state = shallowReactive<Requested<Reply>>({ pending: false })
  watch(
    request,
    (wanted, before) => {
      state.pending = wanted !== undefined
      if (wanted === undefined) return void Object.assign(state, { reply: undefined, error: undefined })
      const controller = new AbortController()
      const { signal } = controller
      const settle = (result: Partial<Requested<Reply>>): unknown =>
        signal.aborted || Object.assign(state, result, { pending: false })
      const send = (): unknown =>
        ask(wanted, { signal }).then(
          (reply) => settle({ reply, error: undefined }),
          (error) => settle({ reply: undefined, error: messageOf(error) }),
        )
      const timer = setTimeout(send, before === undefined ? 0 : delay)
      onWatcherCleanup(() => {
        clearTimeout(timer)
        controller.abort()
      })
    },
    { immediate: true },
  )
  return state
}
