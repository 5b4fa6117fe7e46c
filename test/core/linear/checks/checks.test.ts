import { describe, expect, test } from 'vitest'
import { createRandom } from '../../../../core/numeric/random'
import { sum } from '../../../support/arithmetic'
import { integral, keepRows, read } from '../sections/read'
import { betaBinomial, numericTerms, slowAverage } from '../slow-average'
import { fitTable, simulate, tableOf } from '../support'

const data = simulate({ n: 30, p: 4, effects: [0.9, -0.45], correlation: 0.7, seed: 3 })
const context = fitTable(tableOf(data))
const slowOf = (rows, options = {}) =>
  slowAverage({
    y: rows.y,
    terms: numericTerms(rows),
    prior: { kind: 'zellner-siow' },
    weight: betaBinomial(1),
    ...options,
  })
const slow = slowOf(data)
const inclusionIn = (average, name) => average.massOf('posterior', (names) => names.includes(name))
const sameModel = (average, { names }) => average.models.find((model) => String(model.names) === String(names))

describe('Prior sensitivity', () => {
  const section = read(context, 'sensitivity')

  test.each([
    ['sensitivity-g', 'Yours', {}],
    ['sensitivity-g', 'ZS 0.354', { prior: { kind: 'zellner-siow', scale: 0.354 } }],
    ['sensitivity-g', 'Hyper-g', { prior: { kind: 'hyper-g' } }],
    ['sensitivity-g', 'Hyper-g/n', { prior: { kind: 'hyper-g/n' } }],
    ['sensitivity-g', 'Robust', { prior: { kind: 'robust' } }],
    ['sensitivity-g', 'g = n', { prior: { kind: 'fixed', g: 30 } }],
    ['sensitivity-g', 'g = p²', { prior: { kind: 'fixed', g: 16 } }],
    ['sensitivity-g', 'Local EB', { prior: { kind: 'empirical-local' } }],
    ['sensitivity-models', 'Uniform', { weight: () => 1 }],
    ['sensitivity-models', 'Bernoulli 0.25', { weight: (size) => 3 ** -size }],
    ['sensitivity-models', 'Wilson 1', { weight: betaBinomial(4) }],
  ])('%s has the column %s', (table, column, options) => {
    const other = slowOf(data, options)
    for (const row of section.rows(table)) expect(row[column]).toBeCloseTo(inclusionIn(other, row.Term), 5)
  })

  test('marks just the rows that cross one half, and does not repeat the chosen priors', () => {
    const marks = ['sensitivity-g', 'sensitivity-models'].flatMap((id) => {
      const rows = section.rows(id)
      const sides = (row) =>
        new Set(
          Object.values(row)
            .filter(Number.isFinite)
            .map((value) => value >= 0.5),
        )
      expect(section.tableBlock(id).marked).toEqual([...rows.keys()].filter((at) => sides(rows[at]).size === 2))
      expect(['ZS 1', 'Beta-binomial'].filter((label) => label in rows[0])).toEqual([])
      return section.tableBlock(id).marked
    })
    expect(marks).not.toEqual([])
  })

  test('samples the other priors of a sampled search, and says so', () => {
    const sampled = read(fitTable(tableOf(data), { search: 'sampled' }), 'sensitivity')
    expect(sampled.text('note')).toContain('The other priors were sampled')
    const other = slowOf(data, { weight: () => 1 })
    for (const row of sampled.rows('sensitivity-models')) {
      expect(Math.abs(row.Uniform - inclusionIn(other, row.Term))).toBeLessThan(0.04)
    }
  })
})

