import { expect, test } from 'vitest'
import { MAX_POINTS, scatterIndexes, tailIndexes } from '../../../core/report/thin'

test('a thinned scatter keeps its outliers and every phase of a cycle in the rows', () => {
  const x = Float64Array.from({ length: 120_000 }, (_, i) => i)
  const y = x.map((i) => i % 12)
  y[54_321] = 1000
  const kept = scatterIndexes(x, y)
  expect(kept.length).toBe(MAX_POINTS)
  expect(kept).toContain(54_321)
  for (let month = 0; month < 12; month++) expect(kept.filter((i) => i % 12 === month).length).toBeGreaterThan(60)
})

test('a thinned Q-Q plot keeps both tails whole', () => {
  const kept = tailIndexes(50_000)
  expect(new Set(kept).size).toBe(MAX_POINTS)
  expect(kept).toEqual(kept.toSorted((a, b) => a - b))
  expect([kept[99], kept.at(-100), kept.at(-1)]).toEqual([99, 49_900, 49_999])
})
