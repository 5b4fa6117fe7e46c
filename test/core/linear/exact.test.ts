import { describe, expect, test } from 'vitest'
import { splitIntoFolds } from '../../../core/analysis/folds'
import { linearEngine } from '../../../core/linear/engine'
import { betaBinomial, numericTerms, slowAverage } from './slow-average'
import { studies } from './studies'
import { fitTable, resultOf, simulate, tableOf } from './support'

const priors = [
  { kind: 'zellner-siow', scale: 0.354 },
  { kind: 'hyper-g', a: 3 },
  { kind: 'hyper-g/n', a: 4 },
  { kind: 'robust' },
  { kind: 'fixed', g: 12 },
  { kind: 'empirical-local' },
]

function expectMoments(actual, slow, label) {
  expect(Math.abs(actual.mean - slow.mean), `mean of ${label}`).toBeLessThanOrEqual(1e-7 * slow.sd)
  expect(Math.abs(actual.sd - slow.sd), `SD of ${label}`).toBeLessThanOrEqual(1e-7 * slow.sd)
}

/** Each end is within `slack` SDs of the true quantile. */
function expectInterval({ lower, upper }, slow, label, slack = 0.002) {
  for (const [end, probability] of [
    [lower, 0.025],
    [upper, 0.975],
  ]) {
    expect(slow.cdf(end - slack * slow.sd), `below an end of ${label}`).toBeLessThan(probability)
    expect(slow.cdf(end + slack * slow.sd), `above an end of ${label}`).toBeGreaterThan(probability)
  }
}

function expectInclusion(fit, slow, terms) {
  for (const { name, parents = [] } of slow.free) {
    const found = fit.inclusion[fit.space.design.terms.findIndex((term) => term.name === name)]
    const has = (names) => names.includes(name)
    const children = terms.filter((term) => term.parents?.includes(name)).map((term) => term.name)
    const isMatched = (names) => parents.every((p) => names.includes(p)) && !children.some((c) => names.includes(c))
    const logOdds = (field, among) =>
      Math.log(slow.massOf(field, (m) => among(m) && has(m)) / slow.massOf(field, (m) => among(m) && !has(m)))
    expect(found.prior, name).toBeCloseTo(slow.massOf('prior', has), 10)
    expect(found.posterior, name).toBeCloseTo(slow.massOf('posterior', has), 8)
    for (const [bayesFactor, among] of [
      [found.overAll, () => true],
      [found.overMatched, isMatched],
    ]) {
      const log = logOdds('posterior', among) - logOdds('prior', among)
      if (Number.isNaN(log)) expect(bayesFactor.log, name).toBeNaN()
      else if (bayesFactor.isBound) expect(Math.abs(log), name).toBeGreaterThan(Math.abs(bayesFactor.log))
      else expect(bayesFactor.log, name).toBeCloseTo(log, 6)
    }
  }
}

describe.each(Object.entries(studies))('with %s, enumeration agrees with the slow way', (_, study) => {
  const { data, fields, terms } = study
  test.each(priors)('under the prior $kind', (prior) => {
    const slow = slowAverage({ ...study, y: data.y, prior })
    const fitted = fitTable(tableOf(data), { ...fields, prior })
    const { models, coefficients, search } = linearEngine.result(fitted)
    expect(search).toMatchObject({ method: 'exact', models: slow.models.length })
    expectInclusion(fitted.fit, slow, terms)
    models.slice(0, 10).forEach(({ terms: names, probability, logBayesFactor }, rank) => {
      const same = slow.models.find((model) => String(model.names.toSorted()) === String(names.toSorted()))
      expect(probability).toBeCloseTo(slow.models[rank].posterior, 8)
      expect(logBayesFactor).toBeCloseTo(same.logBayesFactor, 6)
    })
    fitted.fit.sizes.posterior.forEach((mass, size) => {
      const sized = slow.models.filter((model) => model.size === size)
      expect(mass).toBeCloseTo(
        sized.reduce((sum, model) => sum + model.posterior, 0),
        8,
      )
    })
    if (fields.interactions) return
    for (const [j, { name, columns }] of terms.entries()) {
      expectMoments(
        coefficients[j + 1],
        slow.estimate(0, (column) => +(column === columns[0])),
        name,
      )
    }
  })

  test('in its intervals and predictions', () => {
    const prior = priors[0]
    const slow = slowAverage({ ...study, y: data.y, prior })
    const fitted = fitTable(tableOf(data), { ...fields, prior })
    const first = slow.estimate(0, (column) => +(column === data.x1))
    const [, coefficient] = linearEngine.result(fitted).coefficients
    expectMoments(coefficient, first, 'x1')
    expectInterval(coefficient, first, 'x1')

    const values = fitted.sample.predictors.map((predictor) => predictor.values.slice(3, 4))
    const { mean, ofMean, ofObservation } = linearEngine.predict(fitted, { count: 1, values }, 0.95)
    for (const [noise, { sd, lower, upper }] of [ofMean, ofObservation].entries()) {
      const expected = slow.estimate(1, (column) => column[3], noise)
      expectMoments({ mean: mean[0], sd: sd[0] }, expected, 'a prediction')
      expectInterval({ lower: lower[0], upper: upper[0] }, expected, 'a prediction')
    }
  })
})

