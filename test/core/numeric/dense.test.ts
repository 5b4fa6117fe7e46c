import { describe, expect, it } from 'vitest'
import * as dense from '../../../core/numeric/dense'
import { workspace } from '../../../core/numeric/dense/workspace'
import { createRandom } from '../../../core/numeric/random'
import { inlineRuntime } from '../../../core/runtime'

const { fromRows, scoped, toRows } = dense
const random = createRandom(1)
const build = (rows, columns, cell) =>
  Array.from({ length: rows }, (_, i) => Array.from({ length: columns }, (_, j) => cell(i, j)))
const noise = (rows, columns) => build(rows, columns, random.normal)
const transpose = (a) => build(a[0].length, a.length, (i, j) => a[j][i])
const lowerOf = (a) => build(a.length, a.length, (i, j) => (j <= i ? a[i][j] : 0))
const sum = (count, term) => {
  let total = 0
  for (let k = 0; k < count; k++) total += term(k)
  return total
}
const times = (a, b) => build(a.length, b[0].length, (i, j) => sum(b.length, (k) => a[i][k] * b[k][j]))
const gap = (a, b) => Math.max(...a.map((row, i) => Math.max(...row.map((value, j) => Math.abs(value - b[i][j])))))
const positiveDefinite = (n) =>
  build(n, n, (i, j) => Math.exp(-Math.abs(i - j) / 9) * Math.cos(i - j) + (i === j ? 1 + (i % 3) : 0))

describe('products', () => {
  it.each([
    [1, 1, 1],
    [1, 13, 22],
    [1, 6, 9],
    [3, 5, 2],
    [4, 4, 4],
    [7, 259, 5],
    [261, 6, 3],
    [9, 10, 517],
  ])('match the plain sum at %i × %i × %i', (m, n, k) =>
    scoped(() => {
      const [a, b, c] = [noise(m, k), noise(k, n), noise(m, n)]
      const plain = times(a, b)
      for (const transposeA of [false, true]) {
        for (const transposeB of [false, true]) {
          const [left, right] = [fromRows(transposeA ? transpose(a) : a), fromRows(transposeB ? transpose(b) : b)]
          const result = dense.addProduct(fromRows(c), left, right, { transposeA, transposeB, scale: -2 })
          expect(
            gap(
              toRows(result),
              build(m, n, (i, j) => c[i][j] - 2 * plain[i][j]),
            ),
          ).toBeLessThan(1e-11)
        }
      }
    }),
  )

  it('write nothing outside a block', () =>
    scoped(() => {
      const whole = dense.zeros(9, 9)
      dense.addProduct(dense.block(whole, 1, 2, 5, 3), fromRows(build(5, 2, () => 1)), fromRows(build(2, 3, () => 1)))
      expect(
        gap(
          toRows(whole),
          build(9, 9, (i, j) => (i >= 1 && i < 6 && j >= 2 && j < 5 ? 2 : 0)),
        ),
      ).toBe(0)
    }))
})

describe('Cholesky', () => {
  it.each([1, 2, 3, 4, 5, 31, 66, 256, 257, 523])('factors, solves and inverts %i rows', (n) =>
    scoped(() => {
      const a = positiveDefinite(n)
      const l = fromRows(build(n, n, (i, j) => (j <= i ? a[i][j] : NaN)))
      expect(dense.cholesky(l)).toBe(true)
      const plain = lowerOf(toRows(l))
      const x = noise(6, n)
      expect(gap(times(times(x, plain), transpose(plain)), times(x, a))).toBeLessThan(1e-11)
      expect(gap(toRows(dense.solveRows(l, fromRows(times(x, transpose(plain))))), x)).toBeLessThan(1e-11)
      expect(gap(toRows(dense.solveRowsTransposed(l, fromRows(times(x, plain)))), x)).toBeLessThan(1e-11)
      const half = toRows(dense.inverse(l))
      const inverse = build(n, n, (i, j) => half[Math.max(i, j)][Math.min(i, j)])
      expect(gap(times(times(x, a), inverse), x)).toBeLessThan(1e-11)
    }),
  )

  it('gives the determinant, and refuses what is not positive definite', () =>
    scoped(() => {
      const a = fromRows([
        [4, 0],
        [1, 3],
      ])
      dense.cholesky(a)
      expect(dense.logDeterminant(a)).toBeCloseTo(Math.log(11), 14)
      for (const corner of [0.25, -1, NaN, Infinity])
        expect(
          dense.cholesky(
            fromRows([
              [4, 0],
              [1, corner],
            ]),
          ),
        ).toBe(false)
    }))

  it('gives the same digits however the work is split', () => {
    const a = positiveDefinite(701)
    const [one, ...others] = [1, 2, 7].map((threads) =>
      scoped(() => {
        const runtime = { ...inlineRuntime(), threads }
        const l = fromRows(a)
        dense.cholesky(l, runtime)
        return lowerOf(toRows(dense.inverse(l, runtime)))
      }),
    )
    for (const other of others) expect(gap(one, other)).toBe(0)
  })
})

describe('pairs of points', () => {
  it.each([
    [1, 1],
    [5, 9],
    [17, 8],
  ])('match the plain sums for %i and %i points', (m, n) =>
    scoped(() => {
      const caps = [Infinity, 0.5, Infinity]
      const [a, b, u, v] = [noise(3, m), noise(3, n), noise(m, n), noise(m, n)]
      const [from, to] = [a, b].map((points) => ({ coordinates: fromRows(points), caps: fromRows([caps]) }))
      const term = (j, i, k) => Math.min((a[j][i] - b[j][k]) ** 2, caps[j])
      const distances = dense.squaredDistances(from, to, { base: fromRows(u), scale: -1 })
      expect(
        gap(
          toRows(distances),
          build(m, n, (i, k) => u[i][k] - sum(3, (j) => term(j, i, k))),
        ),
      ).toBeLessThan(1e-13)
      const sums = dense.distanceSums(fromRows(u), fromRows(v), from, to)
      expect(
        gap(
          toRows(sums),
          build(3, m, (j, i) => sum(n, (k) => u[i][k] * v[i][k] * term(j, i, k))),
        ),
      ).toBeLessThan(1e-12)
    }),
  )

  it.each([(x) => Math.exp(-x / 2), (x) => Math.exp(-Math.sqrt(x))])('tabulates %s to rounding', (f) =>
    scoped(() => {
      const x = [0, 1e-300, 1, 2, 1e9, 1e300, Infinity, ...build(1, 4000, () => Math.exp(6 * random.normal()))[0]]
      const values = fromRows([[...x, -1e-17]])
      dense.applyTable(values, values, dense.tabulate(f))
      expect(gap(toRows(values), [[...x.map(f), 1]])).toBeLessThan(4e-15)
    }),
  )
})

it('reuses its memory, also after an error', () => {
  const work = () => scoped(() => dense.zeros(1500, 1500).data[0].missing.property)
  expect(work).toThrow(TypeError)
  const { byteLength } = workspace().memory.buffer
  for (let i = 0; i < 20; i++) expect(work).toThrow(TypeError)
  expect(workspace().memory.buffer.byteLength).toBe(byteLength)
  expect(() => dense.zeros(1, 1)).toThrow(/scoped/)
})
