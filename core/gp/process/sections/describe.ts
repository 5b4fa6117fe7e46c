import { formatCount, formatNumber } from '../../../report/format'
import type { Description, GpContext } from '../../method'
import { approximations, estimations, lengthScaleChoices } from '../../options'
import type { ProcessFit } from '../fit'
import { DEFAULT_PRIOR } from '../parameters'
import { approximationName } from './approximation'

const SAMPLERS = {
  importance: {
    words: 'adaptive importance sampling (Cornuet et al. 2012)',
    citation:
      'Cornuet, J.-M., Marin, J.-M., Mira, A. and Robert, C. P. (2012). Adaptive multiple importance sampling. Scandinavian Journal of Statistics, 39, 798–812.',
  },
  chains: {
    words: 'four Metropolis chains, with the evidence from bridge sampling (Meng and Wong 1996)',
    citation:
      'Meng, X.-L. and Wong, W. H. (1996). Simulating ratios of normalizing constants via a simple identity: a theoretical exploration. Statistica Sinica, 6, 831–860.',
  },
}

const { g, theta } = DEFAULT_PRIOR
const PRIORS = `The noise variance σ² had the prior 1/σ². The log of the ratio of signal variance to noise variance had a normal prior with mean ${g.mean} and SD ${g.sd}, and the log of each length scale, in SDs of its predictor, one with mean ${formatNumber(-theta.mean)} and SD ${theta.sd}.`

function estimation({ fit, analysis }: GpContext<ProcessFit>): string[] {
  if (typeof analysis.hyperparameters === 'object') return ['The hyperparameters were given.']
  const rows = fit.approximation?.estimatedFrom
  const source = rows === undefined ? '' : `, estimated from ${formatCount(rows, 'row')}`
  if (analysis.hyperparameters !== 'bayes')
    return [`The hyperparameters maximise the likelihood with any trend integrated out${source}.`]
  if (!fit.evidence) return [PRIORS, `The hyperparameters were set to their posterior mode${source}.`]
  return [
    PRIORS,
    `They were integrated out by ${SAMPLERS[fit.evidence.sampler].words}, and predictions average over ${formatCount(fit.draws.length, 'draw')}.`,
  ]
}

export function describeProcess(context: GpContext<ProcessFit>): Description {
  const { fit, analysis } = context
  const { approximation, evidence } = fit
  const { hyperparameters, lengthScales } = analysis
  const isGiven = typeof hyperparameters === 'object'
  const used = approximation && approximations[approximation.trials[approximation.chosen].kind]
  return {
    settings: [
      ['Hyperparameters', estimations[isGiven ? 'given' : hyperparameters].label],
      ['Length scales', isGiven ? '' : lengthScaleChoices[lengthScales].label],
      ['Approximation', approximations[analysis.approximation].label],
    ],
    sentences: [
      ...estimation(context),
      ...(approximation
        ? [
            `The posterior was approximated by ${approximationName(approximation)}, and checked on ${formatCount(approximation.heldOutRows, 'held-out row')}.`,
          ]
        : []),
    ],
    citations: [evidence && SAMPLERS[evidence.sampler].citation, used?.citation].filter(
      (citation) => citation !== undefined,
    ),
  }
}
