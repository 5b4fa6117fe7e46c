import type { WeightedModel } from './model-set'
import type { Reduction } from './reduction'
import type { Masses } from './space'

export const RANKED_MODELS = 100
/** Intervals and densities come from this many models, or a few times more where they would be rough. */
export const MIXTURE_MODELS = 4096

/** Of a 95% interval. */
export const TAIL = 0.025

/** From the variance of the mixture's weights. At worst a model puts all or none of its mass in a tail. */
export const tailErrorOf = (variance: number): number => Math.sqrt(TAIL * (1 - TAIL) * Math.max(variance, 0))

/** The exact model-averaged moments of the coefficients under the g-prior, on the reduced scale. */
export interface Moments {
  columns: number[]
  mean: Float64Array
  covariance: Float64Array
  /** E[σ²] */
  noiseVariance: number
}

export interface ExactSearch {
  method: 'exact'
  /** The number of valid models. */
  models: number
  /** A bound on the standard error of an interval's tail probability. 0 when its mixture holds every model. */
  tailError: number
}

export interface SampledSearch {
  method: 'sampled'
  chains: number
  /** Scans over all terms, in all chains, after warm-up. */
  steps: number
  /** The largest Monte Carlo standard error of an inclusion probability, and the one aimed at. */
  error: number
  targetError: number
  /** The largest gap between two chains' estimates of one inclusion probability. */
  disagreement: number
  /** Whether the target was met and the chains agree. */
  converged: boolean
  /** After each round. `inclusion` follows `tracedTerms`, the terms that were hardest to pin down. */
  trace: { steps: number; error: number; disagreement: number; inclusion: number[] }[]
  tracedTerms: number[]
}

export interface Candidate {
  model: number[]
  /** log (prior weight × Bayes factor) */
  score: number
}

/** What either search finds. */
export interface Search {
  summary: ExactSearch | SampledSearch
  /** Anchored at the best model. */
  reduction: Reduction
  /** They sum to 1. */
  masses: Masses
  /** Smaller masses are known only to be smaller. */
  smallestMass: number
  /** By term, the Monte Carlo standard errors of the inclusion probabilities. */
  errors?: Float64Array
  /** log Σ (prior weight × Bayes factor). NaN if sampling could not estimate it. */
  logTotal: number
  /** They include the best models overall and of each size. */
  candidates: Candidate[]
  mixture: WeightedModel[]
  moments?: Moments
  /** Computed when asked for, as it can take a second search. */
  prior(): PriorMass
}

/** The prior's own masses, summing to 1, and the log of the total weight of the valid models. */
export interface PriorMass {
  masses: Masses
  logTotal: number
  estimated: boolean
}
