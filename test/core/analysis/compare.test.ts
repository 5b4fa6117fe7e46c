import { expect, test } from 'vitest'
import { compareAnalyses, estimateComparison } from '../../../core/analysis/compare'
import { simulate } from '../linear/support'
import { analyse, analysisOf, fileOf, recordsOf, rowsOf, runtime, textOf } from './support'

const data: Record<string, number[]> = simulate({ n: 50, p: 3, effects: [1, 1], noise: 0.5 })
const candidatesOf = (analyses) =>
  analyses.map((fields) => ({ analysis: analysisOf({ view: { folds: 5 }, ...fields }) }))

function compare(columns, ...analyses) {
  const [finding, ranking, evidence] = compareAnalyses(fileOf(columns), candidatesOf(analyses), runtime)
  return { text: textOf(finding), ranking, evidence, scores: recordsOf(ranking, 'comparison') }
}

test('a Gaussian process wins on a curve, by prediction and by evidence', () => {
  const curved = { x: data.x1, y: data.x1.map((x, i) => Math.sin(2 * x) + 0.1 * data.x3[i]) }
  const { text, scores, evidence } = compare(curved, {}, { analysis: 'gp' })
  expect(scores[0].Analysis).toBe('Gaussian process')
  expect(text).toMatch(/“Gaussian process” predicts y best/)
  expect(text).toMatch(/Bayes factor favours “Gaussian process” over “Linear regression”/)
  expect(recordsOf(evidence, 'evidence-sensitivity').length).toBeGreaterThan(2)
})

test('analyses with different blanks are scored as they would be on the rows that both have', () => {
  const gaps = { ...data, x2: data.x2.map((x, i) => (i % 10 === 3 ? '' : x)) }
  const { text, scores, evidence } = compare(gaps, { predictors: ['x1'] }, { predictors: ['x1', 'x2'] })
  const shared = fileOf(
    rowsOf(
      data,
      [...data.y.keys()].filter((i) => i % 10 !== 3),
    ),
  )
  const alone = analyse(shared, { predictors: ['x1'], view: { folds: 5 } })
  const [{ RMSE, 'Log score': logScore }] = recordsOf(alone.section('cross-validation'), 'cross-validation')
  expect(scores[1]).toMatchObject({ Analysis: 'Linear regression (1 predictor)', RMSE, 'Log score': logScore })
  expect(text).toMatch(/same 45 rows.*leaves out 5 rows/)
  // With one predictor the average is over that model and the null, each with half the prior.
  const { logBayesFactor } = alone.result().models.find(({ terms }) => terms.length === 1)
  expect(recordsOf(evidence, 'evidence')[1]['Natural log']).toBeCloseTo(Math.log((1 + Math.exp(logBayesFactor)) / 2), 6)
})

test('standard errors are paired, so that identical analyses differ by exactly nothing', () => {
  const { text, scores, ranking } = compare(data, {}, {})
  expect(scores.map(({ Analysis }) => Analysis)).toEqual(['Linear regression A', 'Linear regression B', 'Mean only'])
  expect(scores[1]['Log score SE']).toBeGreaterThan(0.01)
  const [twin, meanOnly] = recordsOf(ranking, 'comparison-differences')
  expect(twin).toMatchObject({ 'Log score': 0, 'Log score SE': 0, 'RMSE SE': 0, Verdict: 'Not clearly worse' })
  expect(meanOnly).toMatchObject({ RMSE: expect.closeTo(scores[2].RMSE - scores[0].RMSE, 9), Verdict: 'Clearly worse' })
  expect(text).toContain('about equally well')
})

test('weights enter the Bayes factor, whatever their scale', () => {
  const sds = data.y.map((_, i) => (i % 2 ? 10 : 1))
  const columns = {
    x: data.x1,
    y: data.x3.map((x, i) => x * sds[i]),
    w: sds.map((sd) => sd ** -2),
    w2: sds.map((sd) => 7 * sd ** -2),
  }
  const analyses = [{ title: 'plain' }, { title: 'w', weights: 'w' }, { title: 'w2', weights: 'w2' }]
  const { evidence } = compare(columns, ...analyses.map((fields) => ({ ...fields, predictors: ['x'] })))
  const [first, second, plain] = recordsOf(evidence, 'evidence')
  expect(plain.Analysis).toBe('plain')
  expect(first['Natural log']).toBeCloseTo(second['Natural log'], 8)
  expect(first['Natural log'] - plain['Natural log']).toBeGreaterThan(20)
})

test('an analysis that cannot be fitted or weighed is named, and the others go on', () => {
  const analyses = [{}, { title: 'Forced', always: ['x1'] }, { title: 'Broken', predictors: ['absent'] }]
  const { text, evidence, scores } = compare(data, ...analyses)
  expect(text).toMatch(/“Broken” is left out. .*no column “absent”/)
  expect(textOf(evidence)).toContain('no Bayes factor against the mean for “Forced”')
  expect(scores).toHaveLength(3)
  expect(estimateComparison(fileOf(data), candidatesOf(analyses), 2)).toBeGreaterThan(0)
  expect(() => compare(data, {}, analyses[2])).toThrow(/needs two analyses.*Broken/)
  expect(() => compare(data, {}, { response: 'x1' })).toThrow(/of one response/)
})
