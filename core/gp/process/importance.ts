import { clamp } from '../../numeric/arrays'
import { logSumExp, normaliseLogs } from '../../numeric/log-space'
import { createRandom } from '../../numeric/random'
import type { Runtime } from '../../runtime'
import { effectiveCount } from '../model/weights'
import { STREAMS } from '../streams'
import { priorOf, type Prior } from './parameters'
import {
  covarianceOf,
  drawFrom,
  logDensityOf,
  logSpread,
  proposalCovering,
  proposalFrom,
  type Proposal,
} from './proposal'
import { scoreAll, type Integral, type PosteriorSurface, type Scored } from './score'
import type { Mode } from './search'

// Importance sampling from split t distributions at the peaks. Later rounds add one that is fitted to the draws so far,
// and every draw is weighed against the mixture of all (Cornuet, Marin, Mira and Robert 2012).

const STAGE = 'Averaging over the length scales'
/** Below this many effective draws the weights are flattened, and the result is only roughly the posterior. */
export const FEW_DRAWS = 10
const MIN_PEAK_SHARE = 0.01
/** In more dimensions than this, a draw from the prior never lands anywhere useful. */
const MAX_PRIOR_DIMENSIONS = 8

/** Large samples cost more for each draw, but their posteriors are nearer to normal, and matter less to predictions. */
export const drawBudget = (rows: number): number =>
  Math.round(Math.max(32, Math.min(2400, 1.2e5 / rows, 1.6e8 / rows ** 2)))

/** The likelihood is nearly linear in a small θ², which bends it in log θ in a way that the information leaves out. */
function precisionAt({ x, curvature }: Mode, prior: Prior): Float64Array[] {
  return curvature.map((row, k) => {
    const { mean, sd } = priorOf(prior, k)
    return row.map((value, j) => (j === k && k > 0 ? value + (2 * Math.max(mean - x[k], 0)) / sd ** 2 : value))
  })
}

/** Scales each side of each direction so that the posterior falls as a normal would at two standard deviations. */
function fitToPeak(surface: PosteriorSurface, mode: Mode, runtime: Runtime): Proposal {
  const proposal = proposalFrom(mode.x, precisionAt(mode, surface.prior))
  const { directions, scales } = proposal
  let open = scales.flatMap((_, k) => [0, 1].map((side) => ({ k, side })))
  for (let pass = 0; pass < 3 && open.length > 0; pass++) {
    const points = open.map(({ k, side }) =>
      mode.x.map((value, i) => value + (side ? 2 : -2) * scales[k][side] * directions[k][i]),
    )
    const scored = scoreAll(surface, points, runtime, 'Measuring the peak')
    open = open.filter(({ k, side }, at) => {
      const fall = mode.value - scored[at].logPosterior
      // The steep side of a peak falls faster than any normal, so the full correction would overshoot.
      scales[k][side] *= clamp((2 / Math.max(fall, 1e-3)) ** (fall > 2 ? 0.35 : 0.5), 0.3, 2)
      return fall < 0.6 || fall > 12
    })
  }
  return proposal
}

/** Weights from the log ratios, raised to the highest power up to 1 that leaves `least` effective draws. */
function flattened(logRatios: number[], least: number): Float64Array {
  for (let power = 1; ; power *= 0.8) {
    const weights = normaliseLogs(logRatios.map((ratio) => ratio * power))
    if (effectiveCount(weights) >= least || power < 1e-3) return weights
  }
}

/** Fitted to the weighted draws, and drawn towards `base` where they are few. */
function fitToDraws(points: Scored[], weights: Float64Array, base: Proposal): Proposal {
  const centre = base.centre.map((_, k) => points.reduce((sum, { x }, i) => sum + weights[i] * x[k], 0))
  const trust = effectiveCount(weights) / (effectiveCount(weights) + centre.length)
  const covariance = covarianceOf(base).map((row) => row.map((value) => (1 - trust) * value))
  points.forEach(({ x }, i) => {
    for (let a = 0; a < x.length; a++) {
      const along = trust * weights[i] * (x[a] - centre[a])
      for (let b = 0; b < x.length; b++) covariance[a][b] += along * (x[b] - centre[b])
    }
  })
  return proposalCovering(centre, covariance)
}

type Shares = [proposal: Proposal, share: number][]

/** Each peak gets draws by the root of its mass, so that a minor one is not starved. */
function firstShares(surface: PosteriorSurface, modes: Mode[], runtime: Runtime): Shares {
  const roughMasses = normaliseLogs(
    modes.map((mode) => mode.value + proposalFrom(mode.x, precisionAt(mode, surface.prior)).logVolume),
  )
  const kept = modes.filter((_, k) => k === 0 || roughMasses[k] > MIN_PEAK_SHARE)
  const proposals = kept.map((mode) => fitToPeak(surface, mode, runtime))
  const shares = normaliseLogs(kept.map((mode, k) => (mode.value + logSpread(proposals[k])) / 2))
  const atPeaks: Shares = proposals.map((proposal, k) => [proposal, shares[k]])
  const { x } = modes[0]
  if (x.length > MAX_PRIOR_DIMENSIONS || surface.problem.y.length > 1000) return atPeaks
  const variances = Array.from(x, (_, a) => x.map((__, b) => (a === b ? priorOf(surface.prior, a).sd ** 2 : 0)))
  return [
    ...atPeaks,
    [
      proposalCovering(
        x.map((_, k) => priorOf(surface.prior, k).mean),
        variances,
      ),
      0.25,
    ],
  ]
}

export function integrateByImportance(
  surface: PosteriorSurface,
  modes: Mode[],
  budget: number,
  seed: number,
  runtime: Runtime,
): Integral {
  const rounds = Math.max(1, Math.min(4, Math.floor(budget / (15 * modes[0].x.length))))
  const random = createRandom(seed, STREAMS.importance)
  const first = firstShares(surface, modes, runtime)
  const sources: { logDensity: (x: Float64Array) => number; count: number }[] = []
  const points: Scored[] = []
  let logRatios: number[] = []
  for (let round = 0; round < rounds; round++) {
    const shares: Shares = [...first]
    if (round > 0) shares.push([fitToDraws(points, flattened(logRatios, 3 * modes[0].x.length), first[0][0]), 2])
    const total = shares.reduce((sum, [, share]) => sum + share, 0)
    const fresh = shares.flatMap(([proposal, share]) => {
      const count = Math.ceil((budget * share) / (rounds * total))
      sources.push({ logDensity: logDensityOf(proposal), count })
      return Array.from({ length: count }, () => drawFrom(proposal, random))
    })
    points.push(...scoreAll(surface, fresh, runtime, rounds > 1 ? `${STAGE}, round ${round + 1} of ${rounds}` : STAGE))
    logRatios = points.map(
      ({ x, logPosterior }) =>
        logPosterior - logSumExp(sources.map(({ logDensity, count }) => Math.log(count) + logDensity(x))),
    )
  }
  if (!Number.isFinite(logSumExp(logRatios))) throw new Error('No draw had a finite likelihood')
  const effectiveDraws = effectiveCount(normaliseLogs(logRatios))
  const weights = flattened(logRatios, FEW_DRAWS)
  return {
    points: points.map((point, i) => ({ ...point, weight: weights[i] })).filter(({ weight }) => weight > 0),
    logTotal: logSumExp(logRatios),
    error: Math.sqrt(Math.max(1 / effectiveDraws - 1 / points.length, 0)),
    effectiveDraws,
  }
}
