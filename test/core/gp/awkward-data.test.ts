import { describe, expect, it } from 'vitest'
import { createRandom } from '../../../core/numeric/random'
import { rmse } from '../../support/arithmetic'
import { analyse } from './support'

const random = createRandom(3)
const column = (length, cell) => Array.from({ length }, (_, i) => cell(i))
const [x, z] = [column(30, random.uniform), column(30, random.uniform)]
const y = x.map((value, i) => Math.sin(6 * value) + z[i] + 0.1 * random.normal())
const twice = (values) => [...values, ...values]
const predicted = ({ result }) => result.predictions.map(({ mean }) => mean)
const plain = analyse({ x, z, y })

const tables = {
  'five rows': { x: x.slice(0, 5), y: y.slice(0, 5) },
  'an exact line': { x, z, y: x.map((value, i) => 2 * value + z[i]) },
  'tied inputs': { x: x.map(Math.round), y },
  'twin inputs': { x, twin: x, y },
  'constant inputs': { x, one: x.map(() => 3), level: x.map(() => 'a'), y },
  'a factor alone': { group: column(30, (i) => 'abc'[i % 3]), y },
  'a level with one row': { group: column(30, (i) => (i ? 'a' : 'b')), x, y },
  'many levels': {
    group: column(60, (i) => `g${i % 30}`),
    x: column(60, random.uniform),
    y: column(60, (i) => (i % 30) / 9 + random.normal()),
  },
  'an outlying input': { x: x.with(0, 1e6), z, y },
  'a step': { x, y: x.map((value) => +(value > 0.5)) },
}
const settings = [
  {},
  { hyperparameters: 'maximum-likelihood', trend: 'linear', kernel: { kind: 'squared-exponential' } },
  { hyperparameters: { lengthScales: [1], signalSd: 1, noiseSd: 0 }, trend: 'none' },
  { approximation: 'inducing-points', lengthScales: 'shared' },
  { approximation: 'vecchia', kernel: { kind: 'exponential' } },
]

it.each(Object.keys(tables))('gives every section and sound intervals for %s', (name) => {
  for (const fields of settings) {
    const { sections, result, text } = analyse(tables[name], { ...fields, view: { open: ['slice'] } })
    expect(sections.flatMap(({ error }) => error ?? [])).toEqual([])
    expect(text).not.toMatch(/NaN|undefined|Infinity/)
    const unsound = result.predictions.filter(
      ({ lower, mean, upper, sd }) => !(lower < mean && mean < upper && sd > 0 && sd < Infinity),
    )
    expect(unsound).toEqual([])
  }
})

it('passes through a noise-free response', () => {
  const exact = x.map((value) => Math.sin(6 * value))
  expect(rmse(predicted(analyse({ x, y: exact })), exact)).toBeLessThan(1e-4)
})

it('gives the same fit in any units', () => {
  const wild = analyse({
    x: x.map((value) => 1e200 * value),
    z: z.map((value) => 1e6 + value),
    y: y.map((value) => 1e-170 * value),
  })
  expect(wild.fit.evidence.logBayesFactor).toBeCloseTo(plain.fit.evidence.logBayesFactor, 4)
  expect(
    rmse(
      predicted(wild).map((value) => 1e170 * value),
      predicted(plain),
    ),
  ).toBeLessThan(1e-5)
  expect(wild.result.hyperparameters.lengthScales[0].estimate / 1e200).toBeCloseTo(
    plain.result.hyperparameters.lengthScales[0].estimate,
    4,
  )
})

describe('copied rows', () => {
  it('count once, with a warning, when the table was pasted twice', () => {
    const doubled = analyse({ x: twice(x), z: twice(z), y: twice(y) })
    expect(predicted(doubled)).toEqual(twice(predicted(plain)))
    expect(doubled.text).toContain('30 rows repeat others exactly')
  })

  it('stay when they change nothing, or are a coarse response’s true replicates', () => {
    const withCopy = (values) => [...values, values[0]]
    expect(analyse({ x: withCopy(x), z: withCopy(z), y: withCopy(y) }).fit.distinctRows).toBeUndefined()
    const coarse = { dose: column(90, (i) => i % 3), y: column(90, (i) => Math.round((i % 3) + 0.5 * random.normal())) }
    expect(analyse(coarse).fit.distinctRows).toBeUndefined()
  })
})

it.each([
  [{ one: x.map(() => 1), y }, {}, /“one” is constant/],
  [
    { x, z, y },
    { hyperparameters: { lengthScales: [1, 2, 3], signalSd: 1, noiseSd: 1 } },
    /3 length scales for 2 predictors/,
  ],
  [{ x: [1, 2, 3], y: [1, 3, 2] }, { trend: 'linear' }, /linear trend .* 3 rows/],
  [{ ...Object.fromEntries(column(201, (j) => [`x${j}`, x])), y }, {}, /201 predictors .* limit is 200.* selection/],
  [{ x: column(8001, (i) => i), y: column(8001, Math.sin) }, { approximation: 'exact' }, /limited to 8,000 rows/],
])('refuses what it cannot fit, and says why (%#)', (data, fields, message) => {
  expect(() => analyse(data, fields)).toThrow(message)
})
