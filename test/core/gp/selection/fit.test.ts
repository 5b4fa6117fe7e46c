import { expect, test } from 'vitest'
import { Cancelled } from '../../../../core/errors'
import { logLikelihood } from '../../../../core/gp/model/exact'
import { intervalOf } from '../../../../core/gp/selection/relevance'
import { ripplingPair } from '../../../../core/gp/selection/screening'
import { blockLogLikelihood, partitionRows } from '../../../../core/gp/selection/spike/blocks'
import { createRandom } from '../../../../core/numeric/random'
import { inlineRuntime } from '../../../../core/runtime'
import { friedman, sampleOf, simulate } from '../support'
import { probabilities, problemOf, select, selected, shrinkagePriors } from './support'

const SPIKE = 'spike-and-slab'

test('six inputs are found among 500 with 100 rows', () => {
  const savitsky = (x) => x[0] + x[1] + x[2] + x[3] + Math.sin(3 * x[4]) + Math.sin(5 * x[5])
  const fit = select(simulate(100, 500, savitsky, 0.05).sample, SPIKE, 0.1)
  expect(selected(fit)).toEqual([0, 1, 2, 3, 4, 5])
  expect(fit.sets![0].probability).toBeGreaterThan(0.9)
})

test('nothing is selected from pure noise', () => {
  const fit = select(simulate(50, 60, () => 0, 1).sample, SPIKE, 0.2)
  expect(Math.max(...probabilities(fit))).toBeLessThan(0.2)
  expect(fit.sets![0].inputs).toEqual([])
})

test('a pair that matters only together is found', () => {
  const { sample } = simulate(70, 80, (x) => 12 * (x[10] - 0.5) * (x[50] - 0.5), 0.3)
  expect(selected(select(sample, SPIKE, 0.1))).toEqual([10, 50])
})

test('three inputs that matter only together are found among a few', () => {
  const { sample } = simulate(90, 10, (x) => 40 * (x[1] - 0.5) * (x[4] - 0.5) * (x[7] - 0.5), 0.1)
  expect(selected(select(sample, SPIKE, 0.1))).toEqual([1, 4, 7])
})

test('screening sees a ripple in two inputs, and none in noise', () => {
  const pairIn = (f) => {
    const problem = problemOf(simulate(300, 30, f, 0.1).sample)
    return ripplingPair(problem, [...problem.inputs.keys()], problem.y)
  }
  expect(pairIn((x) => Math.sin(13 * x[20]) * Math.cos(13 * x[3]))).toEqual([20, 3])
  expect(pairIn(() => 0)).toBeUndefined()
})

const withDuplicate = () => {
  const { values, observed } = simulate(40, 8, (x) => Math.sin(5 * x[0]) + x[1], 0.1)
  return sampleOf([...values, values[0]], observed)
}

test('a duplicated column shares its probability equally', () => {
  const fit = select(withDuplicate(), SPIKE, 1)
  const [first, copy] = [0, 8].map((j) => fit.inclusion![j])
  expect(Math.abs(first.probability - copy.probability)).toBeLessThan(4 * (first.error + copy.error))
  expect(Math.max(first.error, copy.error)).toBeLessThan(0.025)
  expect(fit.sets!.every(({ inputs }) => inputs.includes(0) || inputs.includes(8))).toBe(true)
})

test('under the horseshoe, a duplicated column shares its relevance', () => {
  const { shares } = select(withDuplicate(), 'horseshoe', 0.1).relevance
  expect(Math.min(shares[0], shares[8])).toBeGreaterThan(0.15)
})

test('a factor is in or out whole, whatever the order of its levels, and a constant is never in', () => {
  const random = createRandom(5)
  const { values, observed } = simulate(60, 3, (x) => 2 * x[0], 0.2)
  const [matters, idle] = [0, 1].map(() => Array.from(observed, () => random.integer(5)))
  const y = observed.map((value, i) => value + [0, 1, -1, 1, 0][matters[i]])
  const levels = { 3: [...'abcde'], 4: [...'abcde'] }
  const fits = [matters, matters.map((code) => (3 * code + 1) % 5)].map((codes) =>
    select(sampleOf([...values, codes, idle, y.map(() => 7)], y, levels), SPIKE, 0.3),
  )
  for (const fit of fits) {
    expect(selected(fit)).toEqual([0, 3])
    expect(probabilities(fit)[5]).toBe(0)
  }
  expect(fits[0].relevance.shares[3]).toBeCloseTo(fits[1].relevance.shares[3], 1)
})

