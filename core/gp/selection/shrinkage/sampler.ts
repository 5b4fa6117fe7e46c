import { sumOf } from '../../../numeric/arrays'
import { createRandom, type Random } from '../../../numeric/random'
import { defineTask, type Runtime } from '../../../runtime'
import type { Hyperparameters } from '../../model/hyperparameters'
import { onRows, shuffledRows, type Problem } from '../../model/problem'
import { STREAMS } from '../../streams'
import { CHAINS, roundsFor, type Budget, type Sampler, type Visit } from '../chains'
import { selectionPrior, type LocalScale, type SelectionKind } from '../priors'
import { lookalikePairs, type Pair } from '../screening'
import { searchInputs, type Search } from '../spike/search'
import { leapsFor, transition, type Tuning } from './chain'
import { diagonalMetric, folded, learnMetric, type Metric, type Sighting } from './metric'
import { coordinateOf, FIRST_INPUT, likelihoodOf, posteriorOf, type Position, type Posterior } from './target'

export interface Shrinkage extends Search {
  kind: SelectionKind
  /** How many independent blocks the rows are dealt into. */
  blocks: number
  budget: Budget
}

interface Round {
  target: { blocks: Problem[]; inputs: number[]; kind: SelectionKind }
  starts: Float64Array[]
  tuning: Tuning
  stream: [seed: number, round: number]
}

/** The shares of the warm-up's windows. The metric is learned afresh after each but the last. */
const WINDOWS = [0.1, 0.1, 0.15, 0.2, 0.3, 0.15]
const ACCEPTANCE = 0.8
const MAX_DRAWS = 1000

function begin(
  { target, starts, stream: [seed, round] }: Round,
  chain: number,
  runtime: Runtime,
): [Position, Posterior, Random] {
  const evaluate = posteriorOf(selectionPrior(target.kind).local!, target.inputs, likelihoodOf(target.blocks))
  const posterior: Posterior = (x) => {
    runtime.progress('Sampling')
    return evaluate(x)
  }
  const start = posterior(starts[chain])
  if (!start) throw new Error('The posterior is not finite where a chain starts')
  return [start, posterior, createRandom(seed, STREAMS.shrinkage, round, chain)]
}

/** Adapts the step size by stochastic approximation, until the window's gradients are spent. */
const windowTask = defineTask('gp-shrinkage-window', (round: Round & { gradients: number }, runtime) => (chain) => {
  const [start, posterior, random] = begin(round, chain, runtime)
  const sightings: Sighting[] = []
  let [here, logStep, averaged] = [start, Math.log(round.tuning.stepSize), 0]
  for (let spent = 0, count = 1; spent < round.gradients || count <= 6; count++) {
    const { position, chance, gradients } = transition(
      here,
      posterior,
      { ...round.tuning, stepSize: Math.exp(logStep) },
      random,
    )
    here = position
    spent += gradients
    logStep += (chance - ACCEPTANCE) / Math.sqrt(count)
    averaged += ((logStep - averaged) * 2) / (count + 1)
    sightings.push({ x: here.x, gradient: here.gradient })
  }
  return { sightings, logStep: averaged }
})

const roundTask = defineTask(
  'gp-shrinkage-round',
  (round: Round & { draws: number; thinning: number }, runtime) => (chain) => {
    const [start, posterior, random] = begin(round, chain, runtime)
    let here = start
    const visits = Array.from({ length: round.draws }, () => {
      for (let k = 0; k < round.thinning; k++) here = transition(here, posterior, round.tuning, random).position
      return here.visit
    })
    return { visits, x: here.x }
  },
)

/** The inputs that a search found keep their θ, and the others start near zero. */
function startAt(found: Hyperparameters, inputs: number[], local: LocalScale, random: Random): Float64Array {
  const tau = (sumOf(found.theta) || 0.1) / (2 * inputs.length)
  const coordinates = inputs.map((j) => {
    const k = found.inputs.indexOf(j)
    return k < 0 ? 0.3 * random.normal() : coordinateOf(found.theta[k] / tau, local)
  })
  return Float64Array.of(found.inputs.length > 0 ? Math.min(Math.log(found.g), 16) : 0, Math.log(tau), ...coordinates)
}

/** A first guess, in which a strong input's λ is known to about a tenth. */
function firstMetric([x]: Float64Array[], local: LocalScale): Metric {
  const scaleAt = (u: number): number => (u < 2 ? 0.5 : coordinateOf(1.1 * local.quantile(Math.LN2 - u), local) - u)
  return diagonalMetric(x.map((value, k) => (k < FIRST_INPUT ? 0.1 : Math.max(scaleAt(value), 0.1))))
}

function dealRows(problem: Problem, count: number, seed: number): Problem[] {
  if (count === 1) return [problem]
  const order = shuffledRows(problem, seed)
  return Array.from({ length: count }, (_, b) =>
    onRows(
      problem,
      order.filter((_, i) => i % count === b),
    ),
  )
}

/** Starts each chain from a search of its own, and then tunes one metric and step size on what all have seen. */
export function startShrinkage(setting: Shrinkage, runtime: Runtime): Sampler {
  const { problem, candidates: inputs, kind, seed, budget } = setting
  const local = selectionPrior(kind).local!
  const found = searchInputs(setting, runtime).map(({ at }) => at)
  const target = { blocks: dealRows(problem, setting.blocks, seed), inputs, kind }
  const lookalikes = lookalikePairs(problem, inputs, [...new Set(found.flatMap((at) => at.inputs))], runtime)
  const pairs = lookalikes.map((pair) => pair.map((j) => FIRST_INPUT + inputs.indexOf(j)) as Pair)
  let starts = found.map((at, chain) => startAt(at, inputs, local, createRandom(seed, STREAMS.shrinkageStart, chain)))
  let tuning: Tuning = { metric: firstMetric(starts, local), stepSize: 0.15, pairs }
  let rounds = 0
  const nextRound = (): Round => ({ target, starts, tuning, stream: [seed, rounds++] })

  let done = 0
  WINDOWS.forEach((share, window) => {
    runtime.progress('Warming up', done)
    done += share
    const chains = runtime.map(windowTask, { ...nextRound(), gradients: share * budget.warmUp }, CHAINS)
    starts = chains.map(({ sightings }) => folded(sightings.at(-1)!.x))
    const stepSize = Math.exp(chains.reduce((sum, { logStep }) => sum + logStep, 0) / CHAINS)
    const metric =
      window === WINDOWS.length - 1
        ? tuning.metric
        : learnMetric(
            chains.flatMap(({ sightings }) => sightings),
            tuning.metric,
          )
    tuning = { metric, stepSize, pairs }
  })

  const leaps = leapsFor(tuning.stepSize) + Math.min(pairs.length, 1)
  const trajectories = Math.max(budget.sampling / leaps, 20)
  const thinning = Math.ceil(trajectories / MAX_DRAWS)
  const count = Math.min(roundsFor(budget.sampling, budget.seconds), Math.ceil(trajectories / thinning / 4))
  const draws = Math.ceil(trajectories / thinning / count)
  function next(): Visit[][] {
    const chains = runtime.map(roundTask, { ...nextRound(), draws, thinning }, CHAINS)
    starts = chains.map(({ x }) => x)
    return chains.map(({ visits }) => visits)
  }
  return { restarted: 0, stepsPerDraw: leaps * thinning, rounds: count, next }
}
