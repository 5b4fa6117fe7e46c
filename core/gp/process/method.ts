import { RESULT_LEVEL } from '../../analysis/common'
import type { GpFitted, Method } from '../method'
import { estimatesOf } from './estimates'
import { fitProcess, type ProcessFit } from './fit'
import { modelOf } from './rows'
import { approximationSection } from './sections/approximation'
import { describeProcess } from './sections/describe'
import { evidenceSection } from './sections/evidence'
import { processFinding } from './sections/finding'
import { hyperparametersSection } from './sections/hyperparameters'
import { kernelRankingSection } from './sections/kernel-ranking'
import { estimateSeconds } from './time'

/** Only then is it against the same null model, on the same rows, as a linear analysis's. */
const comparableEvidence = ({ analysis, fit }: GpFitted<ProcessFit>): ProcessFit['evidence'] =>
  analysis.trend === 'constant' && !fit.distinctRows ? fit.evidence : undefined

/** A process on all of its inputs. */
export const processMethod: Method<ProcessFit> = {
  applies: () => true,
  estimateSeconds,
  fit: (sample, analysis, runtime) => fitProcess(sample, analysis, runtime),
  model: modelOf,

  result(fitted) {
    const { logMarginalLikelihood, evidence, approximation, distinctRows } = fitted.fit
    const used = approximation?.trials[approximation.chosen]
    return {
      distinctRows: distinctRows?.length,
      approximation: used && { kind: used.kind, size: used.size },
      logMarginalLikelihood,
      evidence,
      hyperparameters: estimatesOf(fitted, RESULT_LEVEL),
    }
  },

  logEvidence: (fitted) => comparableEvidence(fitted)?.logBayesFactor,
  evidenceSensitivity: (fitted) =>
    comparableEvidence(fitted)?.sensitivity.map(({ label, logBayesFactor }) => ({
      label,
      logEvidence: logBayesFactor,
    })) ?? [],
  variant: ({ hyperparameters }) =>
    hyperparameters === 'bayes'
      ? ''
      : hyperparameters === 'maximum-likelihood'
        ? 'maximum likelihood'
        : 'given hyperparameters',

  finding: processFinding,
  describe: describeProcess,
  sections: [],
  laterSections: [hyperparametersSection, evidenceSection, approximationSection, kernelRankingSection],
}
