import { describe, expect, test } from 'vitest'
import { createRandom } from '../../../../core/numeric/random'
import { fitTable, loadTable, simulate, tableOf } from '../support'
import { keepRows, read } from './read'

const findingOf = (data, fields = {}) => read(fitTable(tableOf(data), fields), 'finding')
const warningsOf = (data, fields) => findingOf(data, fields).text('warning')
const data = simulate({ n: 150, p: 3, effects: [1, -1], correlation: 0 })

describe('The finding', () => {
  test('on US crime names the sure, the probable and the pair that share an effect', async () => {
    const section = read(fitTable(await loadTable('examples/uscrime.csv')), 'finding')
    expect(section.text()).toContain('Ineq (> 99%) and Ed (97%) very probably help to predict y, and Prob (91%)')
    expect(section.text()).toContain('Po1 and Po2 stand in for each other')
    expect(section.text()).toContain('y rises with Ineq, Ed, M and NW, and falls with Prob')
    expect(section.text()).toContain('All 47 rows were used. The result is exact: all 32,768 models')
    expect(section.text('warning')).toBe('')
  })

  test('says when nothing matters, and when something does but not which', () => {
    const noise = simulate({ n: 150, p: 5 })
    expect(findingOf(noise).text()).toContain('No predictor is likely to help to predict y')
    const twins = Object.fromEntries(
      [2, 3, 4, 5].map((j) => [`t${j}`, noise.x1.map((x, i) => x + 1e-3 * noise[`x${j}`][i])]),
    )
    const y = noise.y.map((value, i) => value + 2 * noise.x1[i])
    expect(findingOf({ ...twins, y }).text()).toContain(
      'Some predictors very probably help to predict y, but the data cannot tell which',
    )
  })

  test('says which level is highest, and what is allowed for', () => {
    const f = data.y.map((_, i) => 'abc'[i % 3])
    const y = data.y.map((value, i) => value + { a: 0, b: 2, c: -2 }[f[i]])
    const text = findingOf({ ...data, f, y }, { always: ['x1'] }).text()
    expect(text).toMatch(/^With x1 in every model, /)
    expect(text).toContain('higher where f is b than where it is c')
  })

  test('says what a probable interaction or power means', () => {
    const y = data.y.map((value, i) => value + data.x1[i] * data.x2[i] + data.x3[i] ** 2)
    const text = findingOf({ ...data, y }, { interactions: [['x1', 'x2']], polynomials: { x3: 2 } }).text()
    expect(text).toContain('effect of x1 depends on x2')
    expect(text).toContain('effect of x3 is curved')
    expect(text).not.toMatch(/rises|falls/)
    expect(findingOf(data, { polynomials: { x1: 2 } }).text()).toContain('y rises with x1')
    const forced = { interactions: [['x1', 'x2']], always: ['x1', 'x2', 'x1:x2'] }
    expect(findingOf({ ...data, y }, forced).text()).toContain('effect of x1 depends on x2')
    expect(findingOf(data, forced).text()).not.toContain('depends on')
  })

  test('counts the rows dropped by column', () => {
    const text = findingOf({ ...data, x1: data.x1.map((value, i) => (i < 4 ? NaN : value)) }).text()
    expect(text).toMatch(/146 of 150 rows were used.*4 with a blank in x1/)
  })

  test('says that a search was sampled, and plainly when it missed its target', () => {
    const context = fitTable(tableOf(data), { search: 'sampled' })
    expect(read(context, 'finding').text()).toMatch(/sampled, with a Monte Carlo error of up to 0\.00/)
    expect(read(context, 'finding').text('warning')).toBe('')
    expect(read(context, 'convergence').rows()[0]['Target met']).toBe('Yes')
    const search = { ...context.fit.search, converged: false, error: 0.04 }
    const stopped = { ...context, fit: { ...context.fit, search } }
    expect(read(stopped, 'finding').text('warning')).toMatch(
      /stopped before it met its target.*is 0\.04, and the target was 0\.0015/,
    )
    expect(read(stopped, 'convergence').text()).toContain('did not meet its target')
  })
})

