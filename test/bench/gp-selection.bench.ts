import { test } from 'vitest'
import { shrinkagePriors } from '../core/gp/selection/support'
import { rmse } from '../support/arithmetic'
import { measureRun, record, writeProblem } from './support'

/** From the CSV file to 500 predictions, on the command line. */
function run(kind: string, problem: 'savitsky' | 'friedman', n: number, p: number, seed = 1) {
  const { data, predict, active, signal } = writeProblem(problem, { n, p, seed, test: 500 })
  const { result, seconds } = measureRun({ analysis: 'gp', response: 'y', data, predict, selection: { kind } })
  const ranked = result.terms.toSorted((a, b) => b.relevance - a.relevance)
  const found =
    kind === 'spike-and-slab' ? ranked.filter(({ inclusion }) => inclusion > 0.5) : ranked.slice(0, active.length)
  return {
    seconds,
    wrong: found.length + active.length - 2 * found.filter(({ name }) => active.includes(name)).length,
    error: rmse(
      result.predictions.map(({ mean }) => mean),
      signal,
    ),
    effectiveSize: Math.min(...result.search.diagnostics.map(({ effectiveSize }) => effectiveSize)),
  }
}

function recordFriedman(kind: string, n: number, p: number, atMost: number) {
  const { seconds, wrong, error, effectiveSize } = run(kind, 'friedman', n, p)
  const name = `Friedman, ${kind}, n = ${n.toLocaleString('en-GB')}, p = ${p.toLocaleString('en-GB')}`
  record(name, seconds, 's', { atMost })
  record(`${name}: predictors missed or false`, wrong, '', { atMost: 0 })
  record(`${name}: error of the mean`, error, 'RMSE')
  record(`${name}: effective sample size`, effectiveSize, '')
}

test('selection by spike-and-slab on Savitsky, 10 seeds', () => {
  const runs = Array.from({ length: 10 }, (_, k) => run('spike-and-slab', 'savitsky', 100, 1000, k + 1))
  const name = 'Savitsky, spike-and-slab, n = 100, p = 1,000'
  record(`${name}: exactly the true predictors`, runs.filter(({ wrong }) => wrong === 0).length, 'of 10', {
    atLeast: 9,
  })
  record(`${name}: slowest seed`, Math.max(...runs.map(({ seconds }) => seconds)), 's', { atMost: 15 })
})

test.each([
  { n: 300, p: 100, atMost: 20 },
  { n: 2000, p: 1000, atMost: 90 },
])('selection by spike-and-slab on Friedman, $n rows', ({ n, p, atMost }) =>
  recordFriedman('spike-and-slab', n, p, atMost),
)

test.each(shrinkagePriors)('selection by %s on Friedman', (kind) => recordFriedman(kind, 200, 50, 45))
