import { logSumExp } from '../../numeric/log-space'
import type { Runtime } from '../../runtime'
import { nullLogLikelihood } from '../model/regression'
import { integrateByChains } from './chains'
import { drawBudget, FEW_DRAWS, integrateByImportance } from './importance'
import { isDiffuse, logPrior, OTHER_PRIORS } from './parameters'
import { likelihoodSeconds, type PosteriorSurface, type WeightedPoint } from './score'
import type { Mode } from './search'

export interface Evidence {
  /** Against the trend alone. */
  logBayesFactor: number
  /** Its Monte Carlo standard error. */
  error: number
  effectiveDraws: number
  sampler: 'importance' | 'chains'
  /** The sampler probably missed part of the posterior, so the Bayes factor is too small, by more than its error. */
  rough: boolean
  /** The same under other priors. */
  sensitivity: { label: string; logBayesFactor: number }[]
}

/** In passes over the hyperparameters, summed over the chains. */
const SWEEPS = { wanted: 1200, least: 100 }
const CHAIN_SECONDS = { usual: 1.2, most: 6 }

/** How many likelihoods the chains may compute, or 0 if they could not get far enough to help. */
function chainBudget(rows: number, inputs: number, dimensions: number): number {
  const each = likelihoodSeconds(rows, inputs)
  const least = SWEEPS.least * dimensions
  if (least * each > CHAIN_SECONDS.most) return 0
  return Math.round(Math.max(least, Math.min(SWEEPS.wanted * dimensions, CHAIN_SECONDS.usual / each)))
}

/** The likelihoods that `integrate` expects to compute. */
export const integrationBudget = (rows: number, inputs: number, dimensions: number): number =>
  drawBudget(rows) + 3 * dimensions + (isDiffuse(rows, dimensions) ? chainBudget(rows, inputs, dimensions) : 0)

/** Weighted draws from the posterior of x, and the evidence. */
export function integrate(
  surface: PosteriorSurface,
  modes: Mode[],
  seed: number,
  runtime: Runtime,
): { points: WeightedPoint[]; evidence: Evidence } {
  const { problem, layout, prior } = surface
  const [rows, dimensions] = [problem.y.length, modes[0].x.length]
  const diffuse = isDiffuse(rows, dimensions)
  const budget = chainBudget(rows, layout.inputs.length, dimensions)
  const first = integrateByImportance(surface, modes, drawBudget(rows) / (diffuse && budget ? 4 : 1), seed, runtime)
  const doubtful = diffuse || first.effectiveDraws < 2 * FEW_DRAWS
  const byChains = doubtful && budget > 0
  const { points, logTotal, error, effectiveDraws } = byChains
    ? integrateByChains(surface, first.points, budget, seed, runtime)
    : first
  const logBayesFactor = logTotal - nullLogLikelihood(problem)
  const sensitivity = OTHER_PRIORS.map(({ label, ...other }) => ({
    label,
    logBayesFactor:
      logBayesFactor +
      logSumExp(points.map(({ x, weight }) => Math.log(weight) + logPrior(other, x) - logPrior(prior, x))),
  }))
  const rough = effectiveDraws < FEW_DRAWS || (diffuse && !byChains)
  const sampler = byChains ? 'chains' : 'importance'
  return { points, evidence: { logBayesFactor, error, effectiveDraws, sampler, rough, sensitivity } }
}
