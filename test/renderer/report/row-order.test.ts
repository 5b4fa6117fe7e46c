import fc from 'fast-check'
import { expect, test } from 'vitest'
import { firstRows, matchingRows } from '../../../renderer/report/row-order'
import { applyViewChange } from '../../../renderer/report/view-change'

const tableOf = (format, values) => ({ columns: [{ label: 'a', format, values }] })

test('the first rows are those of a full, stable sort with blanks last', () => {
  const cell = fc.oneof(fc.integer({ min: -9, max: 9 }), fc.constantFrom(null, NaN, Infinity))
  const check = (values, descending, count) => {
    const table = tableOf('number', values)
    const blank = (row) => values[row] === null || Number.isNaN(values[row])
    const rows = [...values.keys()]
    const sorted = rows
      .filter((row) => !blank(row))
      .sort((a, b) => (values[a] - values[b] || 0) * (descending ? -1 : 1))
    expect(firstRows(table, matchingRows(table, ''), { label: 'a', descending }, count)).toEqual(
      [...sorted, ...rows.filter(blank)].slice(0, count),
    )
  }
  fc.assert(
    fc.property(fc.array(cell, { maxLength: 3000, size: 'max' }), fc.boolean(), fc.integer({ min: 1, max: 60 }), check),
    { seed: 1, numRuns: 30 },
  )
})

test('names are found in any case, and sort by the numbers in them', () => {
  const table = tableOf('text', ['x10', 'y1', 'X2', null, 'x1'])
  expect(firstRows(table, matchingRows(table, ' x'), { label: 'a', descending: false }, 9)).toEqual([4, 2, 0])
})

test('a control changes one entry of a view, whatever its name', () => {
  const view = {
    level: 0.95,
    whatIf: [
      ['__proto__', 1],
      ['b', 2],
    ],
  }
  expect(applyViewChange(view, { key: 'whatIf', entry: '__proto__', value: 5 }).whatIf).toEqual([
    ['__proto__', 5],
    ['b', 2],
  ])
  expect(applyViewChange(view, { key: 'level', value: 0.9 })).toEqual({ ...view, level: 0.9 })
  expect(view.whatIf[0][1]).toBe(1)
})
