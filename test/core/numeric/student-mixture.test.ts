import tCdf from '@stdlib/stats-base-dists-t-cdf'
import { expect, test } from 'vitest'
import { student } from '../../../core/numeric/student'
import * as mixtures from '../../../core/numeric/student-mixture'

test.each([1, 2, 3, 12, 441, 1e6])('the tabulated t distribution matches the direct one at df = %d', (df) => {
  for (let t = -30; t < 30; t += 0.173) expect(Math.abs(student(df).cdf(t) - tCdf(t, df))).toBeLessThan(5e-9)
  expect([student(df).cdf(-Infinity), student(df).cdf(Infinity)].map((p) => +p.toFixed(9))).toEqual([0, 1])
})

test.each([1, 3, 441, Infinity])('the tabulated density matches the direct one at df = %d', (df) => {
  const { roughDensity, logDensity } = student(df)
  for (let t = -30; t < 30; t += 0.173) expect(Math.abs(roughDensity(t) - Math.exp(logDensity(t)))).toBeLessThan(1e-6)
})

test.each([
  [1, 12.706204736],
  [10, 2.228138852],
  [1e7, 1.959964222],
  [Infinity, 1.959963985],
])('one component has the textbook interval at df = %d', (df, critical) => {
  const { lower, upper } = mixtures.mixtureInterval([{ weight: 1, centre: 5, scale: 2, df }], 0.95)
  expect(lower).toBeCloseTo(5 - 2 * critical, 5)
  expect(upper).toBeCloseTo(5 + 2 * critical, 5)
})

const spikeAndSlab = [
  { weight: 0.3, centre: 0, scale: 0, df: 9 },
  { weight: 0.5, centre: 4, scale: 1, df: 9 },
  { weight: 0.2, centre: 40, scale: 0.01, df: 5 },
]

test('quantiles invert the distribution and stop at a point mass', () => {
  expect(mixtures.mixtureQuantile(spikeAndSlab, 0.025)).toBe(0)
  for (const p of [1e-4, 0.31, 0.79, 0.81, 0.999]) {
    expect(mixtures.mixtureCdf(spikeAndSlab, mixtures.mixtureQuantile(spikeAndSlab, p))).toBeCloseTo(p, 8)
  }
})

test('the density is the slope of the distribution, and the moments follow the textbook', () => {
  const slope = (mixtures.mixtureCdf(spikeAndSlab, 3.01) - mixtures.mixtureCdf(spikeAndSlab, 2.99)) / 0.02
  expect(mixtures.densityCurve(spikeAndSlab, [3])[0]).toBeCloseTo(slope, 5)
  expect(mixtures.mixtureLogDensity(spikeAndSlab, 3)).toBeCloseTo(Math.log(slope), 4)
  const { mean, sd } = mixtures.mixtureMoments(spikeAndSlab)
  expect(mean).toBeCloseTo(10, 12)
  expect(sd ** 2).toBeCloseTo(0.5 * (16 + 9 / 7) + 0.2 * (1600 + 1e-4 * (5 / 3)) - 100, 9)
})
