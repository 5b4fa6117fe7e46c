import { describe, expect, test } from 'vitest'
import { buildSection, estimateSeconds, fitAnalysis, planSections } from '../../../../core/analysis/run'
import { convergenceWarning } from '../../../../core/gp/selection/sections/wording'
import { analysisFile, marginalia } from '../../../support/command-line'
import { examplePath } from '../../../support/folders'
import { analyse, analysisOf, fileOf, recordsOf, runtime, textOf } from '../../analysis/support'
import { simulate } from '../support'
import { everyPrior, select } from './support'

function tableOf(rows, inputs, f, noise) {
  const { values, observed } = simulate(rows, inputs, f, noise)
  return fileOf({ y: observed, ...Object.fromEntries(values.map((column, j) => [`x${j + 1}`, column])) })
}

const fieldsOf = (kind, runLength = 0.1, others = {}) => ({ analysis: 'gp', selection: { kind, runLength }, ...others })

describe('a line and an arch among idle inputs', () => {
  const table = tableOf(50, 8, (x) => 2 * x[0] - 8 * (x[1] - 0.5) ** 2, 0.15)

  test('spike-and-slab marks the arch as found by the process alone', () => {
    const { section, result } = analyse(table, fieldsOf('spike-and-slab', 0.5))
    expect(textOf(section('finding'))).toMatch(/Of 8 predictors, 2 matter for y: x[12] and x[12].*which agree/s)
    const inclusion = section('gp-inclusion')
    expect(textOf(inclusion)).toMatch(/finds x2, which the linear model misses/)
    const foundBy = Object.fromEntries(
      recordsOf(inclusion, 'gp-inclusion').map((row) => [row.Predictor, row['Found by']]),
    )
    expect(foundBy).toMatchObject({ x1: 'Both', x2: 'Process only', x3: '' })
    const { terms, models, search } = result()
    expect(terms[1]).toMatchObject({ name: 'x2', priorInclusion: 1 / 9, inclusion: 1 })
    expect(models[0].terms).toEqual(['x1', 'x2'])
    expect(search).toMatchObject({ method: 'sampled', converged: true })
    expect(recordsOf(section('chains'), 'chains').map((row) => row.Quantity)).toContain('θ of x2')
  })

  test('a shrinkage prior gives relevance with intervals, and no inclusion probabilities', () => {
    const { section, result } = analyse(table, fieldsOf('double-pareto', 0.3))
    expect(textOf(section('finding'))).toMatch(/2 clearly matter for y/)
    const [first] = recordsOf(section('relevance'), 'relevance')
    expect(first['Lower 95%']).toBeLessThan(first.Share)
    expect(first['Upper 95%']).toBeGreaterThan(first.Share)
    expect(result().terms[0]).not.toHaveProperty('inclusion')
  })

  test('a longer run is estimated to take longer', () => {
    const [short, long] = [1, 16].map((length) => estimateSeconds(table, analysisOf(fieldsOf('horseshoe', length)), 2))
    expect(long / short).toBeGreaterThan(4)
  })

  test.each([
    ['hyperparameters', 'maximum-likelihood'],
    ['lengthScales', 'shared'],
    ['approximation', 'vecchia'],
  ])('%s = %s is refused by name', (field, value) => {
    expect(() => analyse(table, fieldsOf('lasso', 1, { [field]: value }))).toThrow(`“${field}” is "${value}"`)
  })
})

const AWKWARD = {
  'pure noise': [tableOf(20, 5, () => 0, 1)],
  'three rows': [tableOf(3, 4, (x) => x[0], 0.1)],
  'one input': [tableOf(15, 1, (x) => Math.sin(6 * x[0]), 0.1)],
  'no noise': [tableOf(20, 3, (x) => x[0] * x[1], 0)],
  'a linear trend': [
    tableOf(25, 3, (x) => x[0] + Math.sin(6 * x[1]), 0.1),
    { trend: 'linear', kernel: { kind: 'exponential' } },
  ],
  'factors and a constant': [
    fileOf({
      y: [1, 1.2, 3, 3.1, 0.9, 2.8, 5, 1.1],
      a: [...'aabbabca'],
      b: [...'uvuvuvuu'],
      ['__proto__']: Array(8).fill(1),
    }),
    { trend: 'none' },
  ],
}

describe.each([everyPrior[0], everyPrior[1]])('%s', (kind) => {
  test.each(Object.keys(AWKWARD))('builds every section with %s', (name) => {
    const [table, others] = AWKWARD[name]
    const analysis = analysisOf(fieldsOf(kind, 0.1, others))
    const finished = { table, analysis, fit: fitAnalysis(table, analysis, runtime) }
    for (const { id } of planSections(finished, runtime).filter(({ onDemand }) => !onDemand)) {
      const section = buildSection(id, finished, runtime)
      expect(section.error, id).toBeUndefined()
      expect(JSON.stringify(section), id).not.toMatch(/NaN|undefined|∞/)
    }
  })

  test('gives the same digits on one thread and on three', () => {
    const file = analysisFile({
      ...fieldsOf(kind),
      data: examplePath('hald.csv'),
      predict: examplePath('hald.csv'),
      response: 'y',
    })
    const [one, three] = ['1', '3'].map((threads) => marginalia(['run', file, '--threads', threads]).stdout)
    expect(JSON.parse(one).predictions).toHaveLength(13)
    expect(three).toBe(one)
  })
})

test('chains that disagree are reported in plain words, with the remedy', () => {
  const { sample } = simulate(15, 3, (x) => x[0], 0.1)
  const fit = select(sample, 'spike-and-slab', 0.1)
  const inclusion = fit.inclusion!.with(2, { probability: 0.3, error: 0.2, range: [0.02, 0.9] })
  const analysis = analysisOf(fieldsOf('spike-and-slab')) as never
  expect(convergenceWarning({ sample, analysis, runtime, fit: { ...fit, inclusion, verdict: 'disagree' } })).toMatch(
    /The 4 chains disagree: .* x3 matters anywhere from 2% to 90%.*longer run/,
  )
})

test('too many predictors are refused before any work', () => {
  const table = fileOf(Object.fromEntries(Array.from({ length: 5002 }, (_, j) => [j ? `x${j}` : 'y', [1, 2, j + 3]])))
  expect(() => estimateSeconds(table, analysisOf(fieldsOf('horseshoe')), 2)).toThrow(
    /5,001 predictors .* limit is 5,000/,
  )
})
