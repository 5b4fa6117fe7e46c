import { describe, expect, test } from 'vitest'
import { cite } from '../../../../core/analysis/citation'
import { gPriors } from '../../../../core/linear/priors/g-priors'
import { modelPriors } from '../../../../core/linear/priors/model-priors'
import { mean, sd, sum } from '../../../support/arithmetic'
import { formatColumns } from '../../../../core/report/cells'
import { betaBinomial, centred, indicators, numericTerms, slowAverage, times } from '../slow-average'
import { fitTable, simulate, tableOf } from '../support'
import { integral, read, sectionsOf } from './read'

const prior = { kind: 'zellner-siow' }
const data = simulate({ n: 30, p: 4, effects: [0.9, -0.45], seed: 3 })
const terms = numericTerms(data)
const context = fitTable(tableOf(data))
const slow = slowAverage({ y: data.y, terms, prior, weight: betaBinomial(1) })
const odds = (probability) => probability / (1 - probability)
const slope = (average, column) => average.estimate(0, (other) => +(other === column))
const onlyModel = (names) =>
  slowAverage({
    ...{ y: data.y, prior, weight: () => 1 },
    terms: terms.filter(({ name }) => names.includes(name)).map((term) => ({ ...term, role: 'forced' })),
  })

/** `cdf` may jump at zero. */
function expectSummary(row, { mean, sd, cdf }, level = 0.95) {
  expect(row.Mean).toBeCloseTo(mean, 5)
  expect(row.SD / sd).toBeCloseTo(1, 4)
  for (const [end, share] of [
    ['lower', (1 - level) / 2],
    ['upper', (1 + level) / 2],
  ]) {
    const value = row[`${100 * level}% ${end}`]
    expect(cdf(value - 0.005 * sd)).toBeLessThan(share)
    expect(cdf(value + 0.005 * sd)).toBeGreaterThan(share)
  }
  if ('P(> 0)' in row) expect(row['P(> 0)']).toBeCloseTo(1 - cdf(0), 3)
}

describe('The ranking', () => {
  test('shows long names as changes to the first model, and keeps them whole for spreadsheets', () => {
    const { y, ...predictors } = simulate({ n: 200, p: 6, effects: [1, 1, 1, 1], correlation: 0 })
    const named = Object.entries(predictors).map(([name, values]) => [`The answer to ${name}`, values])
    const section = read(fitTable(tableOf({ ...Object.fromEntries(named), y })), 'models')
    const [shown] = formatColumns([section.tableBlock('models').columns[1]], [0, 1, 2, 3, 4, 5])
    const [first, ...others] = section.rows().map(({ Model }) => Model.split(' + '))
    expect(shown[0]).toBe(first.join(' + '))
    shown.slice(1).forEach((name, k) => {
      const terms = new Set(name.startsWith('Model') ? first : name.split(' + '))
      for (const [, sign, term] of name.matchAll(/([+−])\u00a0(The answer to x\d)/g))
        terms[sign === '+' ? 'add' : 'delete'](term)
      expect(terms).toEqual(new Set(others[k]))
    })
    expect(shown[1]).toMatch(/^Model\s1 /)
  })

  test('gives each model the probabilities and Bayes factors of the slow version', () => {
    const rows = read(context, 'models').rows()
    expect(rows).toHaveLength(16)
    slow.models.forEach((model, rank) => {
      expect(rows[rank].Model).toBe(model.names.join(' + ') || 'Null model (intercept only)')
      expect(rows[rank]['P(M)']).toBeCloseTo(model.prior, 9)
      expect(rows[rank]['P(M|data)']).toBeCloseTo(model.posterior, 7)
      expect(rows[rank]['BF M']).toBeCloseTo(Math.log(odds(model.posterior) / odds(model.prior)), 6)
      expect(rows[rank]['BF₁₀']).toBeCloseTo(model.logBayesFactor - slow.models[0].logBayesFactor, 6)
      expect(rows[rank]['R²']).toBeCloseTo(1 - model.rss / model.sst, 9)
    })
  })

  test('turns the Bayes factor round, or shows its log, against the null model', () => {
    const { logBayesFactor } = slow.models[2]
    const inverse = read(context, 'models', { against: 'null', bayesFactor: 'bf01' })
    expect(inverse.rows()[2]['BF₀₁']).toBeCloseTo(-logBayesFactor, 6)
    const logs = read(context, 'models', { against: 'null', bayesFactor: 'log' })
    expect(logs.tableBlock('models').columns.find(({ label }) => label === 'log BF₁₀').format).toBe('number')
    expect(logs.rows()[2]['log BF₁₀']).toBeCloseTo(logBayesFactor, 6)
  })

  test('keeps the odds of a model whose probability rounds to 1', () => {
    const sure = fitTable(tableOf(simulate({ n: 400, p: 1, effects: [5] })))
    const [best] = read(sure, 'models', { against: 'null' }).rows()
    expect(best['BF₁₀']).toBeGreaterThan(100)
    expect(best['BF M']).toBeCloseTo(best['BF₁₀'], 6)
  })

  test('compares two picked models, and gives the coefficients of each', () => {
    const section = read(context, 'models', { models: [3, 0] })
    const factor = Math.exp(slow.models[0].logBayesFactor - slow.models[3].logBayesFactor)
    expect(section.text()).toContain(`model 1 against model 4 is ${factor.toPrecision(3)}`)
    const { names } = slow.models[3]
    const rows = section.rows('coefficients-model-4')
    expect(rows.map((row) => row.Coefficient)).toEqual(['(Intercept)', ...names])
    expectSummary(rows[1], slope(onlyModel(names), data[names[0]]))
  })
})

