import { expect, test, vi } from 'vitest'
import { Cancelled } from '../../core/errors'
import { bytesOf } from '../../electron/host/cache'
import { examplePath } from '../support/folders'
import { openHost } from '../support/host'

const withG = (g: number, more = {}) => ({ analysis: 'linear', response: 'y', prior: { kind: 'fixed', g }, ...more })

async function openHald() {
  const opened = openHost({ threads: 1 })
  const data = await opened.load(examplePath('hald.csv'))
  const jobs = vi.spyOn(opened.session.workspace.pool, 'run')
  const fits = () => jobs.mock.calls.filter(([name]) => name === 'fit').length
  return { ...opened, data, fits }
}

test('a change of view or title, or a return to a recent setting, does not fit again', async () => {
  const { run, data, fits } = await openHald()
  const first = await run(data, withG(10))
  expect(await run(data, withG(10, { title: 'Other', view: { level: 0.8 } }))).not.toEqual(first)
  expect(await run(data, withG(20))).not.toEqual(first)
  expect(await run(data, withG(10))).toEqual(first)
  expect(fits()).toBe(2)
})

test('a change of the data’s preparation fits again', async () => {
  const { run, data } = await openHald()
  const fewer = await run({ ...data, steps: [{ step: 'exclude', rows: [2] }] }, withG(10))
  expect(JSON.stringify(fewer[0])).toContain('12 ')
  expect(JSON.stringify((await run(data, withG(10)))[0])).toContain('13 ')
})

test('two who want one fit share it, and one’s Stop does not stop the other', async () => {
  const { run, data, fits } = await openHald()
  const controller = new AbortController()
  const [stopped, kept] = [run(data, withG(10), { signal: controller.signal }), run(data, withG(10))]
  await vi.waitUntil(fits, { interval: 1 })
  controller.abort()
  await expect(stopped).rejects.toBeInstanceOf(Cancelled)
  expect((await kept)[0].id).toBe('finding')
  expect(fits()).toBe(1)
})

test('runs that are each stopped by the next leave the last one’s true result', async () => {
  const { run, data } = await openHald()
  for (let g = 1; g < 20; g++) await run(data, withG(g), { signal: AbortSignal.timeout(g) }).catch(() => {})
  const fresh = await openHald()
  const blocksOf = (sections) => sections.map(({ blocks }) => blocks)
  expect(blocksOf(await run(data, withG(15)))).toEqual(blocksOf(await fresh.run(fresh.data, withG(15))))
})

test('what the host holds does not grow over 200 analyses', async () => {
  const { host, session, load } = openHost({ threads: 1 })
  const data = await load(examplePath('hald.csv'))
  const held: number[] = []
  for (let round = 0; round < 200; round++) {
    const analysis = withG(100 + round, { predictors: ['x1'] })
    await host.keep({ document: { data, analyses: [{ id: 'a', analysis }] }, unsaved: false })
    await host.run({ data, analysis })
    if (round % 50 === 49) held.push(bytesOf(session))
  }
  expect(held[0]).toBeGreaterThan(50_000)
  expect(held[3]).toBeLessThan(1.02 * held[0])
})
