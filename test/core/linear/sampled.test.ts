import { describe, expect, test } from 'vitest'
import { linearEngine } from '../../../core/linear/engine'
import { enumerateModels } from '../../../core/linear/enumeration/enumerate'
import { largeSpacePrior } from '../../../core/linear/prior-mass/estimated'
import { MASS_FIELDS } from '../../../core/linear/space'
import { studies } from './studies'
import { fitTable, resultOf, simulate, tableOf } from './support'

const targetError = 0.006

function expectAgreement(table, fields) {
  const [exact, sampled] = ['exact', 'sampled'].map((search) => fitTable(table, { ...fields, search, targetError }))
  expect(sampled.fit.search).toMatchObject({ method: 'sampled', converged: true })
  exact.fit.inclusion.forEach(({ prior, posterior, overMatched }, term) => {
    const found = sampled.fit.inclusion[term]
    expect(Math.abs(found.posterior - posterior)).toBeLessThanOrEqual(4.5 * (found.error ?? 0) + 1e-4)
    expect(Math.abs(found.prior - prior)).toBeLessThan(sampled.fit.isPriorEstimated ? 0.01 : 1e-12)
    if (Math.abs(overMatched.log) < 3) expect(Math.abs(found.overMatched.log - overMatched.log)).toBeLessThan(0.2)
  })
  const [expected, actual] = [exact, sampled].map(linearEngine.result)
  expect(actual.models[0].logBayesFactor).toBeCloseTo(expected.models[0].logBayesFactor, 6)
  expect(actual.models[0].probability / expected.models[0].probability).toBeCloseTo(1, 1)
  expected.coefficients.forEach(({ mean, sd }, j) => {
    expect(Math.abs(actual.coefficients[j].mean - mean)).toBeLessThanOrEqual(0.08 * sd)
  })
}

describe('sampling agrees with enumeration', () => {
  test.each(Object.entries(studies))('with %s', (_, { data, fields }) => expectAgreement(tableOf(data), fields))

  test('when all models are equally probable', () => {
    const fields = { prior: { kind: 'fixed', g: 1e-9 }, modelPrior: { kind: 'uniform' } }
    const { fit } = fitTable(tableOf(simulate({ n: 30, p: 4 })), { ...fields, search: 'sampled' })
    fit.sizes.posterior.forEach((mass, size) => expect(mass).toBeCloseTo([1, 4, 6, 4, 1][size] / 16, 1))
  })

  test.each([2, 6])('on the ten best models, when all %i predictors are certain', (p) => {
    const table = tableOf(simulate({ n: 200, p, effects: [2, 3, 4, 5, 6, 7].slice(0, p), correlation: 0 }))
    const [exact, sampled] = ['exact', 'sampled'].map((search) => resultOf(table, { search }).models.slice(0, 10))
    expect(sampled.map(({ terms }) => terms)).toEqual(exact.map(({ terms }) => terms))
  })

  test('when twin predictors with a strong effect exclude each other', () => {
    const data = simulate({ n: 200, p: 5, effects: [5, 0, 3] })
    expectAgreement(tableOf({ ...data, x6: data.x1.map((value) => -value) }), { maxSize: 2 })
  })
})

test('among hundreds of terms, it agrees with a direct sum over all pairs', () => {
  const [n, p, g] = [24, 700, 24]
  const data = simulate({ n, p, effects: [1.2, 0, 0, 0, 0.9], correlation: 0.7 })
  const unit = (x) => {
    const mean = x.reduce((a, b) => a + b) / n
    const length = Math.hypot(...x.map((value) => value - mean))
    return x.map((value) => (value - mean) / length)
  }
  const columns = Object.values(data).map(unit)
  const correlation = (a, b) => columns[a].reduce((sum, value, i) => sum + value * columns[b][i], 0)
  const withY = columns.map((_, j) => correlation(j, p))
  const weigh = (k, r2) => (1 / 99) ** k * (1 + g) ** ((n - 1 - k) / 2) * (1 + g * (1 - r2)) ** (-(n - 1) / 2)
  const masses = withY.slice(0, p).map((r) => weigh(1, r * r))
  let total = masses.reduce((a, b) => a + b, 1)
  for (let a = 0; a < p; a++) {
    for (let b = 0; b < a; b++) {
      const r = correlation(a, b)
      const mass = weigh(2, (withY[a] ** 2 + withY[b] ** 2 - 2 * r * withY[a] * withY[b]) / (1 - r * r))
      masses[a] += mass
      masses[b] += mass
      total += mass
    }
  }
  const modelPrior = { kind: 'bernoulli', probability: 0.01 }
  const { terms, search } = resultOf(tableOf(data), {
    prior: { kind: 'fixed', g },
    modelPrior,
    maxSize: 2,
    targetError,
  })
  expect(search).toMatchObject({ method: 'sampled', converged: true })
  terms.forEach(({ inclusion, error }, j) =>
    expect(Math.abs(inclusion - masses[j] / total)).toBeLessThan(4.5 * error + 1e-3),
  )
})

test.each([undefined, 4])('the counted prior under heredity and a cap of %s equals the enumerated one', (maxSize) => {
  const fields = {
    interactions: [
      ['x1', 'x2', 'x3'],
      ['x3', 'x4'],
    ],
    polynomials: { x5: 3 },
    always: ['x4'],
    maxSize,
  }
  const { fit, sample, runtime } = fitTable(tableOf(simulate({ n: 60, p: 7 })), fields)
  const walked = enumerateModels({ ...fit, sample }, 1, runtime).prior()
  const counted = largeSpacePrior({ ...fit, sample }, 1, runtime)
  expect(counted.estimated).toBe(false)
  expect(counted.logTotal).toBeCloseTo(walked.logTotal, 10)
  for (const field of MASS_FIELDS) {
    walked.masses[field].forEach((mass, i) => expect(counted.masses[field][i], field).toBeCloseTo(mass, 10))
  }
})
