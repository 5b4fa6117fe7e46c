import { expect, test } from 'vitest'
import { parseAnalysis } from '../../../core/analysis/schema'
import { buildDesign } from '../../../core/linear/design/terms'
import { coefficientNames, termNames, withoutOrphans } from '../../../renderer/forms/linear/terms'
import { mapColumns, mapPredictors } from '../../../renderer/forms/map-columns'

const levels = new Map([['cyl', ['4', '6', '8']]])
const levelsOf = (name) => levels.get(name)
const analysis = parseAnalysis({
  analysis: 'linear',
  response: 'mpg',
  predictors: ['wt', 'cyl', 'hp', 'a:b', '__proto__'],
  factors: ['cyl'],
  weights: 'w',
  references: [['cyl', '6']],
  interactions: [
    ['wt', 'cyl', 'hp'],
    ['hp', 'wt'],
  ],
  polynomials: [['wt', 3]],
  groups: [{ name: 'Odd', predictors: ['a:b', '__proto__'] }],
  always: ['wt^2', 'hp:wt', 'Odd'],
  priorMean: [
    ['cyl=8', 1],
    ['wt:cyl=4', 2],
    ['wt^3', 3],
    ['a:b', 4],
  ],
  view: { whatIf: [['wt', 3]], whatIfAxis: 'wt' },
})

test('the form names terms and coefficients as the engine does', () => {
  const values = Float64Array.of(0, 1, 2)
  const predictors = analysis.predictors.map((name) => ({ name, values, levels: levelsOf(name) }))
  const { terms, columns } = buildDesign({ predictors }, analysis)
  expect(termNames(analysis, analysis.predictors)).toEqual(terms.map(({ name }) => name))
  expect(coefficientNames(analysis, analysis.predictors, levelsOf)).toEqual(columns.map(({ name }) => name))
})

test('renamed columns are followed everywhere', () => {
  const names = new Map(Object.entries({ wt: 'weight', cyl: 'cylinders', mpg: 'y', w: 'precision', 'a:b': 'ratio' }))
  const renamed = mapColumns(analysis, (name) => names.get(name) ?? name)
  expect(renamed).toMatchObject({
    response: 'y',
    weights: 'precision',
    factors: ['cylinders'],
    references: [['cylinders', '6']],
    polynomials: [['weight', 3]],
    groups: [{ name: 'Odd', predictors: ['ratio', '__proto__'] }],
    always: ['weight^2', 'hp:weight', 'Odd'],
    view: { whatIf: [['weight', 3]], whatIfAxis: 'weight' },
  })
  expect(renamed.priorMean.map(([name]) => name)).toEqual(['cylinders=8', 'weight:cylinders=4', 'weight^3', 'ratio'])
})

test('the plots of a Gaussian process follow a renamed column', () => {
  const gp = parseAnalysis({ analysis: 'gp', response: 'y', view: { surfaceX: 'a', surfaceY: 'b', fitInput: 'a' } })
  const { view } = mapColumns(gp, (name) => name.toUpperCase())
  expect(view).toMatchObject({ surfaceX: 'A', surfaceY: 'B', fitInput: 'A' })
})

test('a removed predictor takes its settings with it, and no others', () => {
  const pruned = mapPredictors(analysis, (name) =>
    analysis.predictors.includes(name) && name !== 'wt' ? name : undefined,
  )
  expect(pruned).toMatchObject({ interactions: [], polynomials: [], always: ['Odd'], factors: ['cyl'] })
  expect(pruned.priorMean.map(([name]) => name)).toEqual(['cyl=8', 'a:b'])
  expect([pruned.view.whatIf, pruned.view.whatIfAxis]).toEqual([[], undefined])
})

test('settings of terms that are gone are dropped', () => {
  expect(withoutOrphans(analysis, analysis.predictors, levelsOf)).toEqual(analysis)
  const simpler = withoutOrphans({ ...analysis, polynomials: [], groups: [] }, analysis.predictors, () => undefined)
  expect(simpler).toMatchObject({ always: ['hp:wt'], references: [], priorMean: [['a:b', 4]] })
})