describe('The coefficients', () => {
  test('average over models as the slow version does', () => {
    const [intercept, ...rows] = read(context, 'coefficients', { level: 0.9 }).rows()
    expectSummary(
      intercept,
      slow.estimate(1, () => 0),
      0.9,
    )
    terms.forEach(({ name, columns }, j) => {
      const [before, after] = ['prior', 'posterior'].map((field) => slow.massOf(field, (names) => names.includes(name)))
      expect(rows[j]['P(incl)']).toBeCloseTo(before, 9)
      expect(rows[j]['P(incl|data)']).toBeCloseTo(after, 7)
      expect(rows[j]['BF incl']).toBeCloseTo(Math.log(odds(after) / odds(before)), 5)
      expectSummary(rows[j], slope(slow, columns[0]), 0.9)
    })
  })

  test('can be given inclusion', () => {
    const inclusion = slow.massOf('posterior', (names) => names.includes('x3'))
    const { mean, sd, cdf } = slope(slow, data.x3)
    expectSummary(read(context, 'coefficients', { givenInclusion: true }).rows()[3], {
      mean: mean / inclusion,
      sd: Math.sqrt((sd ** 2 + mean ** 2) / inclusion - (mean / inclusion) ** 2),
      cdf: (x) => (cdf(x) - (x >= 0 ? 1 - inclusion : 0)) / inclusion,
    })
  })

  test.each([
    ['best', slow.models[0].names],
    [
      'median',
      terms.map(({ name }) => name).filter((name) => slow.massOf('posterior', (held) => held.includes(name)) >= 0.5),
    ],
    ['full', ['x1', 'x2', 'x3', 'x4']],
  ])('can be those of the %s model', (coefficientsOf, names) => {
    const [, ...rows] = read(context, 'coefficients', { coefficientsOf }).rows()
    expect(rows.map((row) => row.Coefficient)).toEqual(names)
    names.forEach((name, j) => expectSummary(rows[j], slope(onlyModel(names), data[name])))
  })

  test('when standardised, are those of standardised data, products and powers too', () => {
    const fields = { interactions: [['x1', 'x2']], polynomials: { x1: 2 } }
    const scaled = Object.fromEntries(Object.entries(data).map(([name, x]) => [name, x.map((value) => value / sd(x))]))
    const [, ...expected] = read(fitTable(tableOf(scaled), fields), 'coefficients').rows()
    const rows = read(fitTable(tableOf(data), fields), 'coefficients', { standardised: true }).rows()
    expect(rows).toHaveLength(6)
    rows.forEach((row, j) =>
      ['Mean', 'SD', '95% upper'].forEach((key) => expect(row[key]).toBeCloseTo(expected[j][key], 3)),
    )
  })

  test('fall back on the average, and keep their controls, when the full model has too many columns', () => {
    const section = read(fitTable(tableOf(simulate({ n: 6, p: 7 }))), 'coefficients', { coefficientsOf: 'full' })
    expect(section.text('warning')).toContain('The full model has 7 coefficients, and one model may have 4')
    expect(section.blocks[0].type).toBe('controls')
    expect(section.rows()).toHaveLength(8)
  })
})

