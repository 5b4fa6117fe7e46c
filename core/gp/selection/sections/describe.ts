import { cite } from '../../../analysis/citation'
import { formatCount, formatInteger, formatNumber } from '../../../report/format'
import type { Description } from '../../method'
import { approximations } from '../../options'
import { CHAINS } from '../chains'
import { runLengthLabel, selectionPrior, SLAB } from '../priors'
import { BLOCK_ROWS, INDUCING_ROWS } from '../spike/blocks'
import { formatRHat, worstOf, type Context } from './wording'

const GREEN =
  'Green, P. J. (1995). Reversible jump Markov chain Monte Carlo computation and Bayesian model determination. Biometrika, 82, 711–732.'
const NEAL =
  'Neal, R. M. (2011). MCMC using Hamiltonian dynamics. In Handbook of Markov Chain Monte Carlo, 113–162. Chapman and Hall.'
const VEHTARI =
  'Vehtari, A., Gelman, A., Simpson, D., Carpenter, B. and Bürkner, P.-C. (2021). Rank-normalization, folding, and localization: an improved R-hat for assessing convergence of MCMC. Bayesian Analysis, 16, 667–718.'
const SNELSON =
  'Snelson, E. and Ghahramani, Z. (2007). Local and global sparse Gaussian process approximations. Proceedings of Machine Learning Research, 2, 524–531.'

type Part = [sentence: string, citation?: string]

function priorParts({ fit: { kind, candidates } }: Context): Part[] {
  const { label, citation, local } = selectionPrior(kind)
  const prior = local
    ? `was τλ, with τ half-Cauchy(0, 1) and λ ${local.law} (${label}; ${cite(citation)})`
    : `was either exactly 0 or had log θ ~ N(log ${formatNumber(Math.exp(SLAB.theta.mean), 1)}, ${SLAB.theta.sd}²), and the number of predictors included was beta-binomial(1, ${formatInteger(candidates.length)}) (spike-and-slab; ${cite(citation)})`
  return [
    [`Each standardised predictor’s inverse length scale θ ${prior}.`, citation],
    [
      `The ratio g of signal to noise variance had log g ~ N(${SLAB.g.mean}, ${SLAB.g.sd}²), and the noise variance was integrated out.`,
    ],
  ]
}

function samplerParts({ fit }: Context): Part[] {
  const { rHat, effectiveSize } = worstOf(fit)
  const [method, citation] = fit.inclusion
    ? ['reversible-jump Metropolis-Hastings', GREEN]
    : ['Hamiltonian Monte Carlo', NEAL]
  return [
    [
      `After a warm-up, ${CHAINS} chains of ${method} (${cite(citation)}) gave ${formatCount(fit.run.draws, 'draw')} each.`,
      citation,
    ],
    [
      `The largest split R-hat was ${formatRHat(rHat)} and the least effective sample size ${formatInteger(effectiveSize)} (${cite(VEHTARI)}).`,
      VEHTARI,
    ],
  ]
}

function likelihoodParts({ fit: { plan, inclusion, distinctRows }, sample }: Context): Part[] {
  if (!plan.approximate) return []
  const rows =
    plan.rows < (distinctRows ?? sample.rows).length ? `a random ${formatCount(plan.rows, 'row')}` : 'the rows'
  const lead = `The sampler approximated the likelihood of ${rows}`
  return inclusion
    ? [
        [
          `${lead} by up to ${INDUCING_ROWS} inducing points and blocks of ${BLOCK_ROWS} nearby rows (${cite(SNELSON)}).`,
          SNELSON,
        ],
      ]
    : [[`${lead} by that of ${plan.blocks} independent random blocks.`]]
}

function predictionPart({ fit: { draws, approximation } }: Context): Part {
  const lead = `Predictions average over ${formatCount(draws.length, 'draw')}`
  if (!approximation) return [`${lead}, each with the exact posterior.`]
  const { kind, size } = approximation.trials[approximation.chosen]
  const citation = approximations[kind].citation!
  return [
    `${lead}, each approximated through ${formatCount(size, kind === 'vecchia' ? 'nearest neighbour' : 'inducing point')} (${cite(citation)}).`,
    citation,
  ]
}

export function describeSelection(context: Context): Description {
  const { fit, analysis } = context
  const parts = [...priorParts(context), ...samplerParts(context), ...likelihoodParts(context), predictionPart(context)]
  return {
    settings: [
      ['Selection prior', selectionPrior(fit.kind).label],
      ['Length of the run', runLengthLabel(analysis.selection.runLength)],
    ],
    sentences: parts.map(([sentence]) => sentence),
    citations: parts.flatMap(([, citation]) => citation ?? []),
  }
}
