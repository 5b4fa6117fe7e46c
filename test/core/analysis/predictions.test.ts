import { describe, expect, test } from 'vitest'
import { prepare } from '../../../core/data/prepare/prepare'
import type { Step } from '../../../core/data/prepare/steps'
import { mean } from '../../support/arithmetic'
import { simulate } from '../linear/support'
import { analyse, fileOf, recordsOf, rowsOf, textOf } from './support'

const n = 60
const numbers = simulate({ n, p: 2, effects: [2, -1], correlation: 3 })
const cycle = (levels) => Array.from({ length: n }, (_, i) => levels[i % levels.length])
const data = { ...numbers, f: cycle(['01', '2', '3+']), y: numbers.y.map((y, i) => y + 2 * (i % 3)) }
const table = fileOf(data)
const predict = (rows, fields = {}, from = table) => analyse(from, fields, fileOf(rows, 'new.csv')).result().predictions
const means = (predictions) => predictions.map(({ mean }) => mean)
const closeTo = (values) => values.map((value) => expect.closeTo(value, 9))
const fitted = (from = table, fields = {}) => recordsOf(analyse(from, fields).section('fitted-values'), 'fitted-values')

describe('a second file', () => {
  test('gets the least-squares prediction where that is the posterior', () => {
    // y = 2.2 + 0.6 x, with a residual variance of 0.8 on 3 degrees of freedom, whose 97.5% point is 3.182446.
    const small = fileOf({ x: [1, 2, 3, 4, 5], y: [2, 4, 5, 4, 5] })
    const [at4] = predict({ x: [4] }, { priorMean: {}, prior: { kind: 'bic' } }, small)
    expect(at4.mean).toBeCloseTo(4.6, 9)
    expect(at4.upper).toBeCloseTo(4.6 + 3.182446 * Math.sqrt(0.8 * 1.3), 4)
    expect(at4.ofMean.lower).toBeCloseTo(4.6 - 3.182446 * Math.sqrt(0.8 * 0.3), 4)
  })

  test.each([
    ['levels that it reads as numbers', [0, 1, 3]],
    ['levels that it reads as labels', [0, 1, 2]],
    ['one row', [2]],
  ])('is matched by name and by level, with %s', (_, rows) => {
    const { x1, x2, f } = rowsOf(data, rows)
    expect(means(predict({ F: f, x2, other: x2, x1 }))).toEqual(closeTo(rows.map((row) => fitted()[row].Fitted)))
  })

  test('keeps the place of rows that cannot be predicted, and flags those outside the data', () => {
    const predictions = predict({ x1: [0, '', 0, 9, 1.5, 'Inf'], x2: [0, 0, 0, 0, -4, 0], f: [2, 2, 'z', 2, 2, 2] })
    expect(predictions.map(({ row, mean, flag }) => [row, mean !== null, flag])).toEqual([
      [2, true, undefined],
      [3, false, 'Blank x1'],
      [4, false, 'Unknown level “z” of f'],
      [5, true, 'Outside the range of x1'],
      [6, true, 'Unusual combination of values'],
      [7, false, 'Infinite x1'],
    ])
  })

  test('is flagged for two common levels that never occur together', () => {
    const crossed = fileOf({ y: data.y, f: cycle([...'aabb']), g: cycle([...'uvuu']) })
    const flags = predict({ f: [...'abb'], g: [...'vuv'] }, { interactions: [['f', 'g']] }, crossed).map(
      ({ flag }) => flag,
    )
    expect(flags).toEqual([undefined, undefined, expect.stringMatching(/^No fitted row has .*g = v/)])
  })

  test('may spell a level in another case, unless it is short enough to mean something else', () => {
    const cased = fileOf({ y: data.y, f: cycle(['Control', 'AA']) })
    expect(predict({ f: ['CONTROL', 'Aa'] }, {}, cased).map(({ flag }) => flag)).toEqual([
      undefined,
      'Unknown level “Aa” of f',
    ])
  })

  test('needs dates where the first had dates, and numbers where it had numbers', () => {
    const dated = fileOf({ y: data.y, day: cycle(['2024-01-05', '2024-02-05', '2024-04-05']) })
    expect(predict({ day: ['20/03/2024', '20/03/2025'] }, {}, dated).map(({ flag }) => flag)).toEqual([
      undefined,
      'Outside the range of day',
    ])
    expect(() => predict({ day: [45371] }, {}, dated)).toThrow(/“day” in new.csv holds dates, but also “45371”/)
    expect(() => predict({ x1: ['2024-03-20'], x2: [0], f: [2] })).toThrow(
      /“x1” in new.csv holds dates, but the analysis/,
    )
  })

  test('with many predictors is not flagged for those that do not matter', () => {
    const wide = simulate({ n: 100, p: 200, effects: [3], correlation: 0 })
    const halves = [0, 50].map((from) =>
      rowsOf(
        wide,
        Array.from({ length: 50 }, (_, i) => from + i),
      ),
    )
    const flags = predict({ ...halves[1], x1: halves[1].x1.with(0, 99) }, { maxSize: 1 }, fileOf(halves[0])).map(
      ({ flag }) => flag,
    )
    expect(flags[0]).toBe('Outside the range of x1')
    expect(flags.filter(Boolean).length).toBeLessThan(8)
  })

  test('of the fitted rows has no flag, and is scored', () => {
    const run = analyse(table, {}, table)
    expect(run.result().predictions.filter(({ flag }) => flag)).toEqual([])
    const error = Math.sqrt(mean(fitted().map(({ Residual }) => Residual ** 2)))
    expect(textOf(run.section('predictions'))).toContain(`error is ${error.toPrecision(3)}`)
  })

  test('is refused for a missing column or a stray cell, by name', () => {
    expect(() => predict({ x1: [0], g: [1] })).toThrow(/new.csv lacks the columns “x2” and “f”.*has “x1” and “g”/)
    expect(() => predict({ x1: [0, 'low'], x2: [0, 1], f: [2, 2] })).toThrow(/“x1” in new.csv.*“low” in row 3/)
  })

  test('gives a new observation its own weight, or else the mean weight', () => {
    const weighted = fileOf({ ...numbers, w: cycle([1, 3]) })
    const rows = { x1: [0, 0, 0, 0], x2: [0, 0, 0, 0] }
    const noise = ({ sd, ofMean }) => sd ** 2 - ofMean.sd ** 2
    const [usual] = predict(rows, { weights: 'w' }, weighted).map(noise)
    const given = predict({ ...rows, w: [2, 8, '', -1] }, { weights: 'w' }, weighted)
    expect(given.slice(0, 3).map(noise)).toEqual(closeTo([usual, usual / 4, usual]))
    expect(given[3]).toMatchObject({ mean: null, flag: 'Weight of -1' })
  })

  test('goes through the preparation, with the means and cut points of the first', () => {
    const raw = { ...data, g: cycle(['a', 'A', 'b', 'c', 'a']) }
    const steps: Step[] = [
      { step: 'rename', column: 'x1', name: 'dose' },
      { step: 'missing', codes: ['-99'] },
      { step: 'compute', name: 'x1', formula: 'standardise(dose)^2 + mean(x2)' },
      { step: 'bins', name: 'band', column: 'x2', bins: { by: 'count', count: 3 } },
      { step: 'compute', name: 'top', formula: 'f = "3+"' },
      { step: 'merge-similar', column: 'g' },
      { step: 'merge', column: 'g', levels: ['a', 'b'], into: 'ab' },
      { step: 'exclude', rows: [2] },
      { step: 'edit', column: 'dose', row: 2, value: '50' },
    ]
    const prepared = prepare(fileOf(raw), steps).table
    const fields = { predictors: ['dose', 'x1', 'band', 'top', 'g'], priorMean: {} }
    const rows = [1, 3, 4, 7]
    const expected = fitted(prepared, fields)
    expect(means(predict(rowsOf(raw, rows), fields, prepared))).toEqual(
      closeTo(rows.map((row) => expected[row].Fitted)),
    )
    expect(predict({ ...rowsOf(raw, [1]), x2: [-99] }, fields, prepared)[0].flag).toBe('Blank band')
    expect(() => predict({ x1: [0], f: [2], g: ['a'] }, fields, prepared)).toThrow(/lacks the column “x2”,/)
  })
})