test.each(shrinkagePriors)('%s gives intervals that hold the true shares', (kind) => {
  const { sample, values } = simulate(60, 8, (x) => 2 * x[0] + Math.sin(2 * Math.PI * x[1]), 0.15)
  const variance = (terms) =>
    terms.reduce((sum, term) => sum + term * term, 0) / 60 - (terms.reduce((sum, term) => sum + term) / 60) ** 2
  const [line, wave] = [values[0].map((x) => 2 * x), values[1].map((x) => Math.sin(2 * Math.PI * x))].map(variance)
  const { sharesByInput } = select(sample, kind, 0.2).relevance
  const [first, , ...idle] = sharesByInput.map((shares) => intervalOf(shares, 0.99))
  expect(first.lower).toBeLessThan(line / (line + wave))
  expect(first.upper).toBeGreaterThan(line / (line + wave))
  expect(first.upper - first.lower).toBeLessThan(0.25)
  expect(Math.max(...idle.map(({ upper }) => upper))).toBeLessThan(0.05)
})

test.each(['constant', 'linear', 'none'])(
  'the partitioned likelihood is exact with one block, under a %s trend',
  (trend) => {
    const problem = problemOf(simulate(50, 5, friedman, 1).sample, { trend })
    const at = { inputs: [0, 3, 1], theta: [0.5, 0.1, 0.3], g: 200 }
    const partition = { inducing: Int32Array.of(3, 40, 7), blocks: [Int32Array.from(problem.y.keys())] }
    expect(blockLogLikelihood(problem, at, partition)).toBeCloseTo(logLikelihood(problem, at), 7)
  },
)

test.each([
  ['smooth', friedman, 1, { inputs: [0, 1, 2, 3, 4], theta: [0.1, 0.1, 0.06, 0.015, 0.008], g: 5000 }],
  ['wiggly', (x) => Math.sin(20 * x[0]) * Math.cos(14 * x[1]), 0.05, { inputs: [0, 1], theta: [1.2, 0.9], g: 600 }],
])('the partitioned likelihood weighs an idle input as the exact one does, on %s data', (_, f, noise, at) => {
  const problem = problemOf(simulate(700, 6, f, noise).sample)
  const partition = partitionRows(problem, at)
  const withIdle = { ...at, inputs: [...at.inputs, 5], theta: [...at.theta, 0.004] }
  const exact = logLikelihood(problem, withIdle) - logLikelihood(problem, at)
  const approximate = blockLogLikelihood(problem, withIdle, partition) - blockLogLikelihood(problem, at, partition)
  expect(Math.abs(approximate - exact)).toBeLessThan(0.5 + 0.1 * Math.abs(exact))
})

test('a long table is sampled through the partition, and a weak input is found', () => {
  const { sample } = simulate(520, 20, (x) => 3 * Math.sin(4 * x[0]) + 0.9 * x[1], 1)
  const fit = select(sample, SPIKE, 0.1)
  expect(fit.plan.approximate).toBe(true)
  expect(selected(fit)).toEqual([0, 1])
})

test.each([SPIKE, 'lasso'])('%s reports rising progress, and stops when asked', (kind) => {
  const { sample } = simulate(25, 4, (x) => x[0], 0.1)
  const fractions: number[] = []
  const runtime = inlineRuntime()
  runtime.progress = (stage, fraction) => {
    if (stage === 'Sampling' && fraction !== undefined && fractions.push(fraction) === 2) throw new Cancelled()
  }
  expect(() => select(sample, kind, 0.2, {}, runtime)).toThrow(Cancelled)
  expect(fractions[1]).toBeGreaterThan(fractions[0])
})
