import { describe, expect, test } from 'vitest'
import { referenceOf } from '../../../../core/gp/selection/spike/peak'
import { selectionPrior } from '../../../../core/gp/selection/priors'
import { transition } from '../../../../core/gp/selection/shrinkage/chain'
import { coordinateOf, likelihoodOf, posteriorOf } from '../../../../core/gp/selection/shrinkage/target'
import { runChain } from '../../../../core/gp/selection/spike/chain'
import { learnProposal } from '../../../../core/gp/selection/spike/proposal'
import { logBeta, logChoose } from '../../../../core/numeric/log-space'
import { createRandom } from '../../../../core/numeric/random'
import { simulate } from '../support'
import { expectMean, problemOf, shrinkagePriors } from './support'

const CHAINS = [0, 1, 2, 3]
const squares = (...rows) => rows.map((row) => Float64Array.from(row))

test('with the likelihood off, spike-and-slab gives its prior however lopsided the proposal is', () => {
  const candidates = [0, 1, 3, 4]
  const peak = { at: { inputs: [1], theta: [0.5], g: 3 }, covariance: squares([6, -1], [-1, 1]) }
  const proposal = learnProposal(
    { problem: problemOf(simulate(10, 5, (x) => x[0], 1).sample), candidates },
    {
      scores: [Float64Array.of(30, 1, 0, 9, 2)],
      draws: [peak.at, peak.at, peak.at, { inputs: [1, 4], theta: [0.3, 0.02], g: 20 }],
      pairs: [
        [0, 1],
        [3, 1],
      ],
      reference: referenceOf(peak, [1], []),
    },
  )
  const chains = CHAINS.map((chain) =>
    runChain(peak.at, () => 0, { proposal, draws: 4000, stepsPerDraw: 25 }, createRandom(1, chain)),
  )
  for (const size of [0, 1, 2, 3, 4]) {
    const betaBinomial = Math.exp(logChoose(4, size) + logBeta(1 + size, 8 - size) - logBeta(1, 4))
    expectMean(chains, ({ inputs }) => +(inputs.length === size), betaBinomial, 0.01)
  }
  expect(chains.flat().some(({ inputs }) => inputs.includes(2))).toBe(false)
  for (const j of candidates) {
    const z = ({ inputs, theta }) => (inputs.includes(j) ? Math.log(theta[inputs.indexOf(j)] / 0.1) / 1.5 : 0)
    expectMean(chains, ({ inputs }) => +inputs.includes(j), 1 / 5, 0.01)
    expectMean(chains, z, 0, 0.01)
    expectMean(chains, (draw) => z(draw) ** 2, 1 / 5, 0.015)
  }
  expectMean(chains, ({ g }) => Math.log(g), 4, 0.08)
  expectMean(chains, ({ g }) => (Math.log(g) - 4) ** 2, 16, 0.4)
})

const TAILS = {
  lasso: (x) => Math.exp(-x),
  'double-pareto': (x) => 1 / (1 + x),
  horseshoe: (x) => 1 - (2 / Math.PI) * Math.atan(x),
}

describe.each(shrinkagePriors)('%s', (kind) => {
  const local = selectionPrior(kind).local!

  test('its density, tail and quantile are of one law', () => {
    for (const x of [0.01, 0.7, 3, 20]) {
      expect(Math.exp(local.logTail(x))).toBeCloseTo(TAILS[kind](x), 12)
      expect(Math.exp(local.logDensity(x))).toBeCloseTo((TAILS[kind](x - 1e-6) - TAILS[kind](x + 1e-6)) / 2e-6, 8)
      expect(local.quantile(local.logTail(x))).toBeCloseTo(x, 10)
    }
  })

  test('the gradient matches finite differences', () => {
    const blocks = [1, 2].map((seed) => problemOf(simulate(15, 3, (x) => Math.sin(4 * x[0]), 0.2, seed).sample))
    const posterior = posteriorOf(local, [0, 1, 2], likelihoodOf(blocks))
    const x = Float64Array.of(2, -1.5, coordinateOf(4, local), -0.8, 0.01)
    const { gradient, visit } = posterior(x)!
    expect(visit.theta[0]).toBeCloseTo(4 * Math.exp(-1.5), 12)
    x.forEach((value, k) => {
      const [above, below] = [1e-5, -1e-5].map((step) => posterior(x.with(k, value + step))!.value)
      expect(gradient[k]).toBeCloseTo((above - below) / 2e-5, 5)
    })
  })

  test('with the likelihood off, the sampler gives the prior', () => {
    const posterior = posteriorOf(local, [0, 1], () => ({ value: 0, gradient: new Float64Array(3) }))
    const metric = {
      scales: new Float64Array(4).fill(1.5),
      linked: [0, 1, 2],
      root: squares([4, 0, 0], [0.5, 1.5, 0], [0.2, -0.3, 1]),
    }
    const chains = CHAINS.map((chain) => {
      const random = createRandom(2, chain)
      let here = posterior(Float64Array.of(4, 0, 1, -1))!
      const tuning = { metric, stepSize: 0.7, pairs: [[2, 3] as [number, number]] }
      return Array.from({ length: 2000 }, () => (here = transition(here, posterior, tuning, random).position).visit)
    })
    for (const x of [0.2, 1, 3]) {
      expectMean(chains, ({ globalScale }) => +(globalScale > x), TAILS.horseshoe(x), 0.012)
      for (const k of [0, 1])
        expectMean(chains, ({ theta, globalScale }) => +(theta[k] / globalScale > x), TAILS[kind](x), 0.012)
    }
    expectMean(chains, ({ g }) => (Math.log(g) - 4) ** 2, 16, 0.6)
  })
})
