import { describe, expect, it } from 'vitest'
import { drawCurves } from '../../../core/gp/model/curves'
import { effectsOf } from '../../../core/gp/model/effects'
import { keepingFactors } from '../../../core/gp/model/kept-factor'
import { predict } from '../../../core/gp/model/predict'
import { createProblem } from '../../../core/gp/model/problem'
import { runsOf } from '../../../core/gp/sections/shape'
import { inlineRuntime } from '../../../core/runtime'
import { mean } from '../../support/arithmetic'
import { resultOf as linearResult, tableOf } from '../linear/support'
import { analyse, plainProcess, sampleOf, simulate } from './support'

const runtime = inlineRuntime()

function dataOf(rows, inputs, truth, noise) {
  const { values, observed } = simulate(rows, inputs, truth, noise)
  return { ...Object.fromEntries(values.map((column, j) => [`x${j + 1}`, [...column]])), y: [...observed] }
}

describe('at fixed hyperparameters', () => {
  const { sample, values } = simulate(12, 2, (x) => x[0] * x[1], 0.1)
  const problem = createProblem(sample, { kernel: { kind: 'matern', nu: 1.5 }, trend: 'linear' })
  const draw = { inputs: [0, 1], theta: [0.8, 0.5], g: 9, noiseVariance: 0.2, weight: 1 }
  const model = { problem, draws: [draw] }

  it('an effect is the plain posterior of the change in the mean prediction', () => {
    const plain = plainProcess(problem, draw)
    const terms = Array.from(values[1]).flatMap((other, i) => [
      { at: [0.9, other], weight: 1 / 12 },
      { at: [values[0][i], other], weight: -1 / 12 },
    ])
    const sum = (term) => terms.reduce((total, { at, weight }) => total + weight * term(at), 0)
    const effect = effectsOf(model, [[[0, 0.9]]], 0.95, runtime)
    const { scale } = problem.response
    expect(effect.mean[0]).toBeCloseTo(scale * sum(plain.mean), 9)
    expect(effect.sd[0]).toBeCloseTo(scale * Math.sqrt(0.2 * sum((a) => sum((b) => plain.covariance(a, b)))), 9)
  })

  it.each([undefined, 6])('drawn curves have the posterior’s mean and SD, with %s neighbours', (neighbours) => {
    const model = { problem, draws: [{ ...draw, neighbours }] }
    const places = { count: 2, values: [Float64Array.of(0.2, 1.5), Float64Array.of(0.5, 0.5)] }
    const curves = drawCurves(model, places, 4000, 1, runtime)
    const { mean: centres, ofMean } = predict(model, places, 0.95, runtime)
    for (const i of [0, 1]) {
      const scores = curves.map((curve) => (curve[i] - centres[i]) / ofMean.sd[i])
      expect(Math.abs(mean(scores))).toBeLessThan(0.06)
      expect(Math.abs(mean(scores.map((value) => value ** 2)) - 1)).toBeLessThan(0.08)
    }
  })
})

describe('a curved effect, a straight one and an idle input', () => {
  const data = dataOf(150, 3, (x) => Math.SQRT2 * Math.sin(2 * Math.PI * x[0]) + 2 * x[1], 0.2)
  const { text, table, figure, fit } = analyse(data, { view: { open: ['kernels'], surfaceY: 'x3' } })

  it('has the true shares of the variance, 3 to 1', () => {
    const { Predictor, Share } = table('shares')
    expect(Predictor).toEqual(['x1', 'x2', 'x3'])
    ;[0.75, 0.25, 0].forEach((share, j) => expect(Math.abs(Share[j] - share)).toBeLessThan(0.05))
  })

  it('draws bands that hold the true effects', () => {
    const { x, lower, upper } = figure('effect-2').layers.find(({ mark }) => mark === 'band')
    const truth = x.map((value) => 2 * (value - mean(data.x2)))
    expect(mean(truth.map((value, k) => +(lower[k] - 0.02 < value && value < upper[k] + 0.02)))).toBeGreaterThan(0.85)
    expect(upper[8] - lower[8]).toBeLessThan(0.2)
    expect(figure('surface').title).toBe('Effect of x1 and x3')
  })

  it('sets its evidence against the linear analysis’s', () => {
    const { models } = linearResult(tableOf(data))
    const linear = Math.log(
      models.reduce((sum, model) => sum + model.priorProbability * Math.exp(model.logBayesFactor), 0),
    )
    expect(table('evidence')['Against the linear model'][0]).toBeCloseTo(fit.evidence.logBayesFactor - linear, 6)
    expect(text).toContain('extreme evidence for the Gaussian process over the linear model')
  })

  it('says what shape the leading effect has', () => {
    expect(text).toMatch(
      /As x1 increases, the mean y rises until about 0\.2\d, then falls until about 0\.7\d, then rises\./,
    )
    expect(runsOf([0, 0.5, -0.2, 2, 1.5, 3, 2.5], 1)).toEqual([{ rises: true, end: 5 }])
    expect(runsOf([0, 0.5, -0.2], 1)).toEqual([])
  })

  it('ranks the smooth kernels first', () => {
    expect(table('kernels').Kernel).toEqual(['Squared exponential', 'Matérn 5/2', 'Matérn 3/2', 'Exponential'])
  })

  it('bounds the noise, and raises no false alarm', () => {
    const { Lower, Upper } = table('hyperparameters')
    expect(Lower[0] < 0.2 && 0.2 < Upper[0]).toBe(true)
    expect(text).not.toMatch(/too narrow|outlier/)
  })
})