describe('The figures', () => {
  test('draw a spike of the exclusion probability, and a curve in the shape of the posterior', () => {
    const section = read(context, 'posteriors')
    const inclusion = slow.massOf('posterior', (names) => names.includes('x2'))
    expect(section.layer('posterior-1', 'spike').probability).toBeCloseTo(1 - inclusion, 7)
    const { x, y } = section.layer('posterior-1', 'line')
    expect(Math.max(...y)).toBeCloseTo(inclusion, 7)
    expect(integral(x, times(x, y)) / integral(x, y)).toBeCloseTo(slope(slow, data.x2).mean / inclusion, 2)
  })

  test('leave out the bare spikes among many coefficients, but not given inclusion', () => {
    const many = fitTable(tableOf(simulate({ n: 30, p: 20, effects: [5] })), { maxSize: 1 })
    expect(read(many, 'posteriors').figures.map(({ title }) => title)).toEqual(['x1'])
    expect(read(many, 'posteriors', { givenInclusion: true }).figures).toHaveLength(18)
    expect(read(many, 'posteriors', { givenInclusion: true, posteriorPage: 1 }).figures).toHaveLength(2)
  })

  test('map the terms of each top model, with their signs', () => {
    const section = read(context, 'model-map')
    const { categories } = section.figures[0].y
    const { values } = section.layer('model-map', 'heatmap')
    slow.models.forEach(({ names }, rank) => {
      expect(categories.filter((_, row) => values[row][rank] !== null).sort()).toEqual(names)
    })
    const { names } = slow.models[0]
    for (const name of names) {
      expect(values[categories.indexOf(name)][0]).toBeCloseTo(1 - 2 * slope(onlyModel(names), data[name]).cdf(0), 3)
    }
  })

  test('give the prior and posterior of each size', () => {
    const section = read(context, 'model-map')
    for (const field of ['Prior', 'Posterior']) {
      const { values } = section.layer('model-size', field)
      expect(values).toHaveLength(5)
      values.forEach((mass, size) =>
        expect(mass).toBeCloseTo(
          slow.massOf(field.toLowerCase(), (names) => names.length === size),
          7,
        ),
      )
    }
  })

  test.each(['zellner-siow', 'hyper-g', 'robust'])('give the posterior density of g/(1+g) under %s', (kind) => {
    const { models } = slowAverage({ y: data.y, terms, prior: { kind }, weight: betaBinomial(1) })
    const shrunk = models.filter(({ size }) => size > 0)
    const expected =
      sum(shrunk.map(({ posterior, nodes }) => posterior * sum(nodes.map(({ g, share }) => (share * g) / (1 + g))))) /
      sum(shrunk.map(({ posterior }) => posterior))
    const section = read(fitTable(tableOf(data), { prior: { kind } }), 'shrinkage')
    const { x, y } = section.layer('shrinkage', 'Posterior')
    expect(integral(x, y)).toBeCloseTo(1, 1)
    expect(integral(x, times(x, y)) / integral(x, y)).toBeCloseTo(expected, 2)
    expect(section.figures[0].caption).toContain(`${+(100 * expected).toFixed(1)}%`)
  })

  test('plot each row’s residual from the model average, and its normal quantile', () => {
    const section = read(context, 'residuals')
    const { x, y, names } = section.layer('residuals-against-fit', 'points')
    const fitted = slow.estimate(1, (column) => column[4]).mean
    expect([x[4], y[4], names[4]]).toEqual([expect.closeTo(fitted, 6), expect.closeTo(data.y[4] - fitted, 6), 'Row 6'])
    const quantiles = section.layer('normal-quantiles', 'points')
    // R: qnorm(ppoints(30))[1]
    expect(quantiles.x[0]).toBeCloseTo(-2.128045, 5)
    expect(quantiles.y[0]).toBeCloseTo(Math.min(...y) / Math.sqrt(mean(times(y, y))), 9)
  })
})

describe('A factor', () => {
  const f = data.y.map((_, i) => 'aabbbcc'[i % 7])
  const y = data.y.map((value, i) => value + (f[i] === 'c' ? 1.2 + 0.7 * data.x1[i] : 0))
  const table = tableOf({ x1: data.x1, f, y })
  const fields = { interactions: [['x1', 'f']] }
  const [dummies, x] = [indicators(f), centred(data.x1)]
  const products = dummies.map((dummy) => times(dummy, x))
  const average = slowAverage({
    ...{ y, prior, weight: betaBinomial(1) },
    terms: [
      { name: 'x1', columns: [data.x1] },
      { name: 'f', columns: dummies },
      { name: 'x1:f', columns: products, parents: ['x1', 'f'] },
    ],
  })
  /** A column's mean if every row had this level. */
  const meanAt = (level) => (column) =>
    column === data.x1 ? mean(column) : column === dummies[level - 1] ? 1 : column === products[level - 1] ? mean(x) : 0

  test.each(['a', 'c'])('has marginal means and differences that do not depend on the reference level %s', (level) => {
    const section = read(fitTable(table, { ...fields, references: { f: level } }), 'factors')
    const means = section.rows('marginal-means')
    expect(means.map((row) => [row.Level, row.Rows])).toEqual([
      ['a', 10],
      ['b', 12],
      ['c', 8],
    ])
    means.forEach((row, code) => expectSummary(row, average.estimate(1, meanAt(code))))
    const contrasts = section.rows('contrasts')
    expect(contrasts.map((row) => row.Difference)).toEqual(['b − a', 'c − a', 'c − b'])
    expectSummary(
      contrasts[2],
      average.estimate(0, (column) => meanAt(2)(column) - meanAt(1)(column)),
    )
  })

  test('has differences given inclusion', () => {
    const [row] = read(fitTable(table, fields), 'factors', { givenInclusion: true }).rows('contrasts')
    const { mean: overall } = average.estimate(0, (column) => meanAt(1)(column) - meanAt(0)(column))
    expect(row.Mean).toBeCloseTo(overall / average.massOf('posterior', (names) => names.includes('f')), 5)
  })

  test('has an inclusion Bayes factor over matched models', () => {
    const rows = read(fitTable(table, fields), 'inclusion', { inclusionOver: 'matched' }).rows()
    const oddsOf = (field) =>
      average.massOf(field, (names) => names.includes('f') && !names.includes('x1:f')) /
      average.massOf(field, (names) => !names.includes('f'))
    const expected = Math.log(oddsOf('posterior') / oddsOf('prior'))
    expect(rows.find((row) => row.Term === 'f')['BF incl (matched)']).toBeCloseTo(expected, 5)
  })
})

