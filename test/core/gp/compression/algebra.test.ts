import { describe, expect, test } from 'vitest'
import { findComponents, withoutOwnNoise } from '../../../../core/gp/compression/components'
import { eigenpairs } from '../../../../core/gp/compression/eigen'
import { combineRows, formsGram, gramOf, project } from '../../../../core/gp/compression/products'
import { dimensionsToAverage, randomDirections } from '../../../../core/gp/compression/projections'
import { stackingWeights } from '../../../../core/gp/compression/stacking'
import { range } from '../../../../core/numeric/arrays'
import { createRandom } from '../../../../core/numeric/random'
import { dot, mean, sd } from '../../../support/arithmetic'
import { sampleOf } from '../support'
import { encoded, latentProblem, runtime } from './support'

const random = createRandom(4)
const normals = (count) => Float64Array.from({ length: count }, random.normal)
const centred = (values, centre = mean(values)) => values.map((value) => value - centre)
const divided = (values, by) => values.map((value) => value / by)
const standardised = (values) => divided(centred(values), sd(values))
const combination = (vectors, weights) =>
  vectors[0].map((_, i) => vectors.reduce((sum, vector, k) => sum + weights[k] * vector[i], 0))
const expectClose = (actual, expected, digits = 9) =>
  expect(Math.max(...actual.map((value, i) => Math.abs(value - expected[i])))).toBeCloseTo(0, digits)

/** By power iteration on the columns' cross-products, one component after another. */
function plainComponents(columns, count) {
  let rest = columns.map((column) => centred(column))
  return Array.from({ length: count }, () => {
    let [direction, scores] = [normals(rest.length), rest[0]]
    for (let step = 0; step < 150; step++) {
      scores = combination(rest, direction)
      direction = Float64Array.from(rest, (column) => dot(column, scores))
      direction = divided(direction, Math.hypot(...direction))
    }
    rest = rest.map((column, j) => column.map((value, i) => value - direction[j] * scores[i]))
    return { direction, variance: sd(scores) ** 2 }
  })
}

describe('products with the table', () => {
  test.each([
    [7, 1],
    [33, 301],
    [101, 13],
  ])('match plain sums for %i rows and %i columns', (n, p) => {
    const columns = Array.from({ length: p }, (_, j) => normals(n).map((value) => 1e3 + value * (j + 1)))
    const [x, plain] = [encoded(sampleOf(columns, normals(n)), 'standardised'), columns.map(standardised)]
    const [v, u] = [normals(p), normals(n)]
    const back = plain.map((column) => dot(column, u))
    const gram = gramOf(x, runtime)
    expectClose(project(x, [v], runtime)[0], combination(plain, v))
    expectClose(combineRows(x, [u], runtime)[0], back)
    expectClose(gram.times([u], runtime)[0], combination(plain, back), 8)
    expectClose(
      gram.diagonal,
      u.map((_, i) => plain.reduce((sum, column) => sum + column[i] ** 2, 0)),
      8,
    )
  })

  test('put any two levels of a factor equally far apart, and skip a constant', () => {
    const sample = sampleOf(
      [
        [0, 1, 2, 2, 0, 2],
        [5, 5, 5, 5, 5, 5],
      ],
      normals(6),
      { 0: ['a', 'b', 'c', 'unused'] },
    )
    const x = encoded(sample, 'standardised')
    const z = project(x, randomDirections(4, 4, 1), runtime)
    const distance = (a, b) => Math.hypot(...z.map((scores) => scores[a] - scores[b]))
    expect([...x.encoding.predictors]).toEqual([0, 0, 0, 0])
    expectClose([distance(0, 2), distance(1, 2), distance(2, 3)], [distance(0, 1), distance(0, 1), 0])
    expect(z.reduce((sum, scores) => sum + sd(scores) ** 2, 0)).toBeCloseTo(1, 9)
    expect(x.encoding.variances.reduce((sum, variance) => sum + variance)).toBeCloseTo(1, 9)
  })
})

