import { test } from 'vitest'
import { parseAnalysis } from '../../core/analysis/schema'
import { examplePath, openHost, record, secondsOf, writeProblem } from './support'

/** Times what follows a finished fit, through the host as the window calls it. */
async function open(path: string, fields: object = {}) {
  const { host, session, load } = openHost()
  const data = await load(path)
  const analysisWith = (more = {}) => parseAnalysis({ analysis: 'linear', response: 'y', ...fields, ...more })
  await host.run({ data, analysis: analysisWith() })
  async function section(id: string, view = {}, newData?) {
    const { error } = await host.section({ data, analysis: analysisWith({ view }), newData, id })
    if (error) throw new Error(error)
  }
  return {
    section,
    load,
    end: () => session.end(),
    typing: (column: string) => secondsOf((round) => section('what-if', { whatIf: [[column, round / 10]] }), 7),
    compare: (...rivals: object[]) =>
      host.compare({
        data,
        analyses: [{}, ...rivals].map((more, i) => ({ id: `${i}`, analysis: analysisWith(more) })),
      }),
  }
}

test.each([
  ['US crime', 'uscrime.csv', 'Ed', {}],
  ['diabetes', 'diabetes.csv', 'bmi', {}],
  ['motorcycle as a process', 'motorcycle.csv', 'times', { analysis: 'gp', response: 'accel' }],
])('ordinary tables: %s', async (name, file, column, fields) => {
  const app = await open(examplePath(file), fields)
  record(`What if, for each typed value: ${name}`, 1000 * (await app.typing(column)), 'ms', { atMost: 100 })
  record(`10-fold cross-validation: ${name}`, await secondsOf(() => app.section('cross-validation')), 's')
  await app.end()
})

test('comparing', async () => {
  const app = await open(writeProblem('friedman', { n: 200, p: 10 }).data)
  record(
    'Comparing a linear regression with a process, 200 × 10',
    await secondsOf(() => app.compare({ analysis: 'gp' })),
    's',
  )
  await app.end()
})

test.each([
  ['friedman', { n: 1000, p: 15, test: 100_000 }],
  ['friedman', { n: 1_000_000, p: 20, test: 1000 }],
  ['sparse-linear', { n: 500, p: 20_000, test: 200 }],
] as const)('large tables: %s %j', async (problem, settings) => {
  const { data, predict } = writeProblem(problem, settings)
  const [n, p, rows] = [settings.n, settings.p, settings.test].map((count) => count.toLocaleString('en-GB'))
  const app = await open(data)
  const { table } = await app.load(predict)
  record(`What if, for each typed value: ${n} × ${p}`, 1000 * (await app.typing('x1')), 'ms')
  record(`Predicting ${rows} rows from ${n} × ${p}`, await secondsOf(() => app.section('predictions', {}, table)), 's')
  for (const id of ['fitted-values', 'descriptives']) {
    record(`The section ${id}: ${n} × ${p}`, await secondsOf(() => app.section(id)), 's')
  }
  await app.end()
})
