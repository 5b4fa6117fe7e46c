import { expect, test } from 'vitest'
import { splitIntoFolds } from '../../../core/analysis/folds'
import { takeSample } from '../../../core/analysis/take-sample'
import { holdOut } from '../../../core/analysis/validation/held-out'
import { holdOutMean } from '../../../core/analysis/validation/mean-only'
import { linearAnalysis } from '../../../core/linear/analysis'
import { linearEngine } from '../../../core/linear/engine'
import { mean, standardError } from '../../support/arithmetic'
import { simulate } from '../linear/support'
import { analyse, fileOf, recordsOf, rowsOf, runtime, textOf } from './support'

const n = 40
const data = simulate({ n, p: 4, effects: [1, 0, -1] })
const validate = (columns, fields = {}) =>
  analyse(fileOf(columns), { view: { folds: 4 }, ...fields }).section('cross-validation')
const rareAt = (row, rare, usual) => data.y.map((_, i) => (i === row ? rare : usual[i % usual.length]))

test('the folds are disjoint, cover the rows and differ in size by one at most', () => {
  const folds = splitIntoFolds(23, 5, 7)
  const tests = Array.from({ length: folds.count }, (_, index) => [...folds.at(index).test])
  expect(tests.flat().sort((a, b) => a - b)).toEqual([...Array(23).keys()])
  expect(tests.map(({ length }) => length).sort()).toEqual([4, 4, 5, 5, 5])
  expect([...folds.at(2).train].filter((row) => tests[2].includes(row))).toEqual([])
})

test('the scores are those of separate analyses of each fold', () => {
  const fields = { prior: { kind: 'empirical-global' } }
  const held = [0, 1, 2, 3].flatMap((index) => {
    const { train, test } = splitIntoFolds(n, 4, 1).at(index)
    const { predictions } = analyse(fileOf(rowsOf(data, train)), fields, fileOf(rowsOf(data, test))).result()
    return predictions.map((prediction, i) => ({ ...prediction, y: data.y[test[i]] }))
  })
  const squares = held.map(({ y, mean }) => (y - mean) ** 2)
  const normalScore = mean(held.map(({ sd }, i) => -Math.log(sd * Math.sqrt(2 * Math.PI)) - squares[i] / (2 * sd * sd)))
  expect(recordsOf(validate(data, fields), 'cross-validation')[0]).toMatchObject({
    RMSE: expect.closeTo(Math.sqrt(mean(squares)), 9),
    'RMSE SE': expect.closeTo(standardError(squares) / (2 * Math.sqrt(mean(squares))), 9),
    Coverage: expect.closeTo(mean(held.map(({ y, lower, upper }) => Number(y >= lower && y <= upper))), 9),
    'Log score': expect.closeTo(normalScore, 1),
  })
})

test('the mean alone scores as a linear analysis that may hold no term', () => {
  const sample = takeSample(fileOf({ ...data, w: rareAt(0, 9, [1, 2]) }), { response: 'y', weights: 'w' })
  const scheme = { folds: 5, seed: 3, level: 0.8 }
  const expected = holdOut(
    linearEngine,
    { sample, analysis: linearAnalysis.parse({ analysis: 'linear', maxSize: 0 }), scheme },
    runtime,
    '',
  )
  const { logDensity, covered } = holdOutMean(sample, scheme)
  expect([...logDensity]).toEqual([...expected.logDensity].map((value) => expect.closeTo(value, 8)))
  expect(covered).toEqual(expected.covered)
})

test.each(['linear', 'gp'])('%s copes with a fold that lacks a level or leaves a column constant', (analysis) => {
  const columns = { ...data, f: rareAt(7, 'a', ['b', 'c']), pair: rareAt(7, 'u', ['v']), spike: rareAt(12, 1, [0]) }
  const section = validate(columns, { analysis })
  expect(textOf(section)).toContain('1 row was not scored')
  expect(textOf(section)).not.toContain('failed')
  const [scores, baseline] = recordsOf(section, 'cross-validation')
  expect(scores['Log score']).toBeGreaterThan(baseline['Log score'])
})

test('a fold that cannot be fitted is named, and the others are scored', () => {
  const section = validate({ ...data, spike: rareAt(12, 1, [0]) }, { always: ['spike'] })
  expect(textOf(section)).toMatch(/1 fold could not be scored.*“spike” is constant/)
  expect(() => validate({ x: [1, 2, 4], y: [1, 3, 2] })).toThrow(/Fewer than 3 rows/)
})

test('a large table goes through its folds in turn, and a spread of its rows is scored', () => {
  const rows = 30_000
  const values = Float64Array.from({ length: rows }, (_, i) => i)
  const predictors = Array(140).fill({ name: 'x', values })
  const sample = {
    ...takeSample(fileOf(data), { response: 'y' }),
    response: { name: 'y', values },
    predictors,
    rows: Int32Array.from(values),
  }
  // It predicts the sum of the responses that it was fitted to, which tells its fold.
  const learner = {
    fit: ({ response }) => ({ sum: response.values.reduce((sum, y) => sum + y) }),
    predict({ fit }, { values: [x] }) {
      const spread = { sd: x, lower: x, upper: x }
      return { mean: x.map(() => fit.sum), ofMean: spread, ofObservation: spread, logDensity: x }
    },
  }
  const analysis = linearAnalysis.parse({ analysis: 'linear' })
  const { mean, logDensity } = holdOut(
    learner,
    { sample, analysis, scheme: { folds: 2, seed: 1, level: 0.9 } },
    runtime,
    '',
  )
  const { train, test } = splitIntoFolds(rows, 2, 1).at(1)
  expect(mean[test[0]]).toBe(train.reduce((sum, row) => sum + row))
  expect(logDensity.filter((value, row) => value === row)).toHaveLength(20_000)
})

test.each([1e160, 1e-170])('scores and descriptives follow a response in units of %d', (unit) => {
  const [x, y] = [
    [1, 2, 3, 4, 5, 6, 7, 8],
    [2, 1, 4, 3, 7, 5, 9, 7],
  ]
  const [plain, scaled] = [1, unit].map((factor) => {
    const { section } = analyse(
      fileOf({ x, f: x.map((value) => (value % 2 ? 'odd' : 'even')), y: y.map((value) => factor * value) }),
    )
    const [own, baseline] = recordsOf(section('cross-validation'), 'cross-validation')
    const [response, predictor] = recordsOf(section('descriptives'), 'descriptives')
    const [level] = recordsOf(section('descriptives'), 'descriptives-of-factors')
    const sizes = [own.RMSE, own['RMSE SE'], baseline.RMSE, response.SD, level.SD]
    return [...sizes.map((size) => size / factor), predictor.Correlation]
  })
  expect(scaled).toEqual(plain.map((value) => expect.closeTo(value, 6)))
})
