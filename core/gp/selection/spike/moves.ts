import { dot } from '../../../numeric/dense'
import { chiSquared, type Random } from '../../../numeric/random'
import type { Hyperparameters } from '../../model/hyperparameters'
import { logNormal } from '../../process/parameters'
import { times } from '../gaussian'
import { SLAB } from '../priors'
import type { Proposal } from './proposal'

/** `logRatio` is the log density of the move back, less that of this move, in log θ and log g. */
export interface Candidate {
  to: Hyperparameters
  logRatio: number
}

/** Undefined where the move does not apply. */
type Move = (at: Hyperparameters, proposal: Proposal, random: Random) => Candidate | undefined

const FROM_SLAB = 0.3
const WALK_SDS = [0.15, 0.5, 1.5]
const RIDGE = { sds: [0.3, 0.8], slopes: [2, 4, 5] }
const JOINT = { df: 6, steps: [1, 1, 0.6, 0.25] }

const oneOf = <Item>(items: Item[], random: Random): Item => items[random.integer(items.length)]

/** A small effect shows only through its amplitude θ√g, so that is what is learned for each input. */
const learnedLaw = (input: number, g: number, { amplitudes, spreads }: Proposal): { mean: number; sd: number } => ({
  mean: amplitudes[input] - Math.log(g) / 2,
  sd: spreads[input],
})

function logBirthDensity(input: number, theta: number, g: number, proposal: Proposal): number {
  const [slab, learned] = [SLAB.theta, learnedLaw(input, g, proposal)].map((law) =>
    Math.exp(logNormal(Math.log(theta), law)),
  )
  return Math.log(FROM_SLAB * slab + (1 - FROM_SLAB) * learned)
}

/** Adds the input if it is out and removes it if it is in. The chance of picking it is left to the caller. */
function toggle(
  { to: { inputs, theta, g }, logRatio }: Candidate,
  input: number,
  proposal: Proposal,
  random: Random,
): Candidate {
  const k = inputs.indexOf(input)
  if (k >= 0) {
    const to = { inputs: inputs.toSpliced(k, 1), theta: theta.toSpliced(k, 1), g }
    return { to, logRatio: logRatio + logBirthDensity(input, theta[k], g, proposal) }
  }
  const { mean, sd } = random.uniform() < FROM_SLAB ? SLAB.theta : learnedLaw(input, g, proposal)
  const born = Math.exp(mean + sd * random.normal())
  const to = { inputs: [...inputs, input], theta: [...theta, born], g }
  return { to, logRatio: logRatio - logBirthDensity(input, born, g, proposal) }
}

const sumOver = (inputs: number[], rates: Float64Array): number => inputs.reduce((sum, j) => sum + rates[j], 0)

/** The total rates of removing an input that is in, and of adding one that is out. */
const totalRates = (inputs: number[], { removeRates, addRates, addedUpTo, count }: Proposal): [number, number] => [
  sumOver(inputs, removeRates),
  inputs.length === count ? 0 : addedUpTo[addedUpTo.length - 1] - sumOver(inputs, addRates),
]

function pickIncluded(inputs: number[], { removeRates }: Proposal, random: Random): number {
  let left = random.uniform() * sumOver(inputs, removeRates)
  return inputs.find((j) => (left -= removeRates[j]) < 0) ?? inputs[0]
}

function pickExcluded(inputs: number[], { addedUpTo }: Proposal, random: Random): number {
  for (;;) {
    const wanted = random.uniform() * addedUpTo[addedUpTo.length - 1]
    let [low, high] = [0, addedUpTo.length - 1]
    while (low < high) {
      const middle = (low + high) >> 1
      if (addedUpTo[middle] > wanted) high = middle
      else low = middle + 1
    }
    if (!inputs.includes(low)) return low
  }
}

const addOrRemove: Move = (at, proposal, random) => {
  const [removing, adding] = totalRates(at.inputs, proposal)
  const adds = random.uniform() * (removing + adding) < adding
  const input = (adds ? pickExcluded : pickIncluded)(at.inputs, proposal, random)
  const { to, logRatio } = toggle({ to: at, logRatio: 0 }, input, proposal, random)
  const [removingThere, addingThere] = totalRates(to.inputs, proposal)
  const backOverForth = (proposal.removeRates[input] / proposal.addRates[input]) ** (adds ? 1 : -1)
  return { to, logRatio: logRatio + Math.log((backOverForth * (removing + adding)) / (removingThere + addingThere)) }
}

const replaced = ({ inputs, theta, g }: Hyperparameters, leaving: number, entering: number): Hyperparameters => ({
  inputs: inputs.with(inputs.indexOf(leaving), entering),
  theta,
  g,
})

