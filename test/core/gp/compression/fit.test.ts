import { describe, expect, test } from 'vitest'
import { Cancelled } from '../../../../core/errors'
import { compressionMethod } from '../../../../core/gp/compression/method'
import { compressions } from '../../../../core/gp/compression/options'
import { partOf } from '../../../../core/gp/compression/stages'
import { gpEngine } from '../../../../core/gp/engine'
import { nominalLevel } from '../../../../core/gp/model/coverage'
import { logLikelihood } from '../../../../core/gp/model/exact'
import { nullLogLikelihood } from '../../../../core/gp/model/regression'
import { DEFAULT_PRIOR, logPrior } from '../../../../core/gp/process/parameters'
import { logSumExp } from '../../../../core/numeric/log-space'
import { createRandom } from '../../../../core/numeric/random'
import { inlineRuntime } from '../../../../core/runtime'
import { dot, mean, rmse } from '../../../support/arithmetic'
import { simulate } from '../../../support/simulate'
import { coverage, plainProcess, sampleOf } from '../support'
import { analysisOf, fitted, latentProblem } from './support'

const KINDS = Object.keys(compressions).filter((kind) => kind !== 'none')

describe('random projections', () => {
  const { sample, test: fresh } = latentProblem({ n: 30, p: 12, test: 3 })
  const found = fitted(sample, { kind: 'random', scaling: 'standardised' })
  const { problem, draws } = compressionMethod.model(found)

  test('predict as the weighted average of plain processes on the projected rows', () => {
    const standardised = (j, value) => (value - found.fit.encoding.centres[j]) * found.fit.encoding.multipliers[j]
    const plain = draws.map((draw) => plainProcess(problem, draw))
    found.predict(fresh.values).mean.forEach((predicted, i) => {
      const z = found.fit.directions.map((direction) =>
        dot(
          direction,
          fresh.values.map((column, j) => standardised(j, column[i])),
        ),
      )
      const average = dot(
        draws.map(({ weight }) => weight),
        plain.map((process) => process.mean(z)),
      )
      expect(predicted).toBeCloseTo(problem.response.centre + problem.response.scale * average, 7)
    })
    expect(draws.length).toBeGreaterThan(1)
  })

  test('have Bayes factors near those from a grid over both hyperparameters', () => {
    const step = 0.4
    for (const { dimension, logBayesFactor } of [found.fit.dimensions![0], found.fit.dimensions!.at(-1)!]) {
      const inputs = Array.from({ length: dimension }, (_, k) => k)
      const heights = Array.from({ length: 60 * 40 }, (_, k) => {
        const x = Float64Array.of(-6 + step * (k % 60), -10 + step * Math.floor(k / 60))
        return (
          logLikelihood(problem, { inputs, theta: inputs.map(() => Math.exp(x[1])), g: Math.exp(x[0]) }) +
          logPrior(DEFAULT_PRIOR, x)
        )
      })
      expect(
        Math.abs(logSumExp(heights) + 2 * Math.log(step) - nullLogLikelihood(problem) - logBayesFactor),
      ).toBeLessThan(1.3)
    }
  })

  test('take the stacking weights on request', () => {
    const { fit } = fitted(sample, { kind: 'random', scaling: 'standardised', weights: 'stacking' })
    for (const { inputs, weight } of fit.draws) {
      expect(weight).toBeCloseTo(
        fit.dimensions!.find(({ dimension }) => dimension === inputs.length)!.stackingWeight,
        2,
      )
    }
  })
})

describe('the automatic choice', () => {
  test('finds the three dimensions of a swiss roll in its own units, and the predictor that matters', () => {
    const { train, test: fresh } = simulate('swiss-roll', { n: 150, p: 600, test: 200 })
    const { choice, predict, fit } = fitted(sampleOf(train.columns, train.y), { kind: 'auto' })
    expect(choice).toMatchObject({ method: 'principal-components', scaling: 'original', dimension: 3 })
    expect(rmse(predict(fresh.columns).mean, fresh.signal)).toBeLessThan(0.85)
    expect(fit.relevance.ofPredictors[1]).toBeGreaterThan(0.9)
  })

  test('standardises predictors in wild units, and then predicts as if they had none', () => {
    const { sample, train, test: fresh } = latentProblem({ n: 70, p: 40 })
    const rescaled = (columns) => columns.map((column, j) => column.map((value) => (value + 50) * 10 ** (8 * (j - 20))))
    const wild = fitted(sampleOf(rescaled(train.values), train.y), { kind: 'auto' })
    const plain = fitted(sample, { kind: 'auto', scaling: 'standardised' })
    expect(wild.choice.scaling).toBe('standardised')
    expect(rmse(wild.predict(rescaled(fresh.values)).mean, plain.predict(fresh.values).mean)).toBeLessThan(1e-4)
    expect(rmse(plain.predict(fresh.values).mean, fresh.signal)).toBeLessThan(0.2)
  })
})

