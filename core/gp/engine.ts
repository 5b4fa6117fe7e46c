import type { Engine } from '../analysis/engine'
import type { GpAnalysis } from './analysis'
import type { GpFit, GpFitted } from './method'
import { methodOf } from './methods'
import { predict } from './model/predict'
import { varianceShares } from './model/shares'
import { gpSections } from './sections'

function relevances(fitted: GpFitted): { terms: object[] } {
  const { mean } = varianceShares(methodOf(fitted.analysis).model(fitted), fitted.runtime)
  return { terms: fitted.sample.predictors.map(({ name }, j) => ({ name, relevance: mean[j] })) }
}

export const gpEngine: Engine<GpAnalysis, GpFit> = {
  roles: (analysis) => analysis,
  estimateSeconds: (sample, analysis, threads) => methodOf(analysis).estimateSeconds(sample, analysis, threads),
  fit: (sample, analysis, runtime) => methodOf(analysis).fit(sample, analysis, runtime),

  result(fitted) {
    const method = methodOf(fitted.analysis)
    const own = method.result(fitted)
    return 'terms' in own || method.locate ? own : { ...relevances(fitted), ...own }
  },

  predict(fitted, points, level) {
    const method = methodOf(fitted.analysis)
    return predict(method.model(fitted), method.locate?.(fitted, points) ?? points, level, fitted.runtime)
  },

  logEvidence: (fitted) => methodOf(fitted.analysis).logEvidence?.(fitted),
  sections: gpSections,
}
