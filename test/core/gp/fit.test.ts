import { describe, expect, it } from 'vitest'
import { fitAnalysis } from '../../../core/analysis/run'
import { takeSample } from '../../../core/analysis/take-sample'
import { Cancelled } from '../../../core/errors'
import { gpAnalysis } from '../../../core/gp/analysis'
import { gpEngine } from '../../../core/gp/engine'
import { logLikelihood } from '../../../core/gp/model/exact'
import { createProblem } from '../../../core/gp/model/problem'
import { nullLogLikelihood } from '../../../core/gp/model/regression'
import { bridge, integrateByChains } from '../../../core/gp/process/chains'
import { DEFAULT_PRIOR, hyperparametersAt, logPrior, OTHER_PRIORS } from '../../../core/gp/process/parameters'
import { score } from '../../../core/gp/process/score'
import { logSumExp } from '../../../core/numeric/log-space'
import { createRandom } from '../../../core/numeric/random'
import { inlineRuntime } from '../../../core/runtime'
import { dot, mean, rmse } from '../../support/arithmetic'
import { examplePath } from '../../support/folders'
import { loadTable } from '../linear/support'
import { coverage, fitSample, friedman, sampleOf, simulate, solve } from './support'

const example = async (name, response) => takeSample(await loadTable(examplePath(`${name}.csv`)), { response })
const matern = { kind: 'matern', nu: 2.5 }
const maximumLikelihood = { hyperparameters: 'maximum-likelihood' }

it('gives the normal density and posterior at given hyperparameters, in the data’s units', () => {
  const [x, y] = [
    [10, 25, 30, 70, 95],
    [3, 8, 6, -4, 1],
  ]
  const hyperparameters = { lengthScales: [20], signalSd: 5, noiseSd: 2 }
  const fitted = fitSample(sampleOf([x], y), { hyperparameters, trend: 'none', kernel: { kind: 'exponential' } })
  const between = (a) => x.map((b) => 25 * Math.exp(-Math.abs(a - b) / 20))
  const matrix = x.map((a, i) => between(a).with(i, 29))
  const centred = y.map((value) => value - mean(y))
  const { solution, logDeterminant } = solve(matrix, centred)
  expect(fitted.fit.logMarginalLikelihood).toBeCloseTo(
    -0.5 * (dot(centred, solution) + logDeterminant + 5 * Math.log(2 * Math.PI)),
    10,
  )
  const predicted = gpEngine.predict(fitted, { count: 1, values: [Float64Array.of(50)] }, 0.95)
  expect(predicted.mean[0]).toBeCloseTo(mean(y) + dot(between(50), solution), 10)
  expect(predicted.ofObservation.sd[0] ** 2).toBeCloseTo(29 - dot(between(50), solve(matrix, between(50)).solution), 9)
})

describe('maximum likelihood', () => {
  it('reaches scikit-learn’s best of six restarts on the motorcycle data', async () => {
    const { fit } = fitSample(await example('motorcycle', 'accel'), { ...maximumLikelihood, trend: 'none' })
    expect(fit.logMarginalLikelihood).toBeCloseTo(-622.721, 2)
  })

  it('finds a fine wiggle under a smooth trend, past the false peak that takes it for noise', () => {
    const { sample } = simulate(400, 4, (x) => Math.sin(40 * x[0]) + 3 * x[1], 0.3)
    const { noiseSd } = gpEngine.result(fitSample(sample, maximumLikelihood)).hyperparameters
    expect(noiseSd.lower).toBeLessThan(0.3)
    expect(noiseSd.upper).toBeGreaterThan(0.3)
    expect(noiseSd.upper).toBeLessThan(0.4)
  })

  it.each([
    { name: 'one input', truth: (x) => 4 * x[0] + 3 * x[2] ** 2 + 0.5 * Math.sin(70 * x[1]) },
    { name: 'a pair of inputs', truth: (x) => Math.sin(24 * x[0]) * Math.cos(20 * x[1]) + 3 * x[2] },
  ])('follows a wiggle in $name that a small sample takes for noise', ({ truth }) => {
    const fitted = fitSample(simulate(500, 4, truth, 0.1).sample, maximumLikelihood)
    const fresh = simulate(200, 4, truth, 0.1, 2)
    // The smooth peak leaves an error of 0.35 or more.
    expect(rmse(gpEngine.predict(fitted, fresh, 0.95).mean, fresh.signal)).toBeLessThan(0.18)
  })
})

