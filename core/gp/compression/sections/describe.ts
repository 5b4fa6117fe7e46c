import { cite } from '../../../analysis/citation'
import { formatCount, formatInteger, formatNumber } from '../../../report/format'
import type { Description, GpContext } from '../../method'
import type { CompressedFit } from '../fit'
import { compressions, weightings } from '../options'
import { ESTIMATION_ROWS, EXACT_COMPRESSED_ROWS } from '../processes'
import { coordinatesName, inUnits, SCALING_LABELS } from './wording'

type Context = GpContext<CompressedFit>

const YATA_AOSHIMA =
  'Yata, K. and Aoshima, M. (2012). Effective PCA for high-dimension, low-sample-size data with noise reduction via geometric representations. Journal of Multivariate Analysis, 105, 193–215.'

function principalPart({ fit: { trials, chosen, principal } }: Context): Description {
  const citation = compressions['principal-components'].citation!
  const trial = trials[chosen]
  return {
    settings: [['Components', formatInteger(trial.dimension)]],
    sentences: [
      `The predictors, ${inUnits(trial.scaling)}, were reduced to ${coordinatesName(trial)} by randomised subspace iteration (${cite(citation)}), with each row’s own noise taken out of its scores (${cite(YATA_AOSHIMA)}).`,
      `The process has ${principal!.separate ? 'a length scale for each component' : 'one length scale'}.`,
    ],
    citations: [citation, YATA_AOSHIMA],
  }
}

function randomPart({ fit: { trials, chosen, dimensions = [] }, analysis }: Context): Description {
  const citation = compressions.random.citation!
  const weighting = weightings[analysis.compression.weights ?? 'marginal-likelihood']
  const [least, most] = [dimensions[0].dimension, dimensions.at(-1)!.dimension]
  const how = weighting.citation
    ? `stacking (${cite(weighting.citation)})`
    : 'marginal likelihood, with equal prior weights and Laplace’s approximation'
  return {
    settings: [
      ['Projections', least < most ? `${least} to ${most}` : String(most)],
      ['Weights', weighting.label],
    ],
    sentences: [
      `The predictors, ${inUnits(trials[chosen].scaling)}, were projected on random orthonormal directions (${cite(citation)}).`,
      least < most
        ? `Processes with one length scale were fitted to ${dimensions.length} numbers of projections from ${least} to ${most}, and averaged by ${how}.`
        : `A process with one length scale was fitted to ${formatCount(most, 'projection')}.`,
    ],
    citations: [citation, ...(weighting.citation ? [weighting.citation] : [])],
  }
}

export function describeCompression(context: Context): Description {
  const { fit, sample, analysis } = context
  const { trials, chosen, draws, errors } = fit
  const { method, scaling, rows } = trials[chosen]
  const own = fit.principal ? principalPart(context) : randomPart(context)
  const isWeighedRoughly = fit.dimensions && fit.y.length > EXACT_COMPRESSED_ROWS
  const rank = Math.max(...draws.map(({ lowRank }) => lowRank?.inducing.length ?? 0))
  const sentences = [
    ...own.sentences,
    sample.predictors.some(({ levels }) => levels) && 'A factor entered as one indicator for each of its levels.',
    trials.length > 1 &&
      `This compression was the best of ${trials.length} candidates at predicting ${formatCount(rows, 'held-out row')}.`,
    `Hyperparameters were set at their posterior mode${fit.y.length > ESTIMATION_ROWS ? `, found from a random ${formatCount(ESTIMATION_ROWS, 'row')}` : ''}.`,
    rank === 0 &&
      !!isWeighedRoughly &&
      'The models were weighed through inducing points, and the best was then fitted exactly.',
    rank > 0 && `The fit is approximate: all rows were summarised through ${formatCount(rank, 'inducing point')}.`,
    `Predictive variances were multiplied by ${formatNumber(errors.calibration)}, and the width of prediction intervals set, to match the ${errors.from} errors of ${formatCount(errors.rows, 'row')}.`,
  ]
  const automatic = (isAutomatic: boolean): string => (isAutomatic ? ', chosen automatically' : '')
  return {
    settings: [
      ['Compression', compressions[method].label + automatic(analysis.compression.kind === 'auto')],
      [
        'Units of the predictors',
        SCALING_LABELS[scaling] + automatic((analysis.compression.scaling ?? 'auto') === 'auto'),
      ],
      ...own.settings,
    ],
    sentences: sentences.filter((sentence) => sentence !== false),
    citations: own.citations,
  }
}
