import { join } from 'node:path'
import { test } from 'vitest'
import { parseAnalysis } from '../../core/analysis/schema'
import * as dense from '../../core/numeric/dense'
import type { jobs } from '../../electron/host/jobs'
import { Pool } from '../../electron/host/threads/pool'
import { coverage } from '../core/gp/support'
import { loadTable } from '../core/linear/support'
import { rmse } from '../support/arithmetic'
import { WORKER } from '../support/host'
import { measureRun, median, openHost, peer, record, secondsOf, writeProblem } from './support'

const SCRIPT = join(import.meta.dirname, 'peers/gp.py')
const gp = { analysis: 'gp', response: 'y' }
const rows = (n: number) => `n = ${n.toLocaleString('en-GB')}`

test('Cholesky', () => {
  const n = 2000
  const seconds = Array.from({ length: 5 }, () =>
    dense.scoped(() => {
      const a = dense.zeros(n, n)
      a.data.fill(0.5)
      dense.addToDiagonal(a, 1)
      const start = performance.now()
      dense.cholesky(a)
      return (performance.now() - start) / 1000
    }),
  )
  record('Cholesky, n = 2,000, one core', n ** 3 / 3 / median(seconds) / 1e9, 'GFLOP/s', { atLeast: 18 })
})

// Like the peers, this is timed in a program that is already running, from tables in memory.
test('maximum likelihood beside GPyTorch and scikit-learn', async () => {
  const peers = ['gpytorch', 'sklearn'].flatMap((name) => {
    const run = peer('python', name)
    return run ? [{ name, run }] : []
  })
  const pool = new Pool<typeof jobs>(WORKER)
  const analysis = parseAnalysis({ ...gp, trend: 'none', hyperparameters: 'maximum-likelihood' })
  async function fitAndPredict(n: number, rounds: number) {
    const { data, predict } = writeProblem('friedman', { n, p: 10, test: 1000 })
    const [table, newData] = await Promise.all([data, predict].map(loadTable))
    let logLikelihood = NaN
    const seconds = await secondsOf(async () => {
      const { fit } = await pool.run('fit', { table, analysis }, {})
      const result = await pool.run('result', { table, newData, analysis, fit }, {})
      logLikelihood = (result as { logMarginalLikelihood: number }).logMarginalLikelihood
    }, rounds)
    return { data, predict, seconds, logLikelihood }
  }
  // The peers warm up on a small fit too.
  await fitAndPredict(50, 1)
  for (const n of [500, 1000, 2000]) {
    const { data, predict, seconds, logLikelihood } = await fitAndPredict(n, 3)
    record(`GP by maximum likelihood and 1,000 predictions, ${rows(n)}`, seconds, 's')
    if (peers.length === 0) continue
    const theirs = peers.map(({ name, run }) => ({ name, ...run(SCRIPT, name, data, predict) }))
    for (const other of theirs) record(`  ${other.name}`, other.seconds, 's')
    record('  Speed, to the faster peer’s', Math.min(...theirs.map((other) => other.seconds)) / seconds, 'times', {
      atLeast: 2,
    })
    const gain = logLikelihood - Math.max(...theirs.map((other) => other.logLikelihood))
    record('  Log-likelihood, above the better peer’s', gain, '', { atLeast: -0.01 })
  }
  await pool.close()
})

test.each([
  { n: 200, p: 10, atMost: 1 },
  { n: 1000, p: 10, atMost: 8 },
  { n: 100_000, p: 5, atMost: 30 },
])('default settings at $n rows', async ({ n, p, atMost }) => {
  const { data, predict, signal, y } = writeProblem('friedman', { n, p, test: 1000 })
  const { result, seconds, peakMB } = measureRun({ ...gp, data, predict })
  const [mean, lower, upper] = ['mean', 'lower', 'upper'].map((key) => result.predictions.map((row) => row[key]))
  record(`GP at default settings, ${rows(n)}, ${p} inputs, command line`, seconds, 's', { atMost })
  const { session, load, run } = openHost()
  const table = await load(data)
  record('  Every section, as the window asks for them', await secondsOf(() => run(table, gp)), 's', { atMost })
  await session.end()
  record('  Peak memory', peakMB, 'MB', { atMost: 1000 })
  record('  RMSE against the true function', rmse(mean, signal), '')
  record('  Coverage of 95% prediction intervals', 100 * coverage({ lower, upper }, y), '%')
})
