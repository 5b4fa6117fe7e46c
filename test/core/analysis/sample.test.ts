import { expect, test } from 'vitest'
import { describeRows } from '../../../core/analysis/rows'
import { sampleOf } from '../../../core/analysis/run'
import { takeSample } from '../../../core/analysis/take-sample'
import { prepare } from '../../../core/data/prepare/prepare'
import { read } from '../data/support'
import { analyse, analysisOf, fileOf, recordsOf } from './support'

const clean = { y: [1, 3, 2, 5, 4, 7], x: [1, 2, 3, 4, 5, 6] }

test.each([
  ['a constant response', { y: [2, 2, 2, 2, 2, 2] }, {}, /“y” is constant: it is 2 in all 6/],
  ['a response that varies by rounding', { y: [0.3, 0.1 + 0.2, 0.3, 0.3, 0.3, 0.3] }, {}, /constant: it is 0.3 /],
  ['too few rows', { x: [1, '', '', '', '', 6] }, {}, /has 2 complete.*“x” is blank in 4 of 6/],
  ['an infinite cell', { x: [1, 2, 'Inf', 4, 5, 6] }, {}, /“x” is infinite in row 4/],
  ['a stray cell', { x: [1, 2, 'n.d.', 4, 5, 6] }, {}, /“n.d.” in row 4/],
  ['a response of text', { y: [...'ababab'] }, {}, /response “y” holds text such as “a”/],
  ['labels as a predictor', { id: [...'abcdef'] }, { predictors: ['id'] }, /“id” holds labels/],
  ['a negative weight', { w: [1, 1, -2, 1, 1, 1] }, { weights: 'w' }, /“w” is -2 in row 4/],
  ['the response as weights', {}, { weights: 'y' }, /cannot also be the weights/],
  ['a very long name', {}, { predictors: ['z'.repeat(500)] }, /no column “z{57}…”/],
  ['a name in another case', {}, { predictors: ['X'] }, /no column “X”. Did you mean “x”/],
])('refuses %s', (_, columns, roles, message) => {
  expect(() => takeSample(fileOf({ ...clean, ...columns }), { response: 'y', ...roles })).toThrow(message)
})

test('a response of numbers that were read as labels is not called text', async () => {
  const table = await read('id,x\n4,1.5\n7,2\n9,4')
  expect(() => takeSample(table, { response: 'id' })).toThrow(/“id” was read as labels.*type to numbers/)
})

test('codes factors by the levels that occur, in order', () => {
  const table = fileOf({ ...clean, y: ['', 3, 2, 5, 4, 7], f: [...'acbcbb'], dose: [1, 10, 2, 10, 0, -0] })
  const { predictors } = takeSample(table, { response: 'y', predictors: ['f', 'x', 'dose'], factors: ['dose'] })
  expect(predictors.map(({ levels, values }) => [levels, [...values]])).toEqual([
    [
      ['b', 'c'],
      [1, 0, 1, 0, 0],
    ],
    [undefined, [2, 3, 4, 5, 6]],
    [
      ['0', '2', '10'],
      [2, 1, 2, 0, 0],
    ],
  ])
})

test('accounts for every row left out', () => {
  const data = { y: ['', '', 2, 5, 4, 7, 1, 9], x: [1, '', 3, 4, 5, 6, 7, 8], w: [1, 1, 0, 1, 1, 1, 1, 1] }
  const { table } = prepare(fileOf(data), [{ step: 'filter', formula: 'w < 0.5 or missing(y) or y < 9' }])
  expect(describeRows(takeSample(table, { response: 'y', weights: 'w' }))).toBe(
    '4 of 8 rows were used. Left out: 2 with blanks (2 in y and 1 in x), 1 filtered or excluded and 1 with zero weight.',
  )
})

test('keeps the sample when only a setting changes', () => {
  const table = fileOf(clean)
  expect(sampleOf(table, analysisOf({ view: { level: 0.9 } }))).toBe(sampleOf(table, analysisOf({ seed: 2 })))
})

test('describes the rows used', () => {
  const data = { y: [1, 3, 2, 5, 4, 7, ''], x: [9, 2, 2, 4, 7, 6, 100], f: [...'aabbbba'] }
  const section = analyse(fileOf(data)).section('descriptives')
  expect(recordsOf(section, 'descriptives')[1]).toEqual({
    Column: 'x',
    Mean: 5,
    SD: expect.closeTo(2.828427, 6),
    Minimum: 2,
    Median: 5,
    Maximum: 9,
    Correlation: expect.closeTo(-1 / Math.sqrt((40 * 70) / 3), 12),
  })
  expect(recordsOf(section, 'descriptives-of-factors')[1]).toMatchObject({
    Level: 'b',
    Rows: 4,
    Mean: 4.5,
    SD: expect.closeTo(2.081666, 6),
  })
})

test('a column of nothing but stray cells is not taken for an empty one', () => {
  const table = fileOf({ y: [...Array(12).keys()], x: Array.from({ length: 12 }, (_, i) => `<${i + 1}`) })
  expect(() => takeSample(table, { response: 'y' })).toThrow('“<1” in row 2')
})
