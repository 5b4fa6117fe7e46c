import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { formatColumns, unpadded } from '../../../core/report/cells'
import * as format from '../../../core/report/format'

const spaced = (text) => text.replaceAll('\u00a0', ' ')
const readBack = (text) => Number(text.normalize('NFKC').replace(' × 10', 'e').replaceAll('−', '-').replaceAll(',', ''))
const cells = (kind, values, extra = {}) =>
  formatColumns([{ label: 'x', format: kind, values, ...extra }], [...values.keys()])[0]
const plain = (...args) => cells(...args).map((cell) => spaced(unpadded(cell)))
const ordinary = fc.double({ min: -1e300, max: 1e300, noNaN: true }).filter((x) => Math.abs(x) > 1e-300)

describe('numbers in sentences', () => {
  test.each([
    [0, '0'],
    [-0, '0'],
    [-1.2, '−1.20'],
    [0.012345, '0.0123'],
    [9.996, '10.0'],
    [12345.6, '12,346'],
    [1.5e-7, '1.50 × 10⁻⁷'],
    [-2e12, '−2.00 × 10¹²'],
    [NaN, ''],
  ])('%d is %s', (value, text) => expect(spaced(format.formatNumber(value))).toBe(text))

  test('any number reads back to three digits', () => {
    const close = (x) => Math.abs(readBack(format.formatNumber(x)) / x - 1) <= 0.00501
    fc.assert(fc.property(ordinary, close), { seed: 1, numRuns: 500 })
  })

  test('a probability is never shown as certain', () => {
    const texts = [0, 1e-20, 0.0009, 0.001, 0.5, 0.9994, 1].map((p) => spaced(format.formatProbability(p)))
    expect(texts).toEqual(['< 0.001', '< 0.001', '< 0.001', '0.001', '0.500', '> 0.999', '> 0.999'])
    expect([0, 0.004, 0.874, 0.996, 1].map((p) => spaced(format.formatChance(p)))).toEqual([
      '< 1%',
      '< 1%',
      '87%',
      '> 99%',
      '> 99%',
    ])
    expect([0, 0.95, 0.9999, 1].map((p) => spaced(format.formatPercent(p)))).toEqual(['0%', '95%', '> 99.9%', '100%'])
  })

  test('a Bayes factor is never infinite or zero', () => {
    const texts = [0, Math.log(25.04), 5000 * Math.LN10, -5000 * Math.LN10 + Math.LN2, Infinity].map(
      format.formatBayesFactor,
    )
    expect(texts.map(spaced)).toEqual(['1.00', '25.0', '1.00 × 10⁵⁰⁰⁰', '2.00 × 10⁻⁵⁰⁰⁰', '> 10¹⁵'])
  })

  test('names are listed in a sentence', () => {
    expect([[], ['a'], ['a', 'b'], [...'abc']].map((names) => format.listNames(names))).toEqual([
      '',
      'a',
      'a and b',
      'a, b and c',
    ])
    expect(format.listNames([...'abcdef'], 3)).toBe('a, b and 4 others')
  })
})

describe('columns', () => {
  test('share their decimals, but no value loses its digits', () => {
    expect(plain('number', [1.5, -12.25, 3, 0.0012, 0, null, NaN])).toEqual([
      '1.50',
      '−12.25',
      '3.00',
      '0.0012',
      '0.00',
      '',
      '',
    ])
    const keepsDigits = (values) =>
      cells('number', values).every((cell, k) => Math.abs(readBack(unpadded(cell)) / values[k] - 1) < 0.051)
    fc.assert(
      fc.property(
        fc.array(
          fc.oneof(
            ordinary,
            fc.integer({ min: 1, max: 1e6 }).map((k) => k / 977),
          ),
        ),
        keepsDigits,
      ),
      { seed: 1 },
    )
  })

  test('agree in decimals with their neighbours of a like size', () => {
    const columns = [[0.4321], [2.34567], [1234.5678]].map((values) => ({
      label: '',
      format: 'number' as const,
      values,
    }))
    expect(formatColumns(columns, [0]).flat()).toEqual(['0.432', '2.346', '1,235'])
  })

  test('stay narrow where their values span many powers of ten', () => {
    expect(cells('number', [206562.31, 0.00025, 1.5, 0.6])).toEqual(['206,562', '0.00025', '1.50', '0.60'])
  })

  test('add no zeros to measurements with few decimals', () => {
    expect(plain('number', [1.5, 2, 7.1])).toEqual(['1.5', '2.0', '7.1'])
  })

  test('show a Bayes factor that is only a bound as one', () => {
    const logs = [500, 25, 0.02].map(Math.log)
    expect(plain('bayes-factor', logs, { bounded: [0, 2] })).toEqual(['> 500', '25.0', '< 0.020'])
  })

  test('line up their points', () => {
    const padded = cells('number', [123.5, 1.25, 0.0012, -3.5])
    expect(new Set(padded.map((cell) => cell.length - cell.search(/[.\u2008]/))).size).toBe(1)
  })

  test('tell apart values that differ only in late digits', () => {
    expect(new Set(plain('number', [1990.12, 1990.25, 1990.31])).size).toBe(3)
  })

  test('show certainty only where it holds by construction', () => {
    expect(plain('probability', [1, 1, 0.4, 0], { certain: [0] })).toEqual(['1.000', '> 0.999', '0.400', '< 0.001'])
  })

  test('keep the digits of probabilities that are all small', () => {
    expect(plain('probability', [0.02, 0.00031, 2e-9])).toEqual(['0.020', '0.00031', '2.0 × 10⁻⁹'])
  })
})
