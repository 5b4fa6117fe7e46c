import { describe, expect, it } from 'vitest'
import { kernelShape } from '../../../core/gp/kernels/kernels'
import { exactPosterior, logLikelihood, logLikelihoodDerivatives } from '../../../core/gp/model/exact'
import { chooseInducing, lowRankLogLikelihood, summariseRows } from '../../../core/gp/model/low-rank'
import { posteriorOf } from '../../../core/gp/model/model'
import { momentsByDraw } from '../../../core/gp/model/predict'
import { createProblem, onRows } from '../../../core/gp/model/problem'
import { nullLogLikelihood } from '../../../core/gp/model/regression'
import { detrend } from '../../../core/gp/model/vecchia'
import { lowRankSlopes } from '../../../core/gp/process/low-rank-likelihood'
import { conditioningSets, vecchiaSlopes } from '../../../core/gp/process/vecchia-likelihood'
import { range } from '../../../core/numeric/arrays'
import { scoped } from '../../../core/numeric/dense'
import { inlineRuntime } from '../../../core/runtime'
import { everyKernel, plainProcess, sampleOf, simulate } from './support'

const runtime = inlineRuntime()
const { values, observed } = simulate(29, 3, (x) => Math.sin(5 * x[0]) + x[1] + x[2], 0.2)
values[2] = values[2].map((value) => Math.floor(3 * value))
for (const column of values) column[1] = column[0]
const sample = sampleOf(values, observed, { 2: ['a', 'b', 'c'] })
const problemWith = (kernel, trend = 'constant') => createProblem(sample, { kernel, trend })
const matern = { kind: 'matern', nu: 2.5 }
const at = { inputs: [0, 1, 2], theta: [0.9, 0.2, 0.4], g: 12, weight: 1 }
/** `at` with log g, or for k above 0 a log θ, moved. */
const shifted = (k, by) => ({
  ...at,
  g: at.g * Math.exp(k ? 0 : by),
  theta: at.theta.map((theta, j) => theta * Math.exp(j === k - 1 ? by : 0)),
})
const places = {
  count: 2,
  values: [
    [0.3, 1.4],
    [0.5, -0.2],
    [0, 2],
  ],
}
const place = (i) => places.values.map((column) => column[i])

describe.each(everyKernel)('the kernel %o', (kernel) => {
  it.each(['none', 'constant', 'linear'])('matches the plain likelihood and posterior with trend %s', (trend) => {
    const problem = problemWith(kernel, trend)
    const plain = plainProcess(problem, at)
    expect(logLikelihood(problem, at)).toBeCloseTo(plain.logLikelihood, 9)
    const [{ means, variances, noise }] = momentsByDraw({ problem, draws: [at] }, places, runtime, '')
    expect(noise.variance).toBeCloseTo(plain.noiseVariance, 10)
    for (const i of [0, 1]) {
      expect(means[i]).toBeCloseTo(plain.mean(place(i)), 9)
      expect(variances[i]).toBeCloseTo(plain.covariance(place(i), place(i)), 8)
    }
  })

  it.each(['none', 'constant', 'linear'])('has the gradient of finite differences with trend %s', (trend) => {
    const problem = problemWith(kernel, trend)
    const moved = (k, by) => logLikelihood(problem, shifted(k, by))
    for (const curvature of [false, true]) {
      const { gradient } = logLikelihoodDerivatives(problem, at, { curvature })
      gradient.forEach((slope, k) => expect(slope).toBeCloseTo((moved(k, 1e-5) - moved(k, -1e-5)) / 2e-5, 6))
    }
  })

  it.each(['none', 'linear'])('has the gradient of finite differences in the low-rank bound with trend %s', (trend) => {
    const problem = problemWith(kernel, trend)
    const inducing = chooseInducing(problem, at, range(0, 29), 9)
    const bound = (moved) => lowRankLogLikelihood(problem, moved.g, summariseRows(problem, moved, inducing))
    const { value, gradient } = lowRankSlopes(problem, at, inducing, runtime)
    expect(value).toBeCloseTo(bound(at), 9)
    gradient.forEach((slope, k) =>
      expect(slope).toBeCloseTo((bound(shifted(k, 1e-5)) - bound(shifted(k, -1e-5))) / 2e-5, 5),
    )
  })

  it('has the gradient of finite differences in the likelihood by neighbours', () => {
    const problem = problemWith(kernel)
    const conditionals = { problem, ...detrend(problem), sets: conditioningSets(problem, at, range(0, 29)) }
    const moved = (k, by) => vecchiaSlopes(conditionals, shifted(k, by), runtime).value
    const { gradient } = vecchiaSlopes(conditionals, at, runtime)
    gradient.forEach((slope, k) => expect(slope).toBeCloseTo((moved(k, 1e-5) - moved(k, -1e-5)) / 2e-5, 6))
  })
})