describe('random projections', () => {
  test.each([
    [12, 12],
    [9, 500],
  ])('%i directions in %i columns are orthonormal, and fewer are the first of them', (m, p) => {
    const directions = randomDirections(m, p, 3)
    directions.forEach((a, i) =>
      expectClose(
        directions.map((b) => dot(a, b)),
        directions.map((_, j) => +(i === j)),
        8,
      ),
    )
    expectClose(randomDirections(5, p, 3)[4], directions[4])
    expect(randomDirections(1, p, 4)[0]).not.toEqual(directions[0])
  })

  test('take every dimension from ⌈2 log p⌉ for few rows, and five with both ends for many', () => {
    expect(dimensionsToAverage(20_000, 100, 100)).toEqual([...range(20, 101)])
    expect(dimensionsToAverage(20_000, 100, 5000)).toEqual([20, 40, 60, 80, 100])
    expect(dimensionsToAverage(1, 1, 50)).toEqual([1])
  })
})

describe('principal components', () => {
  test('eigenpairs solve A v = λ v, also where eigenvalues repeat', () => {
    const roots = Array.from({ length: 9 }, () => normals(5))
    const matrix = roots.map((a) => Float64Array.from(roots, (b) => dot(a, b) + (a === b ? 2 : 0)))
    const pairs = eigenpairs(matrix)
    for (const { value, vector } of pairs)
      expectClose(
        matrix.map((row) => dot(row, vector)),
        vector.map((entry) => value * entry),
      )
    expectClose(
      pairs.slice(5).map(({ value }) => value),
      [2, 2, 2, 2],
    )
    expect(dot(pairs[6].vector, pairs[7].vector)).toBeCloseTo(0, 9)
  })

  test.each([
    [40, 60, true],
    [90, 20, false],
  ])('of some of %i rows in %i columns are those of a plain method on those rows alone', (n, p, formed) => {
    const { train } = latentProblem({ n, p, test: 0 })
    const x = encoded(sampleOf(train.values, train.y), 'standardised')
    const [rows, columns] = [range(8, n), train.values.map(standardised)]
    const start = project(x, randomDirections(13, p, 1), runtime)
    const [found] = findComponents({ gram: gramOf(x, runtime), start, passes: 5 }, [rows], runtime)
    expect(formsGram(n, p)).toBe(formed)
    plainComponents(
      columns.map((column) => column.slice(8)),
      3,
    ).forEach(({ direction, variance }, k) => {
      const sign = Math.sign(dot(combineRows(x, [found.rowWeights[k]], runtime)[0], direction))
      expect(found.variances[k] / variance).toBeCloseTo(1, 6)
      expectClose(
        found.scores[k].map((score) => sign * score),
        combination(columns, direction),
        3,
      )
    })
  })

  test('give the rows that they came from scores of the same size as new rows, in spite of much noise', () => {
    const { train } = latentProblem({ n: 260, p: 1500, hidden: 1, blur: 6, test: 0, f: (z) => z[0], noise: 0 })
    const x = encoded(sampleOf(train.values, train.y), 'original')
    const rows = range(0, 60)
    const search = { gram: gramOf(x, runtime), start: project(x, randomDirections(11, 1500, 1), runtime), passes: 8 }
    const [found] = findComponents(search, [rows], runtime)
    const slope = (scores, from, to) => {
      const z = centred(train.y.slice(from, to))
      return dot(z, scores.slice(from, to)) / dot(z, z)
    }
    const ratio = (scores) => slope(scores, 0, 60) / slope(scores, 60, 260)
    expect(ratio(found.scores[0])).toBeGreaterThan(2)
    expect(ratio(withoutOwnNoise(found, rows)[0])).toBeCloseTo(1, 0.5)
  })
})

test('stacking finds the weights that a grid search does', () => {
  const logDensities = Array.from(normals(80), (y) => [-0.8, 0.9, 4].map((centre) => -((y - centre) ** 2)))
  const score = (weights) => mean(logDensities.map((row) => Math.log(dot(row.map(Math.exp), weights))))
  const grid = Array.from(range(0, 51 * 51), (k) => [(k % 51) / 50, Math.floor(k / 51) / 50]).filter(
    ([a, b]) => a + b <= 1,
  )
  const best = Math.max(...grid.map(([a, b]) => score([a, b, 1 - a - b])))
  const weights = stackingWeights(logDensities)
  expect(weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 9)
  expect(score(weights)).toBeGreaterThan(best - 1e-4)
})