test('rows with a blank response are predicted, and all rows keep their numbers in the sheet', () => {
  const gaps = fileOf({ ...data, y: data.y.with(3, '').with(9, ''), x1: data['x1'].with(5, '').with(9, '') })
  const blanks = recordsOf(analyse(gaps).section('predictions'), 'predictions-of-blanks')
  const [expected] = predict(rowsOf(data, [3]), {}, gaps)
  expect(blanks).toMatchObject([
    { Row: 5, Predicted: expected.mean, Upper: expected.upper, 'Mean lower': expected.ofMean.lower },
    { Row: 11, Predicted: null, Note: 'Blank x1' },
  ])
  const rows = fitted(gaps)
  const [seventh] = predict(rowsOf(data, [6]), {}, gaps)
  expect(rows[5]).toMatchObject({ Row: 7, Fitted: null, Note: 'Blank x1' })
  expect(rows[6]).toMatchObject({ Row: 8, Residual: expect.closeTo(data.y[6] - seventh.mean, 9) })
})

describe('what if', () => {
  const whatIf = (view, from = table, fields = {}) => analyse(from, { ...fields, view }).section('what-if')

  test.each(['linear', 'gp'])('agrees with a second file of the same values, for %s', (analysis) => {
    const [expected] = predict({ x1: [5], x2: [1], f: ['3+'] }, { analysis })
    const section = whatIf({ whatIf: Object.entries({ x1: 5, x2: 1, f: '3+' }), whatIfAxis: 'x1' }, table, { analysis })
    const { layers } = section.blocks.find((block) => block.type === 'figures')!.figures[0]
    expect(layers.find(({ label }) => label === 'Your values')).toMatchObject({ x: [5], y: closeTo([expected.mean]) })
    expect(layers.find((layer) => layer.mark === 'band')!.upper.at(-1)).toBeCloseTo(expected.upper, 3)
    expect(textOf(section)).toContain('Outside the range of x1')
  })

  test('says so when a typed level no longer exists', () => {
    expect(textOf(whatIf({ whatIf: [['f', 'gone']], whatIfAxis: 'f' }))).toContain('f cannot be “gone”')
  })

  test('offers the predictors that matter among many, and any that was typed', () => {
    const wide = fileOf(simulate({ n: 50, p: 60, effects: Array(60).fill(0).with(44, 3), correlation: 0 }))
    const { blocks } = whatIf({ whatIf: [['x60', 1]] }, wide, { maxSize: 1 })
    const controls = blocks.flatMap((block) => (block.type === 'controls' ? block.controls : []))
    expect(controls.length).toBeLessThanOrEqual(15)
    expect(controls.map(({ label }) => label)).toEqual(expect.arrayContaining(['x45', 'x60']))
    expect(controls.at(-2)).toMatchObject({ key: 'whatIfAxis', value: 'x45' })
  })
})
