import { expect, test } from 'vitest'
import { readNumber } from '../../../renderer/ui/read-number'

test.each([
  ['0.354', 0.354],
  ['0,354', 0.354],
  [' −2,5 ', -2.5],
  ['.5', 0.5],
  ['1e-4', 1e-4],
])('reads %s', (text, value) => expect(readNumber(text, {})).toEqual({ value }))

test.each(['', 'abc', '0x10', '1e999', '1,234.5', '1 2'])('refuses “%s”', (text) => {
  expect(readNumber(text, {})).toEqual({ error: 'Enter a number.' })
})

test('asks where a comma could mean either', () => {
  expect(readNumber('1,681', {})).toEqual({ error: 'Write 1681 or 1.681.' })
})

test('names the limits', () => {
  expect(readNumber('2', { above: 2, below: 1000 })).toEqual({ error: 'Enter a number: above 2 and below 1000.' })
  expect(readNumber('1.5', { integer: true, min: 0 })).toEqual({ error: 'Enter a whole number: at least 0.' })
})
