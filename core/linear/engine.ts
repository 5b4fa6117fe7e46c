import { RESULT_LEVEL } from '../analysis/common'
import type { Engine } from '../analysis/engine'
import { mixtureInterval } from '../numeric/student-mixture'
import type { LinearAnalysis } from './analysis'
import { buildDesign } from './design/terms'
import { fitLinear, type LinearFit } from './fit'
import { coefficientsOf } from './posterior/coefficients'
import { Posterior } from './posterior/posterior'
import { fittedValues, predictLinear } from './predict'
import { linearSections } from './sections'
import { gPriorName } from './sections/wording'
import { termNames } from './space'
import { searchSeconds } from './strategy'

const TIE_BREAK = 0.01
/** How many searches each tuned prior needs. */
const SEARCHES: Partial<Record<LinearAnalysis['prior']['kind'], number>> = {
  'empirical-global': 3,
  'cross-validated': 8,
}

export const linearEngine: Engine<LinearAnalysis, LinearFit> = {
  roles: (analysis) => analysis,

  estimateSeconds(sample, analysis, threads) {
    const design = buildDesign(sample, analysis)
    const reading =
      (sample.rows.length * design.columns.length * (20 + Math.min(design.columns.length, 1000) / 25)) / 1e9
    return (SEARCHES[analysis.prior.kind] ?? 1) * (reading + searchSeconds(design, analysis, threads))
  },

  fit: fitLinear,

  curvePoints: 25,

  result: ({ sample, fit }) => ({
    search: fit.search.method === 'exact' ? fit.search : { ...fit.search, trace: undefined, tracedTerms: undefined },
    g: fit.g,
    models: fit.ranking.map(({ model, logPosterior, logPrior, r2, logBayesFactor }) => ({
      terms: termNames(fit.space, model),
      probability: Math.exp(logPosterior),
      priorProbability: Math.exp(logPrior),
      r2,
      logBayesFactor,
    })),
    terms: fit.inclusion.map(({ prior, posterior, error }, term) => ({
      name: fit.space.design.terms[term].name,
      priorInclusion: prior,
      inclusion: posterior,
      error,
    })),
    coefficients: coefficientsOf(Posterior.ofAverage(sample, fit)).map(({ name, mean, sd, mixture }) => ({
      name,
      mean,
      sd,
      ...mixtureInterval(mixture, RESULT_LEVEL),
    })),
  }),

  predict: ({ sample, fit, runtime }, points, level) => predictLinear(sample, fit, points, level, runtime),

  fittedValues: ({ sample, fit }) => fittedValues(sample, Posterior.ofAverage(sample, fit)),

  /** The largest inclusion probability among a predictor's terms. The size of its effect breaks ties. */
  importance({ sample, fit }) {
    const { design, scaling, response } = fit.reduction
    const { slopes } = Posterior.ofAverage(sample, fit).meanCoefficients()
    const importance = new Float64Array(sample.predictors.length)
    design.terms.forEach(({ columns }, term) => {
      for (const j of columns) {
        const score =
          fit.inclusion[term].posterior + (TIE_BREAK * Math.abs(slopes[j]) * scaling.norms[j]) / response.norm
        for (const { predictor } of design.columns[j].parts)
          importance[predictor] = Math.max(importance[predictor], score)
      }
    })
    return importance
  },

  variant: ({ prior }) => gPriorName(prior),

  logEvidence({ fit: { reduction, logTotals, prior } }) {
    // AIC's weights approximate no Bayes factor.
    if (prior.kind === 'aic') return undefined
    const log = logTotals.posterior - logTotals.prior + (reduction.logPriorMeanGain ?? 0)
    return reduction.flatColumns > 0 || Number.isNaN(log) ? undefined : log
  },

  sections: linearSections,
}