describe.each(KINDS)('%s', (kind) => {
  test('has 95% intervals that cover about 95%, with far more noisy predictors than rows', () => {
    const covered = [1, 2, 3, 4].map((seed) => {
      const { sample, test: fresh } = latentProblem({ n: 50, p: 400, blur: 3, seed })
      return coverage(fitted(sample, { kind }).predict(fresh.values).ofObservation, fresh.y)
    })
    expect(mean(covered)).toBeGreaterThan(0.91)
    expect(mean(covered)).toBeLessThan(0.985)
  })

  test('uses factors, and is not changed by a constant column', () => {
    const random = createRandom(2)
    const columns = [0, 1, 2].map(() => Float64Array.from({ length: 60 }, () => random.integer(3)))
    const y = columns[0].map((code) => [0, 5, 1][code] + 0.1 * random.normal())
    const levels = { 0: ['a', 'b', 'c'], 1: ['a', 'b', 'c', 'never'] }
    const points = [
      [0, 1, 2],
      [0, 3, 1],
      [1, 1, 1],
    ].map((values) => Float64Array.from(values))
    const predicted = fitted(sampleOf(columns, y, levels), { kind }).predict(points).mean
    const padded = fitted(sampleOf([...columns, y.map(() => 7)], y, levels), { kind })
    expect(rmse(predicted, [0, 5, 1])).toBeLessThan(0.4)
    expect(rmse(padded.predict([...points, Float64Array.of(1, 2, 3)]).mean, predicted)).toBeLessThan(0.02)
    expect(padded.fit.relevance.ofPredictors[0]).toBeGreaterThan(0.9)
  })

  const { train } = latentProblem({ n: 24, p: 30, test: 0 })
  const twice = (values) => [...values, ...values]
  test.each([
    ['one predictor', sampleOf([train.values[0]], train.y), {}],
    [
      'the fewest rows',
      sampleOf(
        train.values.map((column) => column.slice(0, 8)),
        train.y.slice(0, 8),
      ),
      {},
    ],
    [
      'copies of one column',
      sampleOf(
        train.values.map(() => train.values[0]),
        train.y,
      ),
      {},
    ],
    ['copies of rows', sampleOf(train.values.map(twice), twice(train.y)), {}],
    ['a column that differs in one row', sampleOf([train.y.map((_, i) => +(i === 5))], train.y), {}],
    [
      'a response that differs in one row',
      sampleOf(
        train.values,
        train.y.map((_, i) => +(i === 5)),
      ),
      {},
    ],
    ['a noise-free response', sampleOf(train.values.slice(0, 3), train.values[0]), { trend: 'linear' }],
    ['a linear trend', sampleOf(train.values, train.y), { trend: 'linear' }],
    [
      'no trend and a rough kernel',
      sampleOf(train.values, train.y),
      { trend: 'none', kernel: { kind: 'exponential' } },
    ],
  ])('gives finite predictions and a report with %s', (_, sample, options) => {
    const found = fitted(sample, { kind }, options)
    const {
      mean: means,
      ofMean,
      ofObservation,
    } = found.predict(sample.predictors.map(({ values }) => values.map((value) => 1.01 * value)))
    means.forEach((value, i) => {
      const ends = [ofObservation.lower[i], ofMean.lower[i], value, ofMean.upper[i], ofObservation.upper[i]]
      expect(ends.every(Number.isFinite)).toBe(true)
      expect(ends).toEqual(ends.toSorted((a, b) => a - b))
    })
    const sections = compressionMethod.sections.filter((section) => section.applies?.(found) ?? true)
    const report = [
      compressionMethod.finding(found),
      compressionMethod.describe(found),
      compressionMethod.result(found),
      sections.map((section) => section.build(found)),
    ]
    expect(JSON.stringify(report, (_, value) => (typeof value === 'number' ? String(value) : value))).not.toMatch(
      /NaN|Infinity|undefined/,
    )
  })
})

test('a row of the sample is predicted from where the process knows it to be', () => {
  const { sample, train } = latentProblem({ n: 40, p: 500, blur: 5, test: 0 })
  const found = fitted(sample, { kind: 'principal-components', components: 3 })
  const located = compressionMethod.locate!(found, { count: 40, values: train.values })
  expect(found.fit.principal!.shrinkage[2]).toBeLessThan(0.8)
  expect(located.values).toEqual(found.fit.coordinates)
})

test('copies of rows change no prediction, and cannot make the intervals narrow', () => {
  const { sample, train, test: fresh } = latentProblem({ n: 30, p: 20, test: 5 })
  const twice = (values) => [...values, ...values]
  const doubled = fitted(sampleOf(train.values.map(twice), twice(train.y)), { kind: 'auto' })
  expect(doubled.predict(fresh.values)).toEqual(fitted(sample, { kind: 'auto' }).predict(fresh.values))
})

