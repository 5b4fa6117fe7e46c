import { describe, expect, test } from 'vitest'
import { sharedSections } from '../../../../core/analysis/sections'
import { linearEngine } from '../../../../core/linear/engine'
import { gPriors } from '../../../../core/linear/priors/g-priors'
import { fitTable, simulate, tableOf } from '../support'
import { sectionsOf, viewed } from './read'

const data = simulate({ n: 40, p: 4, effects: [1, 0.4] })
const f = data.y.map((_, i) => 'abc'[i % 3])
const h = data.y.map((_, i) => (i % 3 === 0 || i % 2 ? 'u' : 'v'))

const STUDIES = {
  ...Object.fromEntries(Object.keys(gPriors).map((kind) => [`the prior ${kind}`, [data, { prior: { kind } }]])),
  'an empty cell': [
    { ...data, f, h },
    { interactions: [['f', 'h']], polynomials: { x1: 2 } },
  ],
  'a flat factor and weights': [
    { ...data, f, w: f.map((_, i) => 1 + (i % 4)) },
    { always: ['f'], weights: 'w' },
  ],
  'a term forced under the g-prior': [data, { always: ['x3'], alwaysPrior: 'g', maxSize: 2 }],
  'a group': [data, { groups: [{ name: 'both', predictors: ['x2', 'x3'] }] }],
  'only flat terms': [{ ...data, f }, { always: ['x1', 'x2', 'x3', 'x4', 'f'] }],
  'a prior mean': [{ ...data, f }, { priorMean: { x1: 1 } }],
  'aliased and constant columns': [{ ...data, copy: data.x1, one: f.map(() => 1), only: f.map(() => 'a') }, {}],
  'no usable predictor': [{ one: f.map(() => 1), y: data.y }, {}],
  'no room for a predictor': [data, { maxSize: 0 }],
  'pure noise': [simulate({ n: 200, p: 3 }), {}],
  'three rows': [simulate({ n: 3, p: 4 }), {}],
  'a near-perfect fit': [simulate({ n: 500, p: 3, effects: [1], noise: 1e-6 }), {}],
  'a huge g': [data, { prior: { kind: 'fixed', g: 1e90 } }],
  'a tiny g': [data, { prior: { kind: 'fixed', g: 1e-9 } }],
  'more predictors than rows': [simulate({ n: 30, p: 60, effects: [3, 2] }), { targetError: 0.05 }],
}

const VIEWS = [
  {},
  { coefficientsOf: 'median', standardised: true, models: [1, 0], bayesFactor: 'log', checkedModel: 2, level: 0.5 },
  { coefficientsOf: 'full', against: 'null', models: [99], checkedModel: 99, posteriorPage: 9, rowOrder: 'random' },
  { givenInclusion: true, inclusionOver: 'matched', factorPage: 9 },
]

const ownSections = (context) => sectionsOf(context).filter((section) => !sharedSections.includes(section))

const strings = (value) =>
  typeof value === 'string' ? [value] : value instanceof Object ? Object.values(value).flatMap(strings) : []

const numbers = (value) =>
  typeof value === 'number' ? [value] : value instanceof Object ? Object.values(value).flatMap(numbers) : []

/** Builds a section, and notes which fields of the view it read. */
function buildWatched(section, context) {
  const keys = new Set()
  const view = new Proxy(context.analysis.view, { get: (target, key) => (keys.add(key), target[key]) })
  return { keys, blocks: section.build({ ...context, analysis: { ...context.analysis, view } }, linearEngine) }
}

describe.each(Object.entries(STUDIES))('With %s', (_, [columns, fields]) => {
  test('every section reads well, draws finite numbers and declares the view that it reads', () => {
    const fitted = fitTable(tableOf(columns), fields)
    for (const view of VIEWS) {
      const context = viewed(fitted, view)
      const ids = { table: [], figure: [] }
      for (const section of ownSections(context)) {
        if (view !== VIEWS[0] && !section.viewKeys?.some((key) => key in view)) continue
        const { blocks, keys } = buildWatched(section, context)
        const label = `${section.id} under ${JSON.stringify(view)}`
        expect(blocks, label).not.toEqual([])
        expect(section.viewKeys ?? [], label).toEqual(expect.arrayContaining([...keys]))
        expect(
          strings(blocks).filter((text) => /NaN|undefined|false\b(?! conf)|Infinity|\[object| {2}| [.,]/.test(text)),
          label,
        ).toEqual([])
        for (const figure of blocks.flatMap((block) => block.figures ?? [])) {
          ids.figure.push(figure.id)
          expect(numbers(figure).every(Number.isFinite), `${figure.id} under ${JSON.stringify(view)}`).toBe(true)
        }
        for (const { id, columns: cells } of blocks.filter((block) => block.type === 'table')) {
          ids.table.push(id)
          expect(new Set(cells.map(({ values }) => values.length)).size, id).toBe(1)
        }
        for (const { input, value, options } of blocks.flatMap((block) => block.controls ?? [])) {
          if (input === 'select')
            expect(
              options.map((option) => option.value),
              label,
            ).toContain(value)
        }
      }
      for (const used of Object.values(ids)) expect([...new Set(used)]).toEqual(used)
    }
  })
})

test.each([
  ['rows', { n: 30_000, p: 3 }],
  ['predictors', { n: 40, p: 1500 }],
])('figures and sentences stay small with many %s', (_, size) => {
  const context = fitTable(tableOf(simulate({ ...size, effects: [4, -4] })), { targetError: 0.05 })
  for (const section of ownSections(context).filter(({ id }) => !['sensitivity', 'accumulation'].includes(id))) {
    const blocks = section.build(context, linearEngine)
    for (const figure of blocks.flatMap((block) => block.figures ?? [])) {
      expect(numbers(figure).length, figure.id).toBeLessThan(2500)
    }
    expect(Math.max(...strings(blocks).map((text) => text.length)), section.id).toBeLessThan(1500)
    for (const { id, columns, rowLimit = Infinity } of blocks.filter((block) => block.type === 'table')) {
      expect(Math.min(rowLimit, columns[0].values.length), id).toBeLessThanOrEqual(50)
    }
  }
})
