import type { Method } from '../method'
import { fitProcess, problemOf, type ProcessFit } from './fit'

export const processMethod: Method<ProcessFit> = {
  applies: () => true,
  estimateSeconds: ({ rows }) => Math.min(rows.length / 200, 30),
  fit: fitProcess,
  model: ({ sample, analysis, fit }) => ({ problem: problemOf(sample, analysis, fit.distinctRows), draws: fit.draws }),
  result: ({ fit: { logMarginalLikelihood, evidence, approximation } }) => ({
    logMarginalLikelihood,
    evidence,
    approximation,
  }),
  logEvidence: ({ analysis, fit }) => (analysis.trend === 'constant' ? fit.evidence?.logBayesFactor : undefined),
  finding: () => [],
  describe: () => ({ settings: [], sentences: [], citations: [] }),
  sections: [],
}