it('does not claim a curve in a line, or a relation in noise', () => {
  expect(analyse(dataOf(80, 2, (x) => 3 * x[0] - x[1], 0.3)).text).toMatch(/for the linear model over|hardly tell/)
  const { text } = analyse(dataOf(80, 2, () => 0, 1))
  expect(text).toMatch(/does not depend|hardly tell whether y depends/)
  expect(text).not.toContain('times as large')
})

it('warns of uneven noise, and lists an outlier first by its row in the sheet', () => {
  const { x1, y } = dataOf(120, 1, () => 0, 1)
  const uneven = y.map((value, i) => x1[i] + value * x1[i] ** 2)
  const { text, table } = analyse({ x1, y: uneven.with(40, 5).with(3, NaN) })
  expect(text).toMatch(/times as large at some values/)
  expect(table('left-out').Row[0]).toBe(42)
})

it('draws an indicator at its two values, and sees no uneven noise in a sheet sorted by the response', () => {
  const { y } = dataOf(180, 1, () => 0, 1)
  const flag = y.map((_, i) => +(i % 9 === 4))
  const { text, figure } = analyse({ flag, y: y.toSorted((a, b) => a - b) })
  expect(text).not.toContain('times as large')
  expect(figure('fit').x.categories).toEqual(['0', '1'])
  expect(analyse({ flag: flag.map(Math.log1p), y }).figure('fit').x.categories).toEqual(['0', '0.69'])
  expect(analyse({ flag, y: y.map((value, i) => value * (1 + 4 * flag[i])) }).text).toContain('some values of flag')
})

it('labels an approximation, and draws the fit of one input with both bands and five curves', () => {
  const { text, figure } = analyse(
    dataOf(100, 1, (x) => Math.sin(5 * x[0]), 0.3),
    { approximation: 'inducing-points' },
  )
  expect(text).toMatch(/an approximation, by \d+ inducing points/)
  const { layers } = figure('fit')
  expect(layers.filter(({ mark }) => mark === 'band')).toHaveLength(2)
  expect(layers.filter(({ thin }) => thin)).toHaveLength(5)
})

it('gives fitted values unasked, and predicts from kept factors as from fresh ones', () => {
  const data = dataOf(210, 1, (x) => Math.sin(5 * x[0]), 0.3)
  const { table, result, fit } = analyse(data, { hyperparameters: 'maximum-likelihood' })
  const problem = createProblem(sampleOf([data.x1], data.y), { kernel: { kind: 'matern', nu: 2.5 }, trend: 'constant' })
  const fresh = predict(
    { problem, draws: fit.draws },
    { count: 210, values: [Float64Array.from(data.x1)] },
    0.95,
    runtime,
  )
  expect(keepingFactors(fit.draws, 210)[0].keptFactor.at(-1)).toBeGreaterThan(0)
  expect(result.predictions.map(({ sd }) => sd)).toEqual([...fresh.ofObservation.sd])
  expect(table('fitted-values').Fitted).toEqual([...fresh.mean])
})