describe('A warning names', () => {
  const random = createRandom(5)
  const withErrors = (error) => ({ ...data, y: data.x1.map((x, i) => x + error(i)) })

  test('a two-valued response', () => {
    expect(warningsOf({ ...data, y: data.y.map((value) => +(value > 0)) })).toContain('only two values, 0 and 1')
  })

  test('a row number, also past dropped rows or after sorting', () => {
    const gappy = { ...data, x1: data.x1.map((value, i) => (i % 9 === 4 ? NaN : value)) }
    expect(warningsOf({ ...gappy, n: data.y.map((_, i) => i + 1) })).toContain('n looks like a row number')
    const shuffled = data.y.map((_, i) => 1 + ((i * 37) % 151))
    expect(warningsOf({ ...data, ID: shuffled })).toContain('ID looks like a row number')
    expect(warningsOf({ ...data, rank: shuffled })).toBe('')
  })

  test('errors that fan out, unless weights allow for it', () => {
    const fanned = withErrors((i) => Math.exp(0.7 * data.x1[i]) * random.normal())
    expect(warningsOf(fanned)).toMatch(/clearly unequal.*where fitted y is high as where fitted y is low/)
    expect(warningsOf(fanned)).not.toContain('log of y')
    expect(warningsOf({ ...fanned, y: fanned.y.map((value) => value + 100) })).toContain('log of y')
    expect(warningsOf({ ...fanned, w: data.x1.map((x) => Math.exp(-1.4 * x)) }, { weights: 'w' })).toBe('')
  })

  test('an effect that bends, until a power allows for it, but not one that is only shrunk', () => {
    const bent = withErrors((i) => data.x3[i] ** 2 + 0.5 * random.normal())
    expect(warningsOf(bent)).toContain('The effect of x3 bends')
    expect(warningsOf(bent, { polynomials: { x3: 2 } })).toBe('')
    expect(warningsOf(data, { prior: { kind: 'fixed', g: 0.5 } })).not.toContain('bends')
  })

  test('skewed errors', () => {
    expect(warningsOf(withErrors((i) => 20 + (i % 19 ? 0 : 6) + random.normal()))).toMatch(/skewed.*above.*log of y/)
  })

  test('errors that differ between the levels of a factor', () => {
    const f = data.y.map((_, i) => (i % 2 ? 'calm' : 'wild'))
    const uneven = withErrors((i) => (i % 2 ? 0.2 : 1) * random.normal())
    expect(warningsOf({ ...uneven, f })).toContain('where f is wild as where f is calm')
  })

  test('serially correlated errors, but not a sheet sorted by its response', () => {
    let error = 0
    expect(warningsOf(withErrors(() => (error = 0.6 * error + random.normal())))).toMatch(
      /serially correlated.*of 0\.[4-7]/,
    )
    const weak = simulate({ n: 150, p: 2, effects: [0.5] })
    const order = [...weak.y.keys()].sort((a, b) => weak.y[a] - weak.y[b])
    const sorted = Object.fromEntries(Object.entries(weak).map(([name, cells]) => [name, order.map((i) => cells[i])]))
    expect(warningsOf(sorted)).not.toContain('serially')
  })

  test('serially correlated errors in a growing series, but not in a sheet sorted within groups', () => {
    const { x1, y } = simulate({ n: 150, p: 1 })
    const group = y.map((_, i) => 'abc'[Math.floor(i / 50)])
    const inGroups = [0, 50, 100].flatMap((from) => y.slice(from, from + 50).sort((a, b) => b - a))
    expect(warningsOf({ x1, group, y: inGroups })).not.toContain('serially')
    expect(warningsOf({ x1, time: y.map((_, i) => i % 50), y: inGroups })).toContain('serially')
    let level = 0
    expect(warningsOf({ x1, y: y.map((step) => (level += 1.5 + step)) })).toContain('serially')
  })

  test('a fixed g near either paradox, and no other', () => {
    const fixedAt = (g) => warningsOf(data, { prior: { kind: 'fixed', g } })
    expect(fixedAt(1e7)).toContain('Lindley-Bartlett paradox')
    expect(fixedAt(0.5)).toContain('information paradox')
    expect(fixedAt('n')).toBe('')
  })

  test('a criterion with too few rows', () => {
    const few = keepRows(simulate({ n: 30, p: 9 }), (i) => i < 10)
    expect(warningsOf(few, { prior: { kind: 'aic' } })).toContain('AIC needs many more rows than coefficients')
  })

  test('nothing in nearly all data that suit the model', () => {
    const seeds = Array.from({ length: 150 }, (_, seed) => seed)
    const alarms = seeds.filter((seed) =>
      warningsOf(simulate({ n: 30 + 2 * seed, p: 3, effects: [1], seed }), { prior: { kind: 'bic' } }),
    )
    expect(alarms.length).toBeLessThanOrEqual(4)
  })
})