test('relevance is in proportion to the squared coefficients of a linear response', () => {
  const random = createRandom(5)
  const columns = [1, 10, 0.1, 1].map((sd) => Float64Array.from({ length: 120 }, () => sd * random.normal()))
  const y = columns[0].map((value, i) => 2 * value + 0.1 * columns[1][i] + 0.01 * random.normal())
  const squares = [2, 0.1, 0, 0].map(
    (slope, j) => slope ** 2 * (dot(columns[j], columns[j]) / 120 - mean(columns[j]) ** 2),
  )
  for (const trend of ['constant', 'linear']) {
    const { ofPredictors } = fitted(sampleOf(columns, y), { kind: 'random' }, { trend }).fit.relevance
    ofPredictors.forEach((share, j) => expect(share).toBeCloseTo(squares[j] / (squares[0] + squares[1]), 2))
  }
})

test('inducing points predict a long table well, and its intervals cover', () => {
  const { sample, test: fresh } = latentProblem({ n: 2100, p: 8, hidden: 2, blur: 0.01, test: 600 })
  const { fit, predict } = fitted(sample, { kind: 'principal-components', components: 2, scaling: 'original' })
  const predicted = predict(fresh.values)
  expect(fit.draws[0].lowRank).toBeDefined()
  expect(rmse(predicted.mean, fresh.signal)).toBeLessThan(0.025)
  expect(Math.abs(coverage(predicted.ofObservation, fresh.y) - 0.95)).toBeLessThan(0.025)
})

test('intervals follow the errors where those are not normal', () => {
  const evenly = Float64Array.from({ length: 4000 }, (_, i) => (Math.sqrt(3) * (i + 0.5)) / 4000)
  // 95% of uniform errors lie within 1.645 SDs, as 90% of normal ones do.
  expect(nominalLevel({ scaledErrors: evenly }, 0.95)).toBeCloseTo(0.9, 2)
  expect(nominalLevel({}, 0.95)).toBe(0.95)
})

test('the pieces of a map fill their part of the progress bar', () => {
  const fractions = new Set()
  const whole = inlineRuntime((_, fraction) => void fractions.add(fraction))
  partOf(partOf(whole, 'Fitting', 0.5, 1), '', 0, 0.5).map({ name: '', start: () => () => 0 }, undefined, 4, 'Pieces')
  expect([...fractions]).toEqual([0.5, 0.5625, 0.625, 0.6875])
})

test('progress only rises, and Stop ends the fit', () => {
  const { sample } = latentProblem({ n: 40, p: 50, test: 0 })
  const analysis = analysisOf({ kind: 'auto' })
  const STAGES = ['Compressing the predictors', 'Choosing the compression', 'Fitting the process']
  const fractions = []
  gpEngine.fit(
    sample,
    analysis,
    inlineRuntime(
      (stage, fraction) => void (STAGES.includes(stage) && fraction !== undefined && fractions.push(fraction)),
    ),
  )
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b))
  expect(fractions.at(-1)).toBeGreaterThan(0.8)
  const stopping = inlineRuntime((stage) => {
    if (stage === 'Choosing the compression') throw new Cancelled()
  })
  expect(() => gpEngine.fit(sample, analysis, stopping)).toThrow(Cancelled)
})

describe('refuses', () => {
  const shaped = (rows, predictors, levels?) => {
    const values = Float64Array.from({ length: rows }, (_, i) => i % 2)
    return {
      ...sampleOf([], values),
      predictors: Array.from({ length: predictors }, (_, j) => ({ name: `x${j}`, values, levels })),
    }
  }
  test.each([
    [shaped(10, 20_001), {}, /20,001 predictors.*limited to 20,000/],
    [shaped(5001, 20_000), {}, /5,001 rows.*limited to 5,000/],
    [shaped(50_001, 3), {}, /50,001 rows.*limited to 50,000/],
    [shaped(100, 2000, Array(40).fill('level')), {}, /80,000 columns.*“x0” with 40/],
    [shaped(7, 30), {}, /at least 8 complete rows/],
    [shaped(10, 0), {}, /at least one predictor/],
    [sampleOf([Array(9).fill(1)], [1, 2, 3, 4, 5, 6, 7, 8, 9]), {}, /No predictor varies: “x1”/],
    [shaped(10, 3), { selection: { kind: 'horseshoe' } }, /“horseshoe”.*“auto”.*cannot be used together/],
    [shaped(10, 3), { hyperparameters: 'maximum-likelihood' }, /“hyperparameters” is .* compression works only with/],
  ])('case %# with a message that names the cause', (sample, options, message) => {
    expect(() => fitted(sample, { kind: 'auto' }, options)).toThrow(message)
  })
})
