import { join } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { Cancelled, InputError } from '../../../core/errors'
import { sharedInt32 } from '../../../core/numeric/shared-memory'
import { Pool } from '../../../electron/host/threads/pool'
import { timeLeft } from '../../../electron/host/threads/time-left'
import { buildForNode } from '../../../scripts/build-for-node.js'
import { scratchFolder } from '../../support/folders'
import type { jobs } from './worker'

const folder = scratchFolder()
beforeAll(() => buildForNode({ worker: join(import.meta.dirname, 'worker.ts') }, folder))

function openPool(threads: number) {
  const pool = new Pool<typeof jobs>(join(folder, 'worker.cjs'), threads)
  onTestFinished(() => pool.close())
  return pool
}

const squares = (count: number) => Array.from({ length: count }, (_, index) => index * index)

/** Starts a job that never ends, and returns once every thread is inside it. */
async function spinning(pool: Pool<typeof jobs>, polite: boolean) {
  const counter = sharedInt32(3)
  const controller = new AbortController()
  const outcome = pool.run('spin', { counter, polite }, { signal: controller.signal }).catch((error) => error)
  await vi.waitUntil(() => Atomics.load(counter, 0) === pool.threads, { timeout: 30_000 })
  async function isStill() {
    const turns = Atomics.load(counter, 1)
    await pause(50)
    return Atomics.load(counter, 1) === turns
  }
  return { outcome, stop: () => controller.abort(), isStill }
}

test('a map uses every thread', async () => {
  expect(new Set(await openPool(3).run('meet', { counter: sharedInt32(2) })).size).toBe(3)
})

test.each([1, 4])('on %i threads, pieces come back in order and the first failure is reported', async (threads) => {
  const pool = openPool(threads)
  await pool.run('meet', { counter: sharedInt32(2) })
  expect(await pool.run('manyMaps', {})).toEqual(Array.from({ length: 500 }, (_, k) => squares(k % 7)))
  const failure = pool.run('squares', { count: 5000, failing: [4000, 1234, 1235] })
  await expect(failure).rejects.toStrictEqual(expect.any(InputError))
  await expect(failure).rejects.toThrow('Piece 1234 failed')
  expect(await pool.run('squares', { count: 5000 })).toEqual(squares(5000))
})

test.each([
  ['reports progress', true],
  ['never looks up', false],
])('Stop answers at once and halts a job that %s', async (_, polite) => {
  const pool = openPool(2)
  const job = await spinning(pool, polite)
  job.stop()
  expect(await Promise.race([job.outcome, pause(0, 'late')])).toBeInstanceOf(Cancelled)
  await vi.waitUntil(job.isStill, { timeout: 30_000 })
  expect(await pool.run('squares', { count: 9 })).toEqual(squares(9))
})

test('a long job keeps no other waiting', async () => {
  const pool = openPool(2)
  await spinning(pool, true)
  expect(await pool.run('squares', { count: 3 })).toEqual([0, 1, 4])
})

test('a thread is kept from job to job, and replaced after a crash', async () => {
  const pool = openPool(2)
  const first = await pool.run('thread', {})
  expect(await pool.run('thread', {})).toBe(first)
  await expect(pool.run('crash', {})).rejects.toThrow('Your work is intact')
  expect(await pool.run('thread', {})).not.toBe(first)
})

test('a helper that dies fails its job instead of leaving it waiting', async () => {
  const pool = openPool(2)
  await expect(pool.run('meet', { counter: sharedInt32(2), crash: true })).rejects.toThrow('stopped unexpectedly')
  expect(await pool.run('squares', { count: 9 })).toEqual(squares(9))
})

test('time left follows the rate of the stage, once it has settled', () => {
  let now = 0
  const report = timeLeft(() => now)
  expect(report('Fitting', 0.1)).toEqual({ stage: 'Fitting', fraction: 0.1 })
  now = 2000
  expect(report('Fitting', 0.3).secondsLeft).toBeCloseTo(7)
  expect(report('Predicting', 0.5).secondsLeft).toBeUndefined()
})
