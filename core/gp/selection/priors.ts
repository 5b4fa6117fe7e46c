import { z } from 'zod'
import type { Choice } from '../../analysis/choice'
import { DEFAULT_PRIOR, type Prior } from '../process/parameters'

/** The prior of λ > 0, where an input's inverse length scale is θ = τλ. */
export interface LocalScale {
  /** Its name, for the methods paragraph. */
  law: string
  logDensity(lambda: number): number
  /** log P(Λ > λ) */
  logTail(lambda: number): number
  /** The inverse of `logTail`. */
  quantile(logTail: number): number
}

interface SelectionPrior extends Choice {
  citation: string
  /** Absent for spike-and-slab. */
  local?: LocalScale
}

/**
 * log g as in the ordinary process, and log θ of an included input. The slab must be thin near zero: an input with a
 * tiny θ changes nothing, so it would keep its prior probability.
 */
export const SLAB: Prior = { g: DEFAULT_PRIOR.g, theta: { mean: Math.log(0.1), sd: 1.5 } }

/** The prior odds of a set of `size` + 1 of the `count` inputs against a set of `size`: beta-binomial(1, count). */
export const oddsOfOneMore = (size: number, count: number): number => (size + 1) / (2 * count - size - 1)

export const priorInclusion = (count: number): number => 1 / (count + 1)

export const selectionPriors = {
  'spike-and-slab': {
    label: 'Spike-and-slab',
    help: 'Each predictor is in or out, with a probability. Best when a few predictors matter and the rest do not.',
    citation:
      'Savitsky, T., Vannucci, M. and Sha, N. (2011). Variable selection for nonparametric Gaussian process priors: models and computational strategies. Statistical Science, 26, 130–149.',
    parameters: {},
  },
  horseshoe: {
    label: 'Horseshoe',
    help: 'Shrinks weak predictors hard and leaves strong ones alone. The best shrinkage prior when few predictors matter.',
    citation:
      'Carvalho, C. M., Polson, N. G. and Scott, J. G. (2010). The horseshoe estimator for sparse signals. Biometrika, 97, 465–480.',
    parameters: {},
    local: {
      law: 'half-Cauchy(0, 1)',
      logDensity: (lambda) => Math.log(2 / Math.PI) - Math.log1p(lambda ** 2),
      logTail: (lambda) => Math.log((2 / Math.PI) * Math.atan(1 / lambda)),
      quantile: (logTail) => 1 / Math.tan((Math.PI / 2) * Math.exp(logTail)),
    },
  },
  'double-pareto': {
    label: 'Generalised double Pareto',
    help: 'Like the horseshoe it leaves strong predictors alone, and its peak at zero is sharper.',
    citation:
      'Armagan, A., Dunson, D. B. and Lee, J. (2013). Generalized double Pareto shrinkage. Statistica Sinica, 23, 119–143.',
    parameters: {},
    local: {
      law: 'generalised Pareto with α = η = 1',
      logDensity: (lambda) => -2 * Math.log1p(lambda),
      logTail: (lambda) => -Math.log1p(lambda),
      quantile: (logTail) => Math.expm1(-logTail),
    },
  },
  lasso: {
    label: 'Bayesian lasso',
    help: 'Shrinks all predictors alike. Suits many predictors that each matter a little, and fits worse when only a few do.',
    citation:
      'Park, T. and Casella, G. (2008). The Bayesian lasso. Journal of the American Statistical Association, 103, 681–686.',
    parameters: {},
    local: {
      law: 'exponential with mean 1',
      logDensity: (lambda) => -lambda,
      logTail: (lambda) => -lambda,
      quantile: (logTail) => -logTail,
    },
  },
} satisfies Record<string, SelectionPrior>

export type SelectionKind = keyof typeof selectionPriors

export const selectionPrior = (kind: SelectionKind): SelectionPrior => selectionPriors[kind]

export const MAX_RUN_LENGTH = 64

export const runLengthLabel = (runLength = 1): string =>
  runLength === 1 ? 'Standard' : `${runLength} times the standard`

/** `runLength` multiplies the steps of the sampling. The search and the warm-up grow with its square root. */
export const selectionSchema = z
  .strictObject({
    kind: z.enum(['none', ...(Object.keys(selectionPriors) as SelectionKind[])]).default('none'),
    runLength: z.number().min(0.1).max(MAX_RUN_LENGTH).optional(),
  })
  .prefault({})