describe('the Matérn function of any smoothness', () => {
  it.each([0.5, 1.5, 2.5])('meets the closed form at %f', (nu) => {
    const [closed, general] = [nu, nu + 1e-13].map((value) => kernelShape({ kind: 'matern', nu: value }))
    for (const s of [1e-12, 1e-3, 0.7, 30]) {
      expect(general.correlation(s)).toBeCloseTo(closed.correlation(s), 12)
      expect(general.slope(s) / closed.slope(s)).toBeCloseTo(1, 9)
    }
  })

  it('is z K₁(z) at 1, and tends to the squared exponential', () => {
    expect(kernelShape({ kind: 'matern', nu: 1 }).correlation(0.5)).toBeCloseTo(0.6019072301972346, 14)
    for (const nu of [1e7, 1e300])
      expect(kernelShape({ kind: 'matern', nu }).correlation(2)).toBeCloseTo(Math.exp(-1), 6)
  })
})

it('falls back to the null model without inputs or signal', () => {
  const problem = problemWith(matern)
  expect(logLikelihood(problem, { inputs: [], theta: [], g: 50 })).toBeCloseTo(nullLogLikelihood(problem), 10)
  expect(logLikelihood(problem, { ...at, g: 1e-14 })).toBeCloseTo(nullLogLikelihood(problem), 10)
})

it('leaves a row out as a refit without it does', () => {
  const problem = problemWith(matern, 'linear')
  const { errors, variances } = scoped(() => exactPosterior(problem, at).leaveOut(Int32Array.of(28)))
  const plain = plainProcess(onRows(problem, range(0, 28)), at)
  const x = values.map((column) => column[28])
  expect(errors[0]).toBeCloseTo(problem.y[28] - plain.mean(x), 10)
  expect(variances[0]).toBeCloseTo(1 + plain.covariance(x, x), 10)
})

describe.each(['none', 'constant', 'linear'])('with trend %s', (trend) => {
  const problem = problemWith(matern, trend)
  const all = range(0, 29)

  it('inducing rows are exact when all are used, and a lower bound otherwise', () => {
    const [few, lowRank] = [9, 29].map((most) => summariseRows(problem, at, chooseInducing(problem, at, all, most)))
    expect(lowRank.inducing).toHaveLength(28)
    expect(lowRankLogLikelihood(problem, at.g, lowRank)).toBeCloseTo(logLikelihood(problem, at), 6)
    expect(lowRankLogLikelihood(problem, at.g, few)).toBeLessThan(logLikelihood(problem, at))
    const { curvature } = logLikelihoodDerivatives(problem, at, { curvature: true })
    const throughRows = lowRankSlopes(problem, at, lowRank.inducing, runtime).curvature
    curvature.forEach((row, k) => row.forEach((value, j) => expect(throughRows[k][j]).toBeCloseTo(value, 4)))
    const draws = [at, { ...at, lowRank }]
    const [exact, approximate] = momentsByDraw({ problem, draws }, places, runtime, '')
    for (const key of ['means', 'variances'])
      for (const i of [0, 1]) expect(approximate[key][i]).toBeCloseTo(exact[key][i], 6)
    const [one, other] = draws.map((draw) => scoped(() => posteriorOf(problem, draw).leaveOut(all)))
    for (const key of ['errors', 'variances']) for (const i of all) expect(other[key][i]).toBeCloseTo(one[key][i], 5)
  })
})