describe('the evidence', () => {
  const { sample } = simulate(25, 1, (x) => Math.sin(7 * x[0]), 0.4)
  const problem = createProblem(sample, { kernel: matern, trend: 'constant' })
  const layout = { inputs: [0], shared: false }
  const step = 0.25
  const grid = Array.from({ length: 120 * 90 }, (_, i) => {
    const x = Float64Array.of(-10 + step * (i % 120), -12 + step * Math.floor(i / 120))
    return { x, log: logLikelihood(problem, hyperparametersAt(layout, x)) - nullLogLikelihood(problem) }
  })
  const byQuadrature = (prior) => logSumExp(grid.map(({ x, log }) => log + logPrior(prior, x))) + 2 * Math.log(step)

  it('matches quadrature, under the default prior and the others', () => {
    const { evidence } = fitSample(sample).fit
    expect(Math.abs(evidence.logBayesFactor - byQuadrature(DEFAULT_PRIOR))).toBeLessThan(4 * evidence.error)
    expect(evidence.error).toBeLessThan(0.03)
    OTHER_PRIORS.forEach((prior, k) =>
      expect(Math.abs(evidence.sensitivity[k].logBayesFactor - byQuadrature(prior))).toBeLessThan(0.1),
    )
  })

  it('matches quadrature by chains too, from a poor start', () => {
    const surface = { problem, layout, prior: DEFAULT_PRIOR }
    const start = { ...score(surface, Float64Array.of(8, -3)), weight: 1 }
    const { logTotal, error } = integrateByChains(surface, [start], 8000, 1, inlineRuntime())
    expect(Math.abs(logTotal - nullLogLikelihood(problem) - byQuadrature(DEFAULT_PRIOR))).toBeLessThan(4 * error)
    expect(error).toBeLessThan(0.08)
  })

  it('bridges two normals to the known total', () => {
    const random = createRandom(1)
    const ratios = (centre) => Array.from({ length: 4000 }, () => 7 + 2 * (centre + random.normal()) - 2)
    const { logTotal, variance } = bridge(ratios(2), ratios(0))
    expect(Math.abs(logTotal - 7)).toBeLessThan(3 * Math.sqrt(variance))
    expect(variance).toBeLessThan(0.002)
  })

  // Two long runs of sequential Monte Carlo from the prior gave 13.0 and 13.3. Importance sampling alone gives 11.7.
  it('counts the mass far from the peak when rows are few for the inputs', async () => {
    const { evidence } = fitSample(await example('uscrime', 'y')).fit
    expect(evidence.sampler).toBe('chains')
    expect(Math.abs(evidence.logBayesFactor - 13.3)).toBeLessThan(0.7)
  })
})

it('has 95% intervals that cover about 95% over many small data sets', () => {
  const runs = Array.from({ length: 40 }, (_, seed) => {
    const random = createRandom(seed, 7)
    const [pace, phase, slope] = [2 + 6 * random.uniform(), 6 * random.uniform(), random.normal()]
    const truth = (x) => Math.sin(pace * x[0] + phase) + slope * x[0] * x[1]
    const fitted = fitSample(simulate(30, 3, truth, 0.3, seed).sample, { seed })
    const fresh = simulate(50, 3, truth, 0.3, 1000 + seed)
    const { ofMean, ofObservation } = gpEngine.predict(fitted, fresh, 0.95)
    return [coverage(ofObservation, fresh.observed), coverage(ofMean, fresh.signal)]
  })
  const [ofObservations, ofMeans] = [0, 1].map((k) => mean(runs.map((run) => run[k])))
  expect(Math.abs(ofObservations - 0.95)).toBeLessThan(0.02)
  expect(Math.abs(ofMeans - 0.95)).toBeLessThan(0.035)
})