test('a space too large for one mixture has exact moments, and intervals within their stated error', () => {
  const data = simulate({ n: 24, p: 13, effects: [2, 0, 1.5, 0, 0.4], seed: 2 })
  const prior = { kind: 'fixed', g: 3 }
  const slow = slowAverage({ y: data.y, terms: numericTerms(data), prior, weight: () => 1 })
  const { coefficients, terms, search } = resultOf(tableOf(data), { prior, modelPrior: { kind: 'uniform' } })
  expect(search.tailError).toBeGreaterThan(0)
  for (const j of [1, 6, 13]) {
    const expected = slow.estimate(0, (column) => +(column === data[`x${j}`]))
    expect(terms[j - 1].inclusion).toBeCloseTo(
      slow.massOf('posterior', (names) => names.includes(`x${j}`)),
      9,
    )
    expectMoments(coefficients[j], expected, `x${j}`)
    expectInterval(coefficients[j], expected, `x${j}`, 0.005)
  }
})

test('intervals of collinear columns, whose tails lie in light models, are right under any seed', () => {
  const data = simulate({ n: 24, p: 13, effects: [0, 0, 0, 0, 1, 0, 0, 1], correlation: 1.2, seed: 2 })
  const prior = { kind: 'fixed', g: 1000 }
  const slow = slowAverage({ y: data.y, terms: numericTerms(data), prior, weight: betaBinomial(1) })
  const expected = slow.estimate(0, (column) => +(column === data.x9))
  for (const seed of [1, 2]) expectInterval(resultOf(tableOf(data), { prior, seed }).coefficients[9], expected, 'x9')
})

test.each([
  ['weak evidence', { n: 30, p: 2, effects: [0.2] }, { kind: 'hyper-g', a: 20 }],
  ['a narrow prior', { n: 30, p: 2, effects: [0.2] }, { kind: 'zellner-siow', scale: 0.02 }],
  ['few rows', { n: 8, p: 3, effects: [3, 2] }, { kind: 'hyper-g', a: 3 }],
])('intervals follow a wide posterior of g, as with %s', (_, size, prior) => {
  const data = simulate(size)
  const slow = slowAverage({ y: data.y, terms: numericTerms(data), prior, weight: betaBinomial(1) })
  for (const found of resultOf(tableOf(data), { prior }).coefficients.slice(1)) {
    expectInterval(
      found,
      slow.estimate(0, (column) => +(column === data[found.name])),
      found.name,
      0.005,
    )
  }
})

test('global empirical Bayes finds the g with the most evidence', () => {
  const data = simulate({ n: 30, p: 6, effects: [0.8, 0, 0.5] })
  const { g } = resultOf(tableOf(data), { prior: { kind: 'empirical-global' } })
  const evidenceAt = (value) =>
    slowAverage({ y: data.y, terms: numericTerms(data), prior: { kind: 'fixed', g: value }, weight: betaBinomial(1) })
      .logEvidence
  expect(evidenceAt(g)).toBeGreaterThan(Math.max(evidenceAt(g * 1.0001), evidenceAt(g / 1.0001)))
})

test('the cross-validated g predicts held-out rows better than its neighbours', () => {
  const data = simulate({ n: 40, p: 4, effects: [0.6, 0, 0.4] })
  const { g } = resultOf(tableOf(data), { prior: { kind: 'cross-validated' } })
  const folds = splitIntoFolds(40, 10, 1)
  function logScore(value) {
    let score = 0
    for (let fold = 0; fold < 10; fold++) {
      const { train, test: heldOut } = folds.at(fold)
      const part = Object.fromEntries(Object.entries(data).map(([name, x]) => [name, Array.from(train, (i) => x[i])]))
      const terms = numericTerms(part)
      const slow = slowAverage({ y: part.y, terms, prior: { kind: 'fixed', g: value }, weight: betaBinomial(1) })
      for (const i of heldOut) {
        const { cdf } = slow.estimate(1, (column) => data[terms.find((term) => term.columns[0] === column).name][i], 1)
        score += Math.log(cdf(data.y[i] + 1e-3) - cdf(data.y[i] - 1e-3))
      }
    }
    return score
  }
  expect(logScore(g)).toBeGreaterThan(Math.max(logScore(g * 1.05), logScore(g / 1.05)))
})

test('other units and another order of the columns move no probability', () => {
  const data = simulate({ n: 60, p: 16, effects: [1, 0, 0.4, 0, 0.3], correlation: 0.9 })
  const units = Object.entries(data).map(([name, x], j) => [
    name,
    x.map((value) => (value + 100 * j) * 10 ** (3 * j - 24)),
  ])
  const [before, after] = [data, Object.fromEntries(units.reverse())].map((columns) => resultOf(tableOf(columns)))
  for (const { name, inclusion } of before.terms) {
    expect(after.terms.find((term) => term.name === name).inclusion).toBeCloseTo(inclusion, 9)
  }
  before.models.forEach(({ probability }, rank) => expect(after.models[rank].probability).toBeCloseTo(probability, 9))
})

test.each(['exact', 'sampled'])('an exact fit is refused by name in the %s search', (search) => {
  const data = simulate({ n: 30, p: 6, effects: [0, 2, 0, -1], noise: 0 })
  expect(() => resultOf(tableOf(data), { search })).toThrow(/exact function of “x2” and “x4”/)
})

describe('a term that is always included', () => {
  const table = tableOf(simulate({ n: 30, p: 3 }))

  test('may be an interaction, named in either order', () => {
    const { terms } = resultOf(table, { interactions: [['x1', 'x2']], always: ['x2:x1'] })
    expect(terms.map(({ priorInclusion }) => priorInclusion)).toEqual([1, 1, 0.5, 1])
  })

  test.each([
    [{ always: ['x1:x2'] }, /“x1:x2”, which is not among the interactions/],
    [{ always: ['x1'], priorMean: { x1: 2 } }, /“x1” is always included under a flat prior/],
  ])('is refused with its cause in %j', (fields, message) => expect(() => resultOf(table, fields)).toThrow(message))
})
