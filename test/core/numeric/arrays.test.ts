import fc from 'fast-check'
import { expect, test } from 'vitest'
import { byLargest, largest } from '../../../core/numeric/arrays'

test('the largest few are the start of the whole order, with ties in their own order', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -4, max: 4 })), fc.integer({ min: 1, max: 6 }), (values, count) => {
      expect(largest(values, count)).toEqual(byLargest(values).slice(0, count))
    }),
    { seed: 1 },
  )
  expect(largest([NaN, 1, NaN, 3], 3)).toEqual([3, 1])
})