describe('an approximation', () => {
  it.each([
    { approximation: 'inducing-points', truth: (x) => friedman([...x, 0, 0]), inputs: 3, noise: 1 },
    { approximation: 'vecchia', truth: (x) => Math.sin(14 * x[0]) * Math.cos(11 * x[1]), inputs: 2, noise: 0.05 },
  ])(
    'by $approximation predicts as the exact model does, and is calibrated',
    ({ approximation, truth, inputs, noise }) => {
      const { sample } = simulate(500, inputs, truth, noise)
      const fresh = simulate(400, inputs, truth, noise, 2)
      const [exact, approximate] = ['exact', approximation].map((chosen) =>
        gpEngine.predict(fitSample(sample, { ...maximumLikelihood, approximation: chosen }), fresh, 0.95),
      )
      expect(rmse(approximate.mean, exact.mean)).toBeLessThan(0.3 * mean(exact.ofMean.sd))
      expect(mean(approximate.ofObservation.sd) / mean(exact.ofObservation.sd)).toBeCloseTo(1, 1)
      expect(Math.abs(coverage(approximate.ofObservation, fresh.observed) - 0.95)).toBeLessThan(0.03)
    },
  )

  it.each([
    { kind: 'inducing-points', truth: (x) => Math.sin(4 * x[0]), noise: 1 },
    { kind: 'vecchia', truth: (x) => Math.sin(2500 * x[0]) + 4 * x[0], noise: 0.05 },
  ])('takes over by itself on many rows, and picks $kind where that suits', ({ kind, truth, noise }) => {
    const fitted = fitSample(simulate(6000, 1, truth, noise).sample)
    const fresh = simulate(500, 1, truth, noise, 2)
    expect(gpEngine.result(fitted).approximation.kind).toBe(kind)
    expect(rmse(gpEngine.predict(fitted, fresh, 0.95).mean, fresh.observed)).toBeLessThan(1.3 * noise)
  })

  it('finds an effect that is too weak for a sample of the rows to show', () => {
    const truth = (x) => 3 * x[0] + 0.13 * Math.sin(20 * x[1])
    const fitted = fitSample(simulate(15_000, 2, truth, 1).sample, { approximation: 'inducing-points' })
    const fresh = simulate(500, 2, truth, 1, 2)
    const { mean: predicted, ofMean } = gpEngine.predict(fitted, fresh, 0.95)
    // Missing the wiggle altogether would leave an error of 0.09.
    expect(rmse(predicted, fresh.signal)).toBeLessThan(0.055)
    expect(coverage(ofMean, fresh.signal)).toBeGreaterThan(0.88)
  })
})

it('can be stopped at any report of progress, and then fits as before', () => {
  const { sample } = simulate(40, 2, (x) => x[0] ** 2, 0.1)
  let reports = 0
  const { fit } = fitSample(
    sample,
    {},
    inlineRuntime(() => void reports++),
  )
  for (const share of [0, 0.3, 0.9]) {
    let left = share * reports
    const stopping = inlineRuntime(() => {
      if (left-- <= 0) throw new Cancelled()
    })
    expect(() => fitSample(sample, {}, stopping)).toThrow(Cancelled)
  }
  expect(fitSample(sample).fit).toEqual(fit)
})

it('maximum likelihood comes near the best of 60 restarts of L-BFGS-B in SciPy on the growth data', async () => {
  const table = await loadTable(examplePath('growth.csv'))
  const analysis = gpAnalysis.parse({
    analysis: 'gp',
    response: 'y',
    trend: 'none',
    hyperparameters: 'maximum-likelihood',
  })
  expect(fitAnalysis(table, analysis, inlineRuntime()).logMarginalLikelihood).toBeGreaterThan(254.14 - 0.5)
})
