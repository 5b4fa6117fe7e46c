import type { Choice, Chosen } from '../../analysis/choice'
import { logChoose, normaliseLogs } from '../../numeric/log-space'

/** The prior odds of a model with `size` + 1 of the p free terms, against one with `size`. */
type StepOdds = (size: number, p: number) => number

// As odds, because a difference of log-gamma functions cancels when b is as large as p^u.
const betaBinomial = (a: number, b: number, size: number, p: number): number => (a + size) / (b + (p - size - 1))

export const modelPriors = {
  'beta-binomial': {
    label: 'Beta-binomial',
    help: 'Learns how many terms matter, and so corrects for trying many. With a = b = 1, every size is equally likely.',
    citation:
      'Scott, J. G. and Berger, J. O. (2010). Bayes and empirical-Bayes multiplicity adjustment in the variable-selection problem. Annals of Statistics, 38, 2587–2619.',
    parameters: {
      a: { label: 'a', default: 1, above: 0, help: 'Larger favours larger models.' },
      b: { label: 'b', default: 1, above: 0, help: 'Larger favours smaller models.' },
    },
    odds:
      ({ a, b }: { a: number; b: number }): StepOdds =>
      (size, p) =>
        betaBinomial(a, b, size, p),
  },
  uniform: {
    label: 'Uniform',
    help: 'Every model is equally likely. That expects half of the terms to matter, however many there are.',
    parameters: {},
    odds: (): StepOdds => () => 1,
  },
  bernoulli: {
    label: 'Bernoulli',
    help: 'Each term matters with the same known probability.',
    parameters: { probability: { label: 'Probability', default: 0.5, above: 0, below: 1 } },
    odds:
      ({ probability }: { probability: number }): StepOdds =>
      () =>
        probability / (1 - probability),
  },
  wilson: {
    label: 'Wilson',
    help: 'Beta-binomial(1, λp), for when few of many terms are expected to matter.',
    citation:
      'Wilson, M. A., Iversen, E. S., Clyde, M. A., Schmidler, S. C. and Schildkraut, J. M. (2010). Bayesian model search and multilevel inference for SNP association studies. Annals of Applied Statistics, 4, 1342–1364.',
    parameters: { lambda: { label: 'λ', default: 1, above: 0, below: 1e6, help: 'Larger favours smaller models.' } },
    odds:
      ({ lambda }: { lambda: number }): StepOdds =>
      (size, p) =>
        betaBinomial(1, lambda * p, size, p),
  },
  castillo: {
    label: 'Castillo',
    help: 'Beta-binomial(1, p^u), for very sparse problems with more terms than rows.',
    citation:
      'Castillo, I., Schmidt-Hieber, J. and van der Vaart, A. (2015). Bayesian linear regression with sparse priors. Annals of Statistics, 43, 1986–2018.',
    parameters: { u: { label: 'u', default: 1, above: 0, below: 20, help: 'Larger favours smaller models.' } },
    odds:
      ({ u }: { u: number }): StepOdds =>
      (size, p) =>
        betaBinomial(1, p ** u, size, p),
  },
} satisfies Record<string, Choice & { odds(parameters: never): StepOdds }>

export type ModelPrior = Chosen<typeof modelPriors>

export const defaultModelPrior = (freeTerms: number, rows: number): ModelPrior => ({
  kind: 'beta-binomial',
  a: 1,
  b: freeTerms > rows ? freeTerms : 1,
})

/** The log prior weight of one model of each size from 0 to p, relative to the null model. */
export function logWeightsBySize(prior: ModelPrior, p: number, maxSize = p): Float64Array {
  const odds = modelPriors[prior.kind].odds(prior as never)
  const logs = new Float64Array(p + 1)
  for (let size = 0; size < p; size++)
    logs[size + 1] = size < maxSize ? logs[size] + Math.log(odds(size, p)) : -Infinity
  return logs
}

/** The prior probability of each size from 0 to p, when every combination of terms is a valid model. */
export const sizeProbabilities = (prior: ModelPrior, p: number, maxSize = p): Float64Array =>
  normaliseLogs(logWeightsBySize(prior, p, maxSize).map((log, size) => log + logChoose(p, size)))
