import { Cancelled, sendable } from '../../../core/errors'
import { findTask, inlineRuntime } from '../../../core/runtime'
import { collectIfGrown } from './memory'
import { NEXT_TICKET, type Offer, PIECES_DONE, type Share, STOPPED } from './protocol'

export function throwIfStopped(state: Int32Array): void {
  if (Atomics.load(state, STOPPED)) throw new Cancelled()
  collectIfGrown()
}

/** Takes up to `wanted` of the offer's remaining pieces. Returns the first one's index, or `count` if none is left. */
function claim(state: Int32Array, { count, firstTicket }: Offer, wanted: number): number {
  for (;;) {
    const ticket = Atomics.load(state, NEXT_TICKET)
    const index = (ticket - firstTicket) >>> 0
    if (index >= count) return count
    const next = ticket + Math.min(wanted, count - index)
    if (Atomics.compareExchange(state, NEXT_TICKET, ticket, next) === ticket) return index
  }
}

/**
 * Does pieces until none is left, calling `check` between and inside them. After a failure it withdraws the pieces
 * that nobody has begun.
 */
export function takeShare(state: Int32Array, offer: Offer, check: () => void): Share {
  const pieces: Share['pieces'] = []
  let run: ((index: number) => unknown) | undefined
  for (let index; (index = claim(state, offer, 1)) < offer.count;) {
    try {
      check()
      run ??= findTask(offer.task).start(offer.input as never, inlineRuntime(check))
      pieces.push([index, run(index)])
      Atomics.add(state, PIECES_DONE, 1)
    } catch (error) {
      const withdrawn = offer.count - claim(state, offer, Infinity)
      return { pieces, failure: { index, error: sendable(error), withdrawn } }
    }
  }
  return { pieces }
}
