import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fitLines, wrapText } from '../../../core/report/wrap'

const length = (text) => [...text].length

test('wrapped text fits its width and loses nothing', () => {
  const text = fc.string({ unit: fc.constantFrom(...'abc  _-:/1売上é😀\n'), maxLength: 80 })
  const check = (text, width) => {
    const lines = wrapText(text, width, length)
    expect(Math.max(...lines.map(length))).toBeLessThanOrEqual(width)
    expect(lines.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''))
  }
  fc.assert(fc.property(text, fc.integer({ min: 1, max: 30 }), check), { seed: 1 })
})

test('names break between their parts', () => {
  expect(wrapText('gross_domestic_product', 16, length)).toEqual(['gross_domestic_', 'product'])
})

test('a label that is too long keeps its distinguishing end', () => {
  expect(fitLines('How much do you agree with statement 17', 14, length)).toEqual(['How much do', 'you agr…ent 17'])
})
