import { beforeAll, expect, test } from 'vitest'
import { logLikelihood } from '../../../../core/gp/model/exact'
import { startShrinkage } from '../../../../core/gp/selection/shrinkage/sampler'
import { startSpikeAndSlab } from '../../../../core/gp/selection/spike/sampler'
import { inlineRuntime } from '../../../../core/runtime'
import { simulate } from '../support'
import { expectMean, problemOf, shrinkagePriors } from './support'

// Three inputs and few rows, so that every set of inputs has some weight and the trapezoid rule needs few nodes.
const problem = problemOf(simulate(12, 3, (x) => Math.sin(4 * x[0]) + 0.9 * x[1], 0.3, 4).sample)
const inputs = [0, 1, 2]

const grid = (from, to, step) => Array.from({ length: Math.round((to - from) / step) + 1 }, (_, k) => from + k * step)
const normal = (x, mean, sd) => Math.exp(-0.5 * ((x - mean) / sd) ** 2) / (sd * Math.sqrt(2 * Math.PI))
const STEP = 0.8
const logThetas = grid(-7.2, 4, STEP)
const logGs = grid(-9, 15, 1.5)
/** Node 0 is θ = 0. */
const thetas = [0, ...logThetas.map(Math.exp)]
const cells = thetas.flatMap((_, a) => thetas.flatMap((_, b) => thetas.map((_, c) => [a, b, c])))

/** For each cell, the likelihood integrated over g, and the posterior mean of log g. */
let integrals
beforeAll(() => {
  integrals = cells.map((cell) => {
    const theta = cell.map((node) => thetas[node])
    const weights = logGs.map(
      (logG) => normal(logG, 4, 4) * Math.exp(logLikelihood(problem, { inputs, theta, g: Math.exp(logG) })),
    )
    const mass = weights.reduce((sum, weight) => sum + weight)
    return { theta, mass, logG: weights.reduce((sum, weight, k) => sum + weight * logGs[k], 0) / mass }
  })
})

function posteriorMean(priorOfCell) {
  const weights = cells.map((cell, k) => priorOfCell(cell) * integrals[k].mass)
  const total = weights.reduce((sum, weight) => sum + weight)
  return (statistic) => integrals.reduce((sum, cell, k) => sum + weights[k] * statistic(cell), 0) / total
}

function run(start, kind, sampling) {
  const budget = { warmUp: 1000, sampling, seconds: 1e-5 }
  const setting = { problem, candidates: inputs, kind, seed: 1, patience: 2, approximate: false, blocks: 1, budget }
  const sampler = start(setting, inlineRuntime())
  const rounds = Array.from({ length: sampler.rounds }, sampler.next)
  const described = (visit) => ({
    logG: Math.log(visit.g),
    theta: inputs.map((j) => visit.theta[visit.inputs.indexOf(j)] ?? 0),
  })
  return rounds[0].map((_, chain) => rounds.flatMap((round) => round[chain].map(described)))
}

function expectHyperparameters(chains, exact) {
  for (const j of inputs) {
    const bounded = ({ theta }) => theta[j] / (0.2 + theta[j])
    expectMean(chains, bounded, exact(bounded), 0.022, `θ${j}`)
  }
  expectMean(
    chains,
    ({ logG }) => logG,
    exact(({ logG }) => logG),
    0.28,
  )
}

test('spike-and-slab matches numerical integration', () => {
  const ofSet = [1 / 2, 3 / 10 / 3, 3 / 20 / 3, 1 / 20]
  const exact = posteriorMean((cell) => {
    const included = cell.filter((node) => node > 0)
    return included.reduce(
      (prior, node) => prior * STEP * normal(logThetas[node - 1], Math.log(0.1), 1.5),
      ofSet[included.length],
    )
  })
  const chains = run(startSpikeAndSlab, 'spike-and-slab', 20_000)
  for (let set = 0; set < 8; set++) {
    const isSet = ({ theta }) => +theta.every((value, j) => value > 0 === Boolean(set & (1 << j)))
    expectMean(chains, isSet, exact(isSet), 0.012, `set ${set}`)
  }
  expectHyperparameters(chains, exact)
  const second = exact(({ theta }) => +(theta[1] > 0))
  expect(Math.min(second, 1 - second)).toBeGreaterThan(0.1)
})

const DENSITIES = {
  lasso: (x) => Math.exp(-x),
  'double-pareto': (x) => 1 / (1 + x) ** 2,
  horseshoe: (x) => 2 / Math.PI / (1 + x * x),
}

test.each(shrinkagePriors)('%s matches numerical integration', (kind) => {
  const taus = grid(-14, 10, 0.5).map(Math.exp)
  // The likelihood is flat beyond both ends of the grid, so the end nodes take the prior's tails.
  const masses = taus.map((tau) => {
    const byNode = thetas.map(() => 0)
    for (let k = -20; k < 40; k++) {
      const lambda = Math.exp(logThetas[0] + k * STEP) / tau
      byNode[Math.min(Math.max(k + 1, 0), logThetas.length)] += lambda * DENSITIES[kind](lambda)
    }
    return byNode
  })
  const exact = posteriorMean(([a, b, c]) =>
    masses.reduce((sum, mass, t) => sum + taus[t] * DENSITIES.horseshoe(taus[t]) * mass[a] * mass[b] * mass[c], 0),
  )
  expectHyperparameters(run(startShrinkage, kind, 3500), exact)
})
