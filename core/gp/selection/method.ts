import { RESULT_LEVEL } from '../../analysis/common'
import type { GpFitted, Method } from '../method'
import { modelOf } from '../process/rows'
import { CHAINS } from './chains'
import { fitSelection, requireFeasible, type SelectionFit } from './fit'
import { fittingSeconds } from './plan'
import { priorInclusion, selectionPrior, type SelectionKind } from './priors'
import { intervalOf } from './relevance'
import { convergenceSection } from './sections/convergence'
import { describeSelection } from './sections/describe'
import { selectionFinding } from './sections/finding'
import { inclusionSection } from './sections/inclusion'
import { relevanceSection } from './sections/relevance'
import { setsSection } from './sections/sets'
import { convergenceWarning, mayMatter, monitorName, namesOf } from './sections/wording'

function result(fitted: GpFitted<SelectionFit>): object {
  const { inclusion, relevance, sets, monitors, verdict, run, plan, candidates, approximation } = fitted.fit
  const varying = new Set(candidates)
  return {
    terms: fitted.sample.predictors.map(({ name }, j) => {
      const { lower, upper } = intervalOf(relevance.sharesByInput[j], RESULT_LEVEL)
      return {
        name,
        ...(inclusion && {
          priorInclusion: varying.has(j) ? priorInclusion(varying.size) : 0,
          inclusion: inclusion[j].probability,
          error: inclusion[j].error,
        }),
        relevance: relevance.shares[j],
        relevanceLower: lower,
        relevanceUpper: upper,
      }
    }),
    models: sets?.map(({ inputs, probability, error }) => ({ terms: namesOf(fitted, inputs), probability, error })),
    search: {
      method: 'sampled',
      chains: CHAINS,
      ...run,
      rows: plan.rows,
      approximate: plan.approximate,
      converged: verdict === 'agree',
      warning: convergenceWarning(fitted),
      diagnostics: monitors.map((monitor) => ({
        name: monitorName(fitted, monitor),
        rHat: monitor.rHat,
        effectiveSize: monitor.effectiveSize,
      })),
    },
    approximation,
  }
}

export const selectionMethod: Method<SelectionFit> = {
  applies: ({ selection }) => selection.kind !== 'none',
  estimateSeconds({ rows, predictors }, analysis, threads) {
    requireFeasible(predictors.length, analysis)
    return fittingSeconds({ rows: rows.length, inputs: predictors.length }, analysis, threads)
  },
  fit: fitSelection,
  model: modelOf,
  // Effects are drawn for the inputs that have a share here.
  shares: ({ fit }) => fit.relevance.shares.map((share, j) => (mayMatter(fit, j) ? share : 0)),
  variant: ({ selection }) =>
    selectionPrior(selection.kind as SelectionKind).label.replace(/^(?!Bayes)./, (first) => first.toLowerCase()),
  result,
  finding: selectionFinding,
  describe: describeSelection,
  sections: [inclusionSection, setsSection, relevanceSection],
  laterSections: [convergenceSection],
}