describe('Collinearity', () => {
  test('is not mentioned without cause', () => {
    expect(sectionsOf(context).map(({ id }) => id)).not.toContain('collinearity')
  })

  test('names aliased columns, and gives the inflation of nearly collinear ones', () => {
    const near = data.x1.map((value, i) => value + 0.1 * data.x4[i])
    const table = tableOf({ x1: data.x1, near, twice: data.x1.map((value) => 2 * value), y: data.y })
    const section = read(fitTable(table), 'collinearity')
    expect(section.text()).toContain('“twice” is determined exactly by “x1”')
    const correlation = sum(times(centred(near), centred(data.x1))) / (29 * sd(near) * sd(data.x1))
    expect(section.rows().find((row) => row.Column === 'near')).toEqual({
      ...{ Column: 'near', 'Closest column': 'x1' },
      VIF: expect.closeTo(1 / (1 - correlation ** 2), 5),
      Correlation: expect.closeTo(correlation, 9),
    })
  })

  test('names a sum of probable columns in a wide table', () => {
    const wide = simulate({ n: 40, p: 700, effects: [5, -4], correlation: 0 })
    const table = tableOf({ ...wide, total: wide.x1.map((value, i) => value + wide.x2[i]) })
    const text = read(fitTable(table, { targetError: 0.05 }), 'collinearity').text()
    expect(text).toContain('“total” is determined exactly by “x1” and “x2”')
  })

  test('finds the twin of a probable column in a wide table', () => {
    const wide = simulate({ n: 40, p: 700, effects: [5], correlation: 0 })
    const table = tableOf({ ...wide, twin: wide.x1.map((value, i) => value + 0.01 * wide.x9[i]) })
    const rows = read(fitTable(table, { targetError: 0.05 }), 'collinearity').rows()
    expect(rows.map((row) => [row.Column, row['Closest column']].sort())).toContainEqual(['twin', 'x1'])
  })
})

test('An informed prior mean is set against least squares and against a prior centred on zero', () => {
  const fitWith = (priorMean) => fitTable(tableOf(data), { priorMean, prior: { kind: 'fixed', g: 9 } })
  const informed = fitWith({ x1: 1, x2: -0.5 })
  const section = read(informed, 'prior-mean')
  const [{ basis, effects }] = onlyModel(['x1', 'x2', 'x3', 'x4']).models
  const leastSquares = sum(basis.inverse.map((recipe, a) => recipe[1] * effects[a]))
  expect(section.rows()[0]).toMatchObject({
    'Prior mean': 1,
    'Least squares': expect.closeTo(leastSquares, 9),
    Mean: expect.closeTo(0.1 + 0.9 * leastSquares, 9),
  })
  const gain = informed.fit.ranking[0].logBayesFactor - fitWith({}).fit.ranking[0].logBayesFactor
  expect(section.text()).toContain(`${Math.exp(gain).toPrecision(3)} times better`)
})

describe('The methods', () => {
  test('shorten references to author and year', () => {
    const short = ['zellner-siow', 'robust', 'bic'].map((kind) => cite(gPriors[kind].citation))
    expect(short).toEqual(['Zellner and Siow 1980', 'Bayarri et al. 2012', 'Schwarz 1978'])
  })

  const choices = [
    ...Object.entries(gPriors).map(([kind, choice]) => ['prior', kind, choice]),
    ...Object.entries(modelPriors).map(([kind, choice]) => ['modelPrior', kind, choice]),
  ]
  test.each(choices)('name and cite the %s %s', (field, kind, { label, citation }) => {
    const section = read(fitTable(tableOf(data), { [field]: { kind } }), 'methods')
    expect(section.rows('settings').some((row) => row.Value.startsWith(label))).toBe(true)
    if (!citation) return
    expect(section.text('reference')).toContain(citation)
    expect(section.text()).toContain(`${cite(citation)})`)
  })
})