const swap: Move = (at, proposal, random) => {
  if (at.inputs.length === 0 || at.inputs.length === proposal.count) return undefined
  const [leaving, entering] = [pickIncluded(at.inputs, proposal, random), pickExcluded(at.inputs, proposal, random)]
  const to = replaced(at, leaving, entering)
  function chance(from: Hyperparameters, out: number, into: number): number {
    const [removing, adding] = totalRates(from.inputs, proposal)
    return (proposal.removeRates[out] / removing) * (proposal.addRates[into] / adding)
  }
  return { to, logRatio: Math.log(chance(to, entering, leaving) / chance(at, leaving, entering)) }
}

/** Lookalikes change places, and inputs that matter only together enter or leave together. */
const flipPair: Move = (at, proposal, random) => {
  if (proposal.pairs.length === 0) return undefined
  const [a, b] = oneOf(proposal.pairs, random)
  const [hasA, hasB] = [at.inputs.includes(a), at.inputs.includes(b)]
  if (hasA !== hasB) return { to: hasA ? replaced(at, a, b) : replaced(at, b, a), logRatio: 0 }
  return toggle(toggle({ to: at, logRatio: 0 }, a, proposal, random), b, proposal, random)
}

const walk: Move = ({ inputs, theta, g }, _, random) => {
  if (inputs.length === 0) {
    const logG = SLAB.g.mean + SLAB.g.sd * random.normal()
    return {
      to: { inputs, theta, g: Math.exp(logG) },
      logRatio: logNormal(Math.log(g), SLAB.g) - logNormal(logG, SLAB.g),
    }
  }
  const factor = Math.exp(oneOf(WALK_SDS, random) * random.normal())
  const k = random.integer(inputs.length + 1)
  return {
    to: k < inputs.length ? { inputs, theta: theta.with(k, theta[k] * factor), g } : { inputs, theta, g: g * factor },
    logRatio: 0,
  }
}

/** Longer length scales with a larger amplitude fit nearly as well. */
const alongRidge: Move = ({ inputs, theta, g }, proposal, random) => {
  if (inputs.length === 0) return walk({ inputs, theta, g }, proposal, random)
  const factor = Math.exp(oneOf(RIDGE.sds, random) * random.normal())
  return {
    to: { inputs, theta: theta.map((value) => value * factor), g: g / factor ** oneOf(RIDGE.slopes, random) },
    logRatio: 0,
  }
}

/**
 * Moves g and the θ of all settled inputs at once, by a Crank-Nicolson step that leaves a t distribution unchanged. The
 * longest step is an independent draw from it.
 */
const jointly: Move = (at, proposal, random) => {
  const { reference } = proposal
  if (!reference) return (random.uniform() < 0.7 ? addOrRemove : alongRidge)(at, proposal, random)
  const places = reference.inputs.map((j) => at.inputs.indexOf(j))
  if (places.includes(-1)) return undefined
  const { mean, root, precision } = reference
  const offsets = mean.map((centre, k) => Math.log(k === 0 ? at.g : at.theta[places[k - 1]]) - centre)
  const reach = (x: Float64Array): number => JOINT.df + dot(x, times(precision, x))
  const df = JOINT.df + mean.length
  const squares = chiSquared(df, random)
  const step = oneOf(JOINT.steps, random)
  const noise = times(
    root,
    mean.map(() => random.normal()),
  )
  const scale = step * Math.sqrt(reach(offsets) / squares)
  const moved = offsets.map((offset, k) => Math.sqrt(1 - step ** 2) * offset + scale * noise[k])
  const theta = [...at.theta]
  places.forEach((place, k) => (theta[place] = Math.exp(mean[k + 1] + moved[k + 1])))
  return {
    to: { inputs: at.inputs, theta, g: Math.exp(mean[0] + moved[0]) },
    logRatio: (df / 2) * Math.log(reach(moved) / reach(offsets)),
  }
}

/** Each move's share of the steps when the set of inputs is in doubt, and when it is not. */
const MOVES: [Move, number, number][] = [
  [addOrRemove, 0.48, 0.24],
  [jointly, 0.26, 0.62],
  [flipPair, 0.08, 0.04],
  [walk, 0.07, 0.05],
  [swap, 0.05, 0.02],
  [alongRidge, 0.06, 0.03],
]

export function propose(at: Hyperparameters, proposal: Proposal, random: Random): Candidate | undefined {
  let left = random.uniform()
  const [move] = MOVES.find(([, unsure, sure]) => (left -= sure + proposal.doubt * (unsure - sure)) < 0) ?? MOVES[0]
  return move(at, proposal, random)
}
