import { threadId } from 'node:worker_threads'
import { InputError } from '../../../core/errors'
import { defineTask, type Runtime } from '../../../core/runtime'
import { serve } from '../../../electron/host/threads/serve'

type Shared = { counter: Int32Array }

const square = defineTask('square', ({ failing = [] }: { failing?: number[] }) => (index) => {
  if (failing.includes(index)) throw new InputError(`Piece ${index} failed`)
  return index * index
})

/** No piece ends before all have begun, so each is on a thread of its own. */
const meet = defineTask('meet', ({ counter, lead, count }: Shared & { lead?: number; count: number }) => () => {
  Atomics.add(counter, 0, 1)
  while (Atomics.load(counter, 0) < count) Atomics.wait(counter, 1, 0, 5)
  if (lead !== undefined && threadId !== lead) process.exit(1)
  return threadId
})

const spin = defineTask('spin', ({ counter, polite }: Shared & { polite: boolean }, runtime) => () => {
  Atomics.add(counter, 0, 1)
  for (;;) {
    Atomics.add(counter, 1, 1)
    Atomics.wait(counter, 2, 0, 1)
    if (polite) runtime.progress('Spinning')
  }
})

export const jobs = {
  squares: (input: { count: number; failing?: number[] }, { map }: Runtime) => map(square, input, input.count),
  manyMaps: (_: object, { map }: Runtime) => Array.from({ length: 500 }, (_, k) => map(square, {}, k % 7)),
  meet: ({ counter, crash }: Shared & { crash?: boolean }, { map, threads }: Runtime) =>
    map(meet, { counter, count: threads, lead: crash ? threadId : undefined }, threads),
  spin: (input: Shared & { polite: boolean }, { map, threads }: Runtime) => map(spin, input, threads),
  crash: () => process.exit(1),
  thread: () => threadId,
}

serve(jobs)