describe('The Bayes factor against g and R²', () => {
  const section = read(context, 'paradoxes', { checkedModel: 1 })
  const model = slow.models[1]
  const [k, r] = [model.size, model.rss / model.sst]
  const log10At = (g, share = r) => ((29 - k) / 2) * Math.log10(1 + g) - (29 / 2) * Math.log10(1 + g * share)

  test('follows the formula, and falls below 1 where it says', () => {
    const { x, y } = section.layer('bayes-factor-against-g', 'Fixed g')
    x.forEach((g, i) => expect(y[i]).toBeCloseTo(log10At(g), 8))
    expect(y.at(-1)).toBeLessThan(0)
    const turning = Number(/above g = ([\d,]+)/.exec(section.text())[1].replaceAll(',', ''))
    expect(log10At(turning)).toBeCloseTo(0, 2)
    expect(section.layer('bayes-factor-against-g', 'Zellner-Siow').y[0]).toBeCloseTo(
      model.logBayesFactor / Math.LN10,
      6,
    )
  })

  test('levels off under a fixed g as the fit nears perfection, and not under the mixtures', () => {
    const fixed = section.layer('bayes-factor-near-perfect', 'Fixed g')
    fixed.x.forEach((share, i) => expect(fixed.y[i]).toBeCloseTo(log10At(30, share), 8))
    expect(fixed.y[0]).toBeCloseTo(log10At(30, 0), 1)
    for (const label of ['Zellner-Siow', 'Hyper-g', 'Hyper-g/n', 'Robust']) {
      expect(section.layer('bayes-factor-near-perfect', label).y[0]).toBeGreaterThan(log10At(30, 0) + 10)
    }
  })

  test.each([{ always: ['x4'] }, { always: ['x4'], alwaysPrior: 'g' }, { priorMean: { x1: 1 } }])(
    'agrees with the ranking under %j',
    (fields) => {
      const held = fitTable(tableOf(data), fields)
      const rows = read(held, 'paradoxes').rows('bayes-factor-by-prior')
      expect(rows[1]['BF₁₀']).toBeCloseTo(held.fit.ranking[0].logBayesFactor, 8)
    },
  )
})

test('Occam’s razor splits the evidence into the maximised likelihood and a penalty', () => {
  const section = read(context, 'occam')
  const gain = ({ sst, rss }) => 15 * Math.log(sst / rss)
  section.rows().forEach((row, rank) => {
    expect(row.Fit).toBeCloseTo(gain(slow.models[rank]), 8)
    expect(row.Fit + row.Penalty).toBeCloseTo(slow.models[rank].logBayesFactor, 6)
  })
  const best = [0, 1, 2, 3, 4].map((size) => slow.models.find((model) => model.size === size))
  expect(section.layer('occam-by-size', 'Maximised likelihood').y).toEqual(
    best.map((model) => expect.closeTo(gain(model), 8)),
  )
  expect(section.layer('occam-by-size', 'Marginal likelihood').y).toEqual(
    best.map((model) => expect.closeTo(model.logBayesFactor, 6)),
  )
})

test('Occam’s razor looks closer where the fit dwarfs the penalty', () => {
  expect(read(context, 'occam').figures).toHaveLength(1)
  const strong = fitTable(tableOf(simulate({ n: 2000, p: 4, effects: [2, 1] })))
  expect(read(strong, 'occam').layer('occam-near-peak', 'Marginal likelihood').x).toEqual([2, 3, 4])
})

describe('Evidence as rows accumulate', () => {
  test('is the analysis of the first rows', () => {
    const rows = read(context, 'accumulation').rows()
    expect(rows.at(-1).Rows).toBe(30)
    for (const row of [rows[0], rows[7], rows.at(-1)]) {
      const early = slowOf(keepRows(data, (i) => i < row.Rows))
      expect(row['BF₁₀']).toBeCloseTo(sameModel(early, slow.models[0]).logBayesFactor, 5)
      expect(row['Incl. x2']).toBeCloseTo(inclusionIn(early, 'x2'), 5)
    }
  })

  test('skips the stages that a sorted sheet cannot fit, which a random order avoids', () => {
    const late = { ...data, y: data.y.map((value, i) => (i < 15 ? 0 : value)) }
    const firstStage = (rowOrder) => read(fitTable(tableOf(late)), 'accumulation', { rowOrder }).rows()[0].Rows
    expect(firstStage('sheet')).toBeGreaterThan(15)
    expect(firstStage('random')).toBeLessThan(15)
  })
})

test('Jointness gives the joint probabilities of each pair, and names substitutes', () => {
  const twins = {
    ...data,
    x3: data.x1.map((value, i) => value + 0.05 * Math.sin(i)),
    y: data.y.map((value, i) => value + data.x1[i]),
  }
  const [section, average] = [read(fitTable(tableOf(twins)), 'jointness'), slowOf(twins)]
  expect(section.text()).toMatch(/Substitutes.*: x[13] with x[13]\./)
  for (const row of section.rows()) {
    const mass = (hasA, hasB) =>
      average.massOf('posterior', (names) => names.includes(row.A) === hasA && names.includes(row.B) === hasB)
    const [both, a, b, neither] = [mass(true, true), mass(true, false), mass(false, true), mass(false, false)]
    expect([row.Both, row['Only A'], row['Only B'], row.Neither]).toEqual(
      [both, a, b, neither].map((value) => expect.closeTo(value, 6)),
    )
    expect(row.Correlation).toBeCloseTo(
      (both * neither - a * b) / Math.sqrt((both + a) * (both + b) * (a + neither) * (b + neither)),
      5,
    )
  }
})

