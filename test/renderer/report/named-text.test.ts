import { expect, test } from 'vitest'
import { splitAtNames } from '../../../renderer/report/named-text'

const namesIn = (text, names) => splitAtNames(text, names).filter((_, k) => k % 2)

test('names in a sentence are found as whole words, whatever characters they hold', () => {
  const names = ['y', 'Pay', 'Pay (1-5) [€]?', 'a', '99', 's', 'x.*']
  const text = 'Pay (1-5) [€]? (> 99%) very probably helps y, and so does a firm’s Pay:x.*.'
  expect(namesIn(text, names)).toEqual(['Pay (1-5) [€]?', 'y', 'Pay', 'x.*'])
  expect(splitAtNames(text, names).join('')).toBe(text)
})
