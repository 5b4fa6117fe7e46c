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
const [PATIENCE_SECONDS, MAX_PEER_SECONDS] = [8, 600]
const gp = { analysis: 'gp', response: 'y' }
const rows = (n: number) => `n = ${n.toLocaleString('en-GB')}`

test('GP Cholesky', () => {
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

/** Like the peers, it is timed in a program that is already running and has done a small fit, from tables in memory. */
async function ownMaximumLikelihood(data: string, predict: string) {
  const pool = new Pool<typeof jobs>(WORKER)
  const analysis = parseAnalysis({ ...gp, trend: 'none', hyperparameters: 'maximum-likelihood' })
  const [small, table, newData] = await Promise.all(
    [writeProblem('friedman', { n: 50, p: 10 }).data, data, predict].map(loadTable),
  )
  let logLikelihood = NaN
  async function fitAndPredict(table: typeof small) {
    const { fit } = await pool.run('fit', { table, analysis }, {})
    const result = await pool.run('result', { table, newData, analysis, fit }, {})
    logLikelihood = (result as { logMarginalLikelihood: number }).logMarginalLikelihood
  }
  await fitAndPredict(small)
  const seconds = await secondsOf(() => fitAndPredict(table), 3)
  await pool.close()
  return { seconds, logLikelihood }
}

test.each([500, 1000, 2000])('GP by maximum likelihood at %i rows, beside GPyTorch and scikit-learn', async (n) => {
  const { data, predict } = writeProblem('friedman', { n, p: 10, test: 1000 })
  const own = await ownMaximumLikelihood(data, predict)
  record(`GP by maximum likelihood and 1,000 predictions, ${rows(n)}`, own.seconds, 's')
  let [fastest, highest] = [Infinity, -Infinity]
  for (const name of ['gpytorch', 'sklearn']) {
    // A peer is stopped once it is well behind another.
    const theirs = peer('python', name)?.(
      SCRIPT,
      name,
      data,
      predict,
      Math.min(fastest + PATIENCE_SECONDS, MAX_PEER_SECONDS),
    )
    if (!theirs) continue
    record(`  ${name}${theirs.logLikelihood === undefined ? ', stopped unfinished after' : ''}`, theirs.seconds, 's')
    fastest = Math.min(fastest, theirs.seconds)
    highest = Math.max(highest, theirs.logLikelihood ?? -Infinity)
  }
  if (fastest === Infinity) return
  record('  Speed, to the faster peer’s', fastest / own.seconds, 'times', { atLeast: 2 })
  record('  Log-likelihood, above the better peer’s', own.logLikelihood - highest, '', { atLeast: -0.01 })
})

test.each([
  { n: 200, p: 10, atMost: 1 },
  { n: 1000, p: 10, atMost: 8 },
  { n: 100_000, p: 5, atMost: 30 },
])('GP at default settings, $n rows', async ({ n, p, atMost }) => {
  const { data, predict, signal, y } = writeProblem('friedman', { n, p, test: 1000 })
  const { result, seconds, peakMB } = measureRun({ ...gp, data, predict })
  const [mean, lower, upper] = ['mean', 'lower', 'upper'].map((key) => result.predictions.map((row) => row[key]))
  record(`GP at default settings, ${rows(n)}, ${p} predictors, command line`, seconds, 's', { atMost })
  const { host, session, load, run } = openHost()
  const table = await load(data)
  record('  Every section, as the window asks for them', await secondsOf(() => run(table, gp)), 's', { atMost })
  const whatIf = (round: number) =>
    host.section({
      data: table,
      id: 'what-if',
      analysis: parseAnalysis({ ...gp, view: { whatIf: [['x1', round / 10]] } }),
    })
  record('  What if, for each typed value', 1000 * (await secondsOf(whatIf, 5)), 'ms', { atMost: 100 })
  await session.end()
  record('  Peak memory', peakMB, 'MB', { atMost: 1000 })
  record('  RMSE against the true function', rmse(mean, signal), '')
  record('  Coverage of 95% prediction intervals', 100 * coverage({ lower, upper }, y), '%')
})
