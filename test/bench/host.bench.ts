import { statSync } from 'node:fs'
import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout as pause } from 'node:timers/promises'
import { test } from 'vitest'
import { parseAnalysis } from '../../core/analysis/schema'
import { examplePath, measureRun, median, openHost, record, scratchFolder, secondsOf, writeProblem } from './support'

const linear = { analysis: 'linear', response: 'y' }

/** Long enough for every thread to have collected its garbage. */
const IDLE_MS = 4000

async function timeProject(rows: number, columns: number) {
  const { host, session, dialogs, load, run } = openHost()
  const data = await load(writeProblem('friedman', { n: rows, p: columns - 1 }).data)
  const analysis = parseAnalysis({ ...linear, predictors: ['x1', 'x2', 'x3', 'x4', 'x5'] })
  await run(data, analysis)
  const document = { data, analyses: [{ id: 'a', analysis }] }
  const path = (dialogs.answer = join(scratchFolder(), 'study.marginalia'))
  const delay = monitorEventLoopDelay()
  delay.enable()
  const saving = await secondsOf(() => host.saveProject({ document }), 3)
  const opening = await secondsOf(async () => {
    await host.openProject({ file: session.files.choose(path) })
    await Promise.all([host.outline({ data }), host.run({ data, analysis })])
  }, 3)
  delay.disable()
  await session.end()
  return { saving, opening, pause: delay.max / 1e6, megabytes: statSync(path).size / 1e6 }
}

test('200 analyses in a row', async () => {
  const { host, session, load } = openHost()
  const data = await load(writeProblem('friedman', { n: 5000, p: 12 }).data)
  const held: number[] = []
  // The first hundred fill the caches and warm the threads.
  for (let round = 1; round <= 300; round++) {
    const analysis = parseAnalysis({ ...linear, prior: { kind: 'zellner-siow', scale: 1 + round / 1000 } })
    await host.keep({ document: { data, analyses: [{ id: 'a', analysis }] }, unsaved: true })
    await host.run({ data, analysis })
    if (round !== 100 && round !== 300) continue
    await pause(IDLE_MS)
    held.push(process.memoryUsage.rss() / 1e6)
  }
  await session.end()
  record('Memory after 200 more analyses of 5,000 × 12, to before them', held[1] / held[0], 'times', { atMost: 1.1 })
})

test('projects', async () => {
  const [sheet, small, large] = [await timeProject(50_000, 30), await timeProject(1e5, 20), await timeProject(1e6, 20)]
  for (const [size, { saving, opening }] of Object.entries({ '50,000 × 30': sheet, '1,000,000 × 20': large })) {
    record(`Saving a project of ${size}`, saving, 's', { atMost: 3 })
    record(`Opening a project of ${size}, to its results`, opening, 's', { atMost: 3 })
  }
  record('Size of the larger project', large.megabytes, 'MB')
  record('Longest pause of the host meanwhile', large.pause, 'ms', { atMost: 100 })
  record('Saving ten times the rows', large.saving / small.saving, 'times', { atMost: 12 })
  record('Opening ten times the rows', large.opening / small.opening, 'times', { atMost: 12 })
})

test.each([
  ['an enumeration of 2^34 models', { n: 500, p: 34 }, { search: 'exact' }],
  ['sampling among 2,000 terms', { n: 200, p: 2000 }, {}],
  ['a Gaussian process of 2,000 rows', { n: 2000, p: 10 }, { analysis: 'gp' }],
])('stopping %s', async (name, size, settings) => {
  const { session, load, run } = openHost()
  const data = await load(writeProblem('friedman', size).data)
  const controller = new AbortController()
  const running = run(data, { ...linear, ...settings }, { signal: controller.signal }).catch(() => {})
  await pause(1000)
  const seconds = await secondsOf(async () => {
    controller.abort()
    await running
    // Idle once a pause has cost under a fifth of one core.
    for (let busy = true; busy;) {
      const before = process.cpuUsage()
      await pause(10)
      busy = process.cpuUsage(before).user > 2000
    }
  })
  await session.end()
  record(`From Stop to idle cores, in ${name}`, 1000 * seconds, 'ms', { atMost: 200 })
})

test('the command line', () => {
  const timeRun = (...flags: string[]) =>
    median([1, 2, 3, 4, 5].map(() => measureRun({ ...linear, data: examplePath('uscrime.csv') }, ...flags).seconds))
  record('marginalia run on US crime, from start to exit', timeRun(), 's')
  record('The same with --pdf', timeRun('--pdf', join(scratchFolder(), 'report.pdf')), 's')
})
