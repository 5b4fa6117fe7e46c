import { clamp } from '../../../numeric/arrays'
import { dot } from '../../../numeric/dense'
import type { Random } from '../../../numeric/random'
import type { Pair } from '../screening'
import { applyRoot, type Metric } from './metric'
import { FIRST_INPUT, type Position, type Posterior } from './target'

export interface Tuning {
  metric: Metric
  stepSize: number
  /** Coordinates of lookalike inputs, which try changing places. */
  pairs: Pair[]
}

/** A quarter turn gives an independent draw from a normal posterior. A half turn only changes the signs of u. */
const MEAN_TIME = 1.9
const MAX_LEAPS = 40
const DIVERGED = 100

/** The mean number of gradients in one trajectory. */
export const leapsFor = (stepSize: number): number => clamp(MEAN_TIME / stepSize, 2, MAX_LEAPS)

/** One step of Hamiltonian Monte Carlo (Neal 2011), with its chance of acceptance and the gradients that it took. */
function trajectory(start: Position, posterior: Posterior, { metric, stepSize }: Tuning, random: Random): Transition {
  // Both vary, so that a chain can leave a place where the usual step is too long.
  const step = stepSize * (0.6 + 0.7 * random.uniform())
  const leaps = Math.round(leapsFor(stepSize) * (0.5 + random.uniform()))
  const momentum = start.x.map(() => random.normal())
  const energyAt = ({ value }: Position): number => dot(momentum, momentum) / 2 - value
  const kick = ({ gradient }: Position): void =>
    applyRoot(metric, gradient, true).forEach((force, k) => (momentum[k] += (step / 2) * force))
  const energy = energyAt(start)
  let here: Position = start
  for (let leap = 1; leap <= leaps; leap++) {
    kick(here)
    const velocity = applyRoot(metric, momentum)
    const next = posterior(here.x.map((value, k) => value + step * velocity[k]))
    if (next) kick((here = next))
    if (!next || !(energyAt(here) < energy + DIVERGED)) return { position: start, chance: 0, gradients: leap }
  }
  const chance = Math.min(Math.exp(energy - energyAt(here)), 1)
  const keepsSigns = metric.linked.every((k) => k < FIRST_INPUT || here.x[k] > 0)
  return { position: random.uniform() < chance && keepsSigns ? here : start, chance, gradients: leaps }
}

export interface Transition {
  position: Position
  chance: number
  gradients: number
}

/** Exchanges the sizes of two coordinates, and keeps their signs. */
function exchange(start: Position, posterior: Posterior, [a, b]: Pair, random: Random): Position {
  const sized = (k: number, other: number): number => (start.x[k] < 0 ? -1 : 1) * Math.abs(start.x[other])
  const there = posterior(start.x.with(a, sized(a, b)).with(b, sized(b, a)))
  return there && Math.log(random.uniform()) < there.value - start.value ? there : start
}

export function transition(start: Position, posterior: Posterior, tuning: Tuning, random: Random): Transition {
  const { pairs } = tuning
  const from = pairs.length > 0 ? exchange(start, posterior, pairs[random.integer(pairs.length)], random) : start
  return trajectory(from, posterior, tuning, random)
}
