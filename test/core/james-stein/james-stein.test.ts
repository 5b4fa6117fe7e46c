import { expect, test } from 'vitest'
import { shrink } from '../../../core/james-stein/shrink'
import { createRandom } from '../../../core/numeric/random'
import { mean, standardError, sum } from '../../support/arithmetic'
import { analyse, fileOf, recordsOf, textOf } from '../analysis/support'

const y = [46.1, 49, 60, 54, 40.2, 50, 46.3, 50.9, 40.4, 51.5, 51.4, 59.5]
const run = (columns, fields) => analyse(fileOf(columns), { analysis: 'james-stein', ...fields })
const shrunk = (columns, fields) =>
  run(columns, fields)
    .result()
    .estimates.map((estimate) => estimate.shrunk)

test.each([
  ['mean', mean(y), 9],
  ['zero', 0, 10],
])('equal errors follow the textbook rule towards %s, as a number or as a column', (towards, centre, constant) => {
  const factor = 1 - (constant * 16) / sum(y.map((x) => (x - centre) ** 2))
  const expected = y.map((x) => expect.closeTo(centre + factor * (x - centre), 10))
  expect(shrunk({ y }, { standardError: 4, towards })).toEqual(expected)
  expect(shrunk({ y, se: y.map(() => 4) }, { standardError: 'se', towards })).toEqual(expected)
})

test('takes the positive part, and says that nothing tells the values apart', () => {
  expect(shrunk({ y }, { standardError: 40 })).toEqual(y.map(() => expect.closeTo(mean(y), 10)))
  expect(textOf(run({ y }, { standardError: 40 }).section('finding'))).toContain('move fully')
})

test.each([1, 1e-160, 1e160])('unequal errors solve the moment equation, in units of %d', (unit) => {
  const errors = y.map((_, i) => 10 ** ((i % 4) - 2))
  const fit = shrink(
    Float64Array.from(y, (x) => x * unit),
    Float64Array.from(errors, (error) => error * unit),
    'mean',
  )
  const [A, centre] = [(fit.trueSd / unit) ** 2, fit.centre / unit]
  const weights = errors.map((error) => 1 / (error ** 2 + A))
  expect(sum(y.map((x, i) => weights[i] * (x - centre)))).toBeCloseTo(0, 9)
  expect(sum(y.map((x, i) => weights[i] * (x - centre) ** 2))).toBeCloseTo(9, 9)
  expect(fit.shrunk[3] / unit).toBeCloseTo(centre + A * weights[3] * (y[3] - centre), 9)
})

test.each([
  ['zero', 3],
  ['zero', 10],
  ['mean', 4],
  ['mean', 10],
] as const)('towards %s in %d dimensions, the risk is below that of the raw estimates', (towards, m) => {
  const random = createRandom(m)
  for (const distance of [0, 1, 2]) {
    const truth = Float64Array.from({ length: m }, (_, i) => (distance * (i % 2 ? 1 : -1)) / Math.SQRT2)
    const loss = (estimates) => sum(truth.map((theta, i) => (estimates[i] - theta) ** 2))
    const gains = Array.from({ length: 3000 }, () => {
      const x = truth.map((theta) => theta + random.normal())
      return loss(x) - loss(shrink(x, new Float64Array(m).fill(1), towards).shrunk)
    })
    expect(mean(gains)).toBeGreaterThan(3 * standardError(gains))
  }
})

test.each([0.3, 1, 4])('with unequal errors and true values of SD %d, the risk falls and the intervals cover', (sd) => {
  const random = createRandom(2)
  const errors = Float64Array.from({ length: 15 }, (_, i) => 0.5 + i / 7)
  const rows = Array.from({ length: 600 }).flatMap(() => {
    const truth = errors.map(() => sd * random.normal())
    const x = truth.map((theta, i) => theta + errors[i] * random.normal())
    const fit = shrink(x, errors, 'mean')
    return Array.from(truth, (theta, i) => ({ raw: x[i] - theta, error: fit.shrunk[i] - theta, sd: fit.sd[i] }))
  })
  expect(mean(rows.map(({ raw, error }) => raw ** 2 - error ** 2))).toBeGreaterThan(0)
  expect(mean(rows.map(({ error, sd }) => Number(Math.abs(error) < 1.96 * sd)))).toBeGreaterThan(0.93)
})

test('a blank row keeps its place in the result, and the table has the sheet’s row numbers', () => {
  const columns = { name: [...'abcdef'], y: [1, 5, '', 2, 9, 4], se: [1, 2, 1, 1, 3, 1] }
  expect(shrunk(columns, { standardError: 'se' }).map((value) => value === null)).toEqual(
    columns.y.map((x) => x === ''),
  )
  const table = recordsOf(run(columns, { standardError: 'se' }).section('estimates'), 'estimates')
  expect(table[2]).toMatchObject({ Row: 5, name: 'd', Estimate: 2, SE: 1 })
})

test.each([
  [{ y }, {}, /Give the standard errors/],
  [{ y }, { standardError: 0 }, /standardError/],
  [{ y }, { standardError: 'y' }, /another column/],
  [{ y: [1, 2, 4] }, { standardError: 1 }, /at least 4 estimates.*towards zero/],
  [{ y: [1, 2, 4, 8], se: [1, 0, 1, 1] }, { standardError: 'se' }, /“se” is 0 in row 3/],
  [{ y: [1, 2, 4, 8], se: [...'aabb'] }, { standardError: 'se' }, /standard error “se” holds text/],
])('refuses bad input by name: %#', (columns, fields, message) => {
  expect(() => run(columns, fields)).toThrow(message)
})
