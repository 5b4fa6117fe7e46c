import fc from 'fast-check'
import { expect, test } from 'vitest'
import { medianInPlace } from '../../../core/numeric/median'

test('the median is that of the sorted values', () => {
  const property = fc.property(
    fc.array(fc.integer({ min: -9, max: 30 }), { minLength: 1, maxLength: 60 }),
    (values) => {
      const sorted = values.toSorted((a, b) => a - b)
      const expected = (sorted[values.length >> 1] + sorted[(values.length - 1) >> 1]) / 2
      expect(medianInPlace(Float64Array.from(values))).toBe(expected)
    },
  )
  fc.assert(property, { seed: 1, numRuns: 300 })
})
