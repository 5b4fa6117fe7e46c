import { beforeAll, test } from 'vitest'
import { measureRun, record, writeProblem } from './support'

/** The squared error that Guhaniyogi and Dunson (2016) report for this problem. */
const PUBLISHED = 11.7

const average = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length

let problem: ReturnType<typeof writeProblem>
beforeAll(() => void (problem = writeProblem('swiss-roll', { n: 5000, p: 20_000, test: 500 })))

test.each([
  ['random', PUBLISHED],
  ['auto', PUBLISHED / 10],
])('the swiss roll of 5,000 × 20,000, compression %s', (kind, target) => {
  const { data, predict, signal, y } = problem
  const { result, seconds, peakMB } = measureRun({
    analysis: 'gp',
    response: 'y',
    data,
    predict,
    compression: { kind },
  })
  const predictions: { mean: number; lower: number; upper: number }[] = result.predictions
  const name = `Swiss roll 5,000 × 20,000, compression ${kind}`
  record(`${name}: CSV to predictions`, seconds, 's', { atMost: 45 })
  record(`${name}: peak memory`, peakMB, 'MB', { atMost: 2500 })
  record(`${name}: squared error`, average(predictions.map(({ mean }, i) => (mean - signal[i]) ** 2)), '', {
    atMost: target,
  })
  record(
    `${name}: 95% coverage`,
    100 * average(predictions.map(({ lower, upper }, i) => +(lower <= y[i] && y[i] <= upper))),
    '%',
    { atLeast: 90 },
  )
})