describe('Influential rows', () => {
  const spoilt = { ...data, x1: data.x1.with(11, 4), y: data.y.with(11, -6) }

  test('are measured as by deleting each row, under weights and flat terms', () => {
    const w = data.y.map((_, i) => 1 + (i % 3))
    const fitted = fitTable(tableOf({ ...spoilt, w }), { weights: 'w', always: ['x1'] })
    const names = ['x1', ...fitted.fit.ranking[0].model.map((term) => `x${term + 1}`)]
    function leastSquares(keep) {
      const rows = keepRows({ ...spoilt, w }, keep)
      const terms = names.map((name) => ({ name, columns: [rows[name]], role: 'flat' }))
      const [{ basis, effects }] = slowOf(rows, { terms, w: rows.w }).models
      const beta = effects.map((_, j) => sum(basis.inverse.map((recipe, a) => recipe[j] * effects[a])))
      const fits = spoilt.y.map((_, i) => beta[0] + sum(names.map((name, j) => beta[j + 1] * spoilt[name][i])))
      const squares = sum(fits.map((fit, i) => (keep(i) ? w[i] * (spoilt.y[i] - fit) ** 2 : 0)))
      return { fits, variance: squares / (rows.y.length - beta.length) }
    }
    const all = leastSquares(() => true)
    const rows = read(fitted, 'influence').rows()
    expect(rows[0].Row).toBe(13)
    for (const row of rows) {
      const at = row.Row - 2
      const rest = leastSquares((i) => i !== at)
      const [inside, outside] = [all, rest].map(({ fits }) => spoilt.y[at] - fits[at])
      const moved = sum(all.fits.map((fit, i) => w[i] * (fit - rest.fits[i]) ** 2))
      expect(row.Leverage).toBeCloseTo(1 - inside / outside, 8)
      expect(row.Residual).toBeCloseTo(outside * Math.sqrt((w[at] * (1 - row.Leverage)) / rest.variance), 7)
      expect(row['Cook’s D']).toBeCloseTo(moved / ((names.length + 1) * all.variance), 8)
    }
  })

  test('are named by their number in the sheet, with the inclusion probability that they move', () => {
    const gappy = { ...spoilt, x2: spoilt.x2.with(3, NaN) }
    const section = read(fitTable(tableOf(gappy)), 'influence')
    expect(section.text()).toMatch(/row 13/)
    const [row] = section.rows()
    expect(row.Row).toBe(13)
    expect(row.Without).toBeCloseTo(
      inclusionIn(slowOf(keepRows(gappy, (i) => i !== 3 && i !== 11)), row['Moves most']),
      5,
    )
  })
})

test('The posterior of σ is that of draws from the slow version', () => {
  const random = createRandom(1)
  const parts = slow.models.flatMap(({ nodes, posterior, sst, rss }) =>
    nodes.map(({ g, share }) => ({ weight: posterior * share, squares: (sst + g * rss) / (1 + g) })),
  )
  const [count, draws] = [40_000, []]
  let below = 0
  for (const { weight, squares } of parts) {
    for (below += weight * count; draws.length + 0.5 < below;) {
      draws.push(Math.sqrt(squares / sum(Array.from({ length: 29 }, () => random.normal() ** 2))))
    }
  }
  draws.sort((a, b) => a - b)
  const section = read(context, 'noise')
  const [row] = section.rows('sigma')
  for (const [label, share] of [
    ['95% lower', 0.025],
    ['Median', 0.5],
    ['95% upper', 0.975],
  ]) {
    expect(Math.abs(row[label] - draws[Math.floor(share * count)]) / row.SD).toBeLessThan(0.05)
  }
  expect(row.Mean ** 2 + row.SD ** 2).toBeCloseTo(sum(parts.map(({ weight, squares }) => (weight * squares) / 27)), 5)
  expect(row.Mean).toBeCloseTo(sum(draws) / count, 2)
  const { x, y } = section.layer('sigma', 'line')
  expect(integral(x, y)).toBeCloseTo(1, 2)
})
