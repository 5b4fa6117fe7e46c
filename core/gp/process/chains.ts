import { meanOf } from '../../numeric/arrays'
import { logSumExp } from '../../numeric/log-space'
import { createRandom, type Random } from '../../numeric/random'
import { defineTask, type Runtime } from '../../runtime'
import { thinDraws } from '../model/model'
import { STREAMS } from '../streams'
import { drawFrom, logDensityOf, proposalFitting } from './proposal'
import { score, scoreAll, type Integral, type PosteriorSurface, type Scored, type WeightedPoint } from './score'

// With few rows for each input, most of the posterior lies far from any peak, where importance sampling never looks.
// Metropolis chains find it, and bridge sampling (Meng and Wong 1996) turns their draws into the evidence.

const CHAINS = 4
const KEPT = 300
const WARM_UP = 0.2
const BATCHES = 4
/** The share of the likelihoods that the bridge takes. */
const BRIDGE = 0.15
const STAGE = 'Averaging over the length scales'

/** A new point, and the log of the odds of proposing the way back. */
function propose(
  { prior }: PosteriorSurface,
  from: Float64Array,
  step: number,
  random: Random,
): [Float64Array, number] {
  const x = from.slice()
  const scales = x.length - 1
  const k = 1 + (step % scales)
  const move = random.uniform()
  if (move < 0.45) {
    const { mean, sd } = prior.theta
    x[k] = mean + sd * random.normal()
    return [x, ((x[k] - mean) ** 2 - (from[k] - mean) ** 2) / (2 * sd * sd)]
  }
  if (move < 0.65) x[k] += 0.8 * random.normal()
  else if (move < 0.8) {
    const other = 1 + ((k + random.integer(scales - 1)) % scales)
    x[k] = from[other]
    x[other] = from[k]
  } else if (move < 0.87) x[0] += random.normal()
  else {
    // Along the ridge on which longer length scales and a larger signal give nearly the same functions.
    const shift = 0.35 * random.normal()
    for (let j = 1; j <= scales; j++) x[j] += shift
    x[0] -= (random.uniform() < 0.7 ? 2 : 4) * shift
  }
  return [x, 0]
}

interface Run {
  surface: PosteriorSurface
  starts: Scored[]
  steps: number
  seed: number
}

const chainTask = defineTask('gp-chain', ({ surface, starts, steps, seed }: Run, runtime) => (chain) => {
  const random = createRandom(seed, STREAMS.chains, chain)
  const every = Math.ceil(((1 - WARM_UP) * steps) / KEPT)
  const kept: Scored[] = []
  let here = starts[chain % starts.length]
  for (let step = 0; step < steps; step++) {
    if (step % 16 === 0) runtime.progress(STAGE)
    const [x, logOdds] = propose(surface, here.x, step, random)
    const there = score(surface, x)
    if (Math.log(random.uniform()) < there.logPosterior - here.logPosterior + logOdds) here = there
    if (step >= WARM_UP * steps && step % every === 0) kept.push(here)
  }
  return kept
})

/** The variance of the mean of correlated values, from the means of consecutive batches. */
function varianceOfMean(values: number[], batches: number): number {
  const size = Math.floor(values.length / batches)
  const means = Array.from({ length: batches }, (_, k) => meanOf(values.slice(k * size, (k + 1) * size)))
  const centre = meanOf(means)
  return meanOf(means.map((value) => (value - centre) ** 2)) / (batches - 1)
}

/** Takes log(posterior / proposal) at draws from each. */
export function bridge(ofPosterior: number[], ofProposal: number[]): { logTotal: number; variance: number } {
  const towards = (ratios: number[], logTotal: number, sign: number): number[] =>
    ratios.map((ratio) => 1 / (1 + Math.exp(sign * (ratio - logTotal))))
  // One mean rises with the total and the other falls, and the estimate is where they meet.
  let [low, high] = [Math.min(...ofPosterior) - 50, Math.max(...ofPosterior) + 50]
  while (high - low > 1e-6) {
    const middle = (low + high) / 2
    if (meanOf(towards(ofPosterior, middle, 1)) < meanOf(towards(ofProposal, middle, -1))) low = middle
    else high = middle
  }
  const [a, b] = [towards(ofPosterior, low, 1), towards(ofProposal, low, -1)]
  return {
    logTotal: low,
    variance: varianceOfMean(a, 2 * BATCHES) / meanOf(a) ** 2 + varianceOfMean(b, 20) / meanOf(b) ** 2,
  }
}

/** Spends about `likelihoods` on chains that start among the weighted `starts`. */
export function integrateByChains(
  surface: PosteriorSurface,
  starts: WeightedPoint[],
  likelihoods: number,
  seed: number,
  runtime: Runtime,
): Integral {
  const steps = Math.ceil(((1 - BRIDGE) * likelihoods) / CHAINS)
  const chains = runtime.map(chainTask, { surface, starts: thinDraws(starts, CHAINS), steps, seed }, CHAINS, STAGE)
  const halves = [chains.slice(0, CHAINS / 2).flat(), chains.slice(CHAINS / 2).flat()]
  const random = createRandom(seed, STREAMS.bridge)
  // Each half of the chains is bridged to a proposal fitted to the other, since fitting it to its own would bias the total.
  const [one, other] = halves.map((half, side) => {
    const proposal = proposalFitting(halves[1 - side].map(({ x }) => x))
    const logDensity = logDensityOf(proposal)
    const fresh = Array.from({ length: Math.ceil((BRIDGE * likelihoods) / 2) }, () => drawFrom(proposal, random))
    const ratio = ({ x, logPosterior }: Scored): number => logPosterior - logDensity(x)
    return bridge(half.map(ratio), scoreAll(surface, fresh, runtime, 'Weighing the evidence').map(ratio))
  })
  const points = chains.flat()
  const heights = points.map(({ logPosterior }) => logPosterior)
  return {
    points: points.map((point) => ({ ...point, weight: 1 / points.length })),
    logTotal: logSumExp([one.logTotal, other.logTotal]) - Math.LN2,
    error: Math.sqrt(Math.max(one.variance + other.variance, (one.logTotal - other.logTotal) ** 2)) / 2,
    effectiveDraws: Math.min(
      (varianceOfMean(heights, heights.length) / varianceOfMean(heights, CHAINS * BATCHES)) * points.length,
      points.length,
    ),
  }
}
