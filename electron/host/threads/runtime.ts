import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads'
import { received } from '../../../core/errors'
import { along, type Runtime, type Span, type Task } from '../../../core/runtime'
import { takeShare, throwIfStopped } from './pieces'
import { type FromLead, NEXT_TICKET, type Offer, PIECES_DONE, REPORTS_POSTED, type Share } from './protocol'

const PROGRESS_MS = 50

const accountedFor = ({ pieces, failure }: Share): number => pieces.length + (failure ? 1 + failure.withdrawn : 0)

/** The runtime of a team's lead, which shares each map with the helpers behind `ports`. */
export function teamRuntime(state: Int32Array, ports: MessagePort[], tell: (message: FromLead) => void): Runtime {
  let helpersWanted = 0
  let lastTold = 0

  function report(stage: string, fraction?: number): void {
    if (performance.now() - lastTold < PROGRESS_MS) return
    lastTold = performance.now()
    tell({ type: 'progress', stage, fraction })
  }

  function progress(stage: string, fraction?: number): void {
    throwIfStopped(state)
    report(stage, fraction)
  }

  /** Waits even after a failure or a stop, so that no helper is still writing to shared memory when the map returns. */
  function gather(own: Share, count: number, whileWaiting: () => void): Share[] {
    const shares = [own]
    let outstanding = count - accountedFor(own)
    while (outstanding > 0) {
      const posted = Atomics.load(state, REPORTS_POSTED)
      for (const port of ports) {
        const share = receiveMessageOnPort(port)?.message as Share | undefined
        if (!share) continue
        shares.push(share)
        outstanding -= accountedFor(share)
      }
      if (outstanding > 0 && Atomics.wait(state, REPORTS_POSTED, posted, PROGRESS_MS) === 'timed-out') whileWaiting()
    }
    return shares
  }

  function map<Input, Piece>(
    task: Task<Input, Piece>,
    input: Input,
    count: number,
    stage?: string,
    span?: Span,
  ): Piece[] {
    const helpers = ports.slice(0, Math.max(count - 1, 0))
    if (helpers.length > helpersWanted) tell({ type: 'helpers wanted', count: (helpersWanted = helpers.length) })
    const offer: Offer = { task: task.name, input, count, firstTicket: Atomics.load(state, NEXT_TICKET) }
    Atomics.store(state, PIECES_DONE, 0)
    for (const port of helpers) port.postMessage(offer)

    const reportPieces = (): void =>
      void (stage && report(stage, along(Atomics.load(state, PIECES_DONE) / count, span)))
    const own = takeShare(state, offer, () => (throwIfStopped(state), reportPieces()))
    const shares = gather(own, count, reportPieces)

    // Pieces are claimed in order, so the first failure is the same for any number of threads.
    const [first] = shares.flatMap(({ failure }) => failure ?? []).sort((a, b) => a.index - b.index)
    if (first) throw received(first.error)
    const results = new Array<Piece>(count)
    for (const { pieces } of shares) for (const [index, piece] of pieces) results[index] = piece as Piece
    return results
  }

  return { threads: ports.length + 1, progress, map }
}
