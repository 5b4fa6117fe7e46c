import type { Engine, Points } from '../analysis/engine'
import { pointsOf } from '../analysis/sample'
import type { GpAnalysis } from './analysis'
import { kernelName } from './kernels/kernels'
import type { GpFit, GpFitted } from './method'
import { methodOf, sharesIn } from './methods'
import type { Model } from './model/model'
import { predict, predictMeans } from './model/predict'
import { gpSections } from './sections'

const modelIn = (fitted: GpFitted): Model => methodOf(fitted.analysis).model(fitted)

const located = (fitted: GpFitted, points: Points): Points =>
  methodOf(fitted.analysis).locate?.(fitted, points) ?? points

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

  predict: (fitted, points, level) => predict(modelIn(fitted), located(fitted, points), level, fitted.runtime),
  fittedValues: (fitted) => predictMeans(modelIn(fitted), located(fitted, pointsOf(fitted.sample)), fitted.runtime),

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
