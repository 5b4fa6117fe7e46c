import type { Engine } from '../analysis/engine'
import type { GpAnalysis } from './analysis'
import { kernelName } from './kernels/kernels'
import type { GpFit } from './method'
import { methodOf, sharesIn } from './methods'
import { predict } from './model/predict'
import { gpSections } from './sections'

export const gpEngine: Engine<GpAnalysis, GpFit> = {
  roles: (analysis) => analysis,
  estimateSeconds: (sample, analysis, threads) => methodOf(analysis).estimateSeconds(sample, analysis, threads),
  fit: (sample, analysis, runtime) => methodOf(analysis).fit(sample, analysis, runtime),

  result(fitted) {
    const method = methodOf(fitted.analysis)
    const own = method.result(fitted)
    if ('terms' in own || method.locate) return own
    const shares = sharesIn(fitted)
    return { terms: fitted.sample.predictors.map(({ name }, j) => ({ name, relevance: shares[j] })), ...own }
  },

  predict(fitted, points, level) {
    const method = methodOf(fitted.analysis)
    return predict(method.model(fitted), method.locate?.(fitted, points) ?? points, level, fitted.runtime)
  },

  importance(fitted) {
    const method = methodOf(fitted.analysis)
    return method.importance?.(fitted) ?? (method.locate ? fitted.sample.predictors.map(() => 1) : sharesIn(fitted))
  },

  variant: (analysis) =>
    [kernelName(analysis.kernel), analysis.trend === 'linear' && 'linear trend', methodOf(analysis).variant?.(analysis)]
      .filter(Boolean)
      .join(', '),
  logEvidence: (fitted) => methodOf(fitted.analysis).logEvidence?.(fitted),
  evidenceSensitivity: (fitted) => methodOf(fitted.analysis).evidenceSensitivity?.(fitted) ?? [],
  sections: gpSections,
}
