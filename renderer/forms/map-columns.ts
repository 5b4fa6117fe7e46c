import type { Analysis } from '../../core/analysis/schema'
import { mapDesign } from './linear/terms'
import { mapNames, mapPairs, type NameMap } from './name-map'

export type Regression = Exclude<Analysis, { analysis: 'james-stein' }>

/** Carries every setting that names a predictor through `map`, and drops those whose predictor is gone. */
export function mapPredictors<Kind extends Regression>(analysis: Kind, map: NameMap): Kind {
  const { predictors, factors, view } = analysis
  return {
    ...analysis,
    predictors: predictors && mapNames(predictors, map),
    factors: mapNames(factors, map),
    view: { ...view, whatIf: mapPairs(view.whatIf, map), whatIfAxis: view.whatIfAxis && map(view.whatIfAxis) },
    ...(analysis.analysis === 'linear' && mapDesign(analysis, map)),
  }
}

/** The same analysis after columns were renamed. */
export function mapColumns(analysis: Analysis, rename: (name: string) => string): Analysis {
  const response = analysis.response && rename(analysis.response)
  if (analysis.analysis === 'james-stein') {
    const { standardError } = analysis
    return {
      ...analysis,
      response,
      standardError: typeof standardError === 'string' ? rename(standardError) : standardError,
    }
  }
  const weights = analysis.analysis === 'linear' && { weights: analysis.weights && rename(analysis.weights) }
  return { ...mapPredictors(analysis, rename), response, ...weights }
}
