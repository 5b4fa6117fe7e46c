import type { Method } from '../method'
import { keepingFactors } from '../model/kept-factor'
import { effectiveCount } from '../model/weights'
import { estimateSeconds } from './cost'
import { fitCompressed, type CompressedFit } from './fit'
import { requireCompressible } from './limits'
import { locate } from './locate'
import { compressions } from './options'
import { problemOn } from './processes'
import { averageSection } from './sections/average'
import { choiceSection } from './sections/choice'
import { componentsSection } from './sections/components'
import { describeCompression } from './sections/describe'
import { compressionFinding } from './sections/finding'
import { predictorsSection } from './sections/predictors'

export const compressionMethod: Method<CompressedFit> = {
  applies: ({ compression }) => compression.kind !== 'none',
  estimateSeconds(sample, analysis, threads) {
    requireCompressible(sample, analysis)
    return estimateSeconds(sample, analysis, threads)
  },
  fit: fitCompressed,
  model: ({ analysis, fit }) => ({
    problem: problemOn(fit.coordinates, fit.y, analysis),
    draws: keepingFactors(fit.draws, fit.y.length),
    scaledErrors: fit.errors.scaledErrors,
  }),
  locate: ({ fit, runtime }, points) => locate(fit, points, runtime),
  variant: ({ compression: { kind } }) => (kind === 'auto' ? 'compressed' : compressions[kind].label.toLowerCase()),
  importance: ({ fit }) => fit.relevance.ofPredictors,

  result({ sample, fit }) {
    const { trials, chosen, errors, dimensions, draws, relevance, responseSd } = fit
    const { method, scaling, dimension } = trials[chosen]
    return {
      compression: {
        method,
        scaling,
        dimension,
        rmse: responseSd * errors.rmse,
        calibration: errors.calibration,
        effectiveModels: dimensions && effectiveCount(draws.map(({ weight }) => weight)),
        dimensions: dimensions?.map((entry) => ({ ...entry, rmse: responseSd * entry.rmse })),
        trials: trials.map(({ method, scaling, dimension, separate, rmse }) => ({
          method,
          scaling,
          dimension,
          separate,
          rmse: responseSd * rmse,
        })),
      },
      terms: sample.predictors.map(({ name }, j) => ({ name, relevance: relevance.ofPredictors[j] })),
    }
  },

  finding: compressionFinding,
  describe: describeCompression,
  sections: [choiceSection, componentsSection, averageSection, predictorsSection],
}
