import { expect, test } from 'vitest'
import { Run } from '../../../renderer/state/run'

const settle = () => new Promise((resolve) => setTimeout(resolve))
const section = (id, key, more = {}) => ({ id, key, title: id, blocks: [{ type: 'text', text: key }], ...more })
const pending = (id, key) => section(id, key, { blocks: [], onDemand: 'A check', pending: true })

/** A run against a host whose replies the test sends by hand, even after a call was aborted. */
function setUp() {
  const calls = []
  const call = (what, options) => new Promise((reply, fail) => calls.push({ what, reply, fail, ...options }))
  const job = (fitKey, { viewKey = '', seconds = 0, open = [] } = {}) => ({
    fitKey,
    viewKey,
    open,
    runIfQuick: async (options) =>
      seconds ? { seconds } : { sections: await call(`run ${fitKey}${viewKey}`, options) },
    run: (options) => call(`run ${fitKey}${viewKey}`, options),
    section: (id, options) => call(`section ${id}`, options),
  })
  const run = new Run()
  const follow = async (...args) => (run.follow(job(...args)), settle())
  const reply = async (index, value) => (calls.at(index).reply(value), settle())
  return { run, calls, follow, reply, keys: () => run.state.sections.map(({ key }) => key) }
}

test('a change cancels the run before it, whose late reply is never shown', async () => {
  const { run, calls, follow, reply, keys } = setUp()
  await follow('a')
  await follow('b')
  expect(calls.map(({ signal }) => signal.aborted)).toEqual([true, false])
  await reply(0, [section('summary', 'a')])
  expect([run.state.status.is, keys()]).toEqual(['running', []])
  await reply(1, [section('summary', 'b')])
  expect([run.state.status.is, keys()]).toEqual(['done', ['b']])
})

test('a change of view lets the fit finish, and only the latest view is shown as current', async () => {
  const { run, calls, follow, reply, keys } = setUp()
  await follow('a')
  await follow('a', { viewKey: '1' })
  await follow('a', { viewKey: '2' })
  await reply(0, [section('summary', 'old view')])
  expect(calls.map(({ what, signal }) => [what, signal.aborted])).toEqual([
    ['run a', false],
    ['run a2', false],
  ])
  expect([run.state.status.is, keys()]).toEqual(['running', []])
  await reply(1, [section('summary', 'new view')])
  expect([run.state.status.is, keys()]).toEqual(['done', ['new view']])
})

test('long work waits for Run, and stays stopped until Run', async () => {
  const { run, calls, follow } = setUp()
  await follow('a', { seconds: 60 })
  await follow('a', { seconds: 60, viewKey: '1' })
  expect([run.state.status, calls.length]).toEqual([{ is: 'waiting', seconds: 60 }, 0])
  run.start()
  calls[0].onProgress({ stage: 'Ranking', fraction: 0.5 })
  expect(run.state.status).toEqual({ is: 'running', progress: { stage: 'Ranking', fraction: 0.5 } })
  run.stop()
  await follow('a', { seconds: 60, viewKey: '2' })
  expect([run.state.status.is, calls.length, calls[0].signal.aborted]).toEqual(['stopped', 1, true])
})

test('a failure keeps the old results as stale, and Run tries again', async () => {
  const { run, calls, follow, reply, keys } = setUp()
  await follow('a')
  await reply(0, [section('summary', 'a')])
  await follow('b')
  calls[1].fail(new Error('The worker stopped.'))
  await settle()
  expect([run.state.status, keys()]).toEqual([{ is: 'failed', message: 'The worker stopped.' }, ['a']])
  run.start()
  await reply(2, [section('summary', 'b')])
  expect([run.state.status.is, keys()]).toEqual(['done', ['b']])
})

test('an unchanged section keeps its object, so it is not redrawn', async () => {
  const { run, follow, reply } = setUp()
  await follow('a')
  await reply(0, [section('summary', 'same'), section('models', 'one')])
  const [summary, models] = run.state.sections
  await follow('a', { viewKey: '1' })
  await reply(1, [section('summary', 'same'), section('models', 'two')])
  expect(run.state.sections[0]).toBe(summary)
  expect(run.state.sections[1]).not.toBe(models)
})

test('an on-demand section is computed once opened, survives other view changes, and stops when closed', async () => {
  const { run, calls, follow, reply } = setUp()
  const sections = [pending('folds', 'k')]
  await follow('a')
  await reply(-1, sections)
  expect(run.busy).toBe(false)
  for (const viewKey of ['1', '2']) {
    await follow('a', { viewKey, open: ['folds'] })
    await reply(-1, sections)
  }
  const jobs = calls.filter(({ what }) => what === 'section folds')
  expect([jobs.length, jobs[0].signal.aborted, run.busy]).toEqual([1, false, true])
  await follow('a', { viewKey: '3' })
  await reply(-1, sections)
  expect([jobs[0].signal.aborted, run.busy]).toEqual([true, false])
})

test('an open section of an earlier fit is marked pending until it is computed again', async () => {
  const { run, follow, reply } = setUp()
  await follow('a', { open: ['folds'] })
  await reply(-1, [pending('folds', 'a')])
  await reply(-1, section('folds', 'a'))
  await follow('b', { open: ['folds'] })
  await reply(-1, [pending('folds', 'b')])
  expect(run.state.sections).toMatchObject([{ pending: true, blocks: [{ text: 'a' }] }])
  await reply(-1, section('folds', 'b'))
  expect([run.state.sections, run.busy]).toEqual([[section('folds', 'b')], false])
})
