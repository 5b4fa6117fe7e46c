import type { Analysis, Regression } from '../../core/analysis/schema'
import { mapDesign } from './linear/terms'
import { mapNames, mapPairs, type NameMap } from './name-map'

function mapView({ analysis, view }: Regression, map: NameMap): Regression['view'] {
  const follow = (name?: string): string | undefined => name && map(name)
  const whatIf = { whatIf: mapPairs(view.whatIf, map), whatIfAxis: follow(view.whatIfAxis) }
  if (analysis === 'linear') return { ...view, ...whatIf }
  const { surfaceX, surfaceY, fitInput } = view
  return { ...view, ...whatIf, surfaceX: follow(surfaceX), surfaceY: follow(surfaceY), fitInput: follow(fitInput) }
}

/** Carries every setting that names a predictor through `map`, and drops those whose predictor is gone. */
export function mapPredictors<Kind extends Regression>(analysis: Kind, map: NameMap): Kind {
  const { predictors, factors } = analysis
  return {
    ...analysis,
    predictors: predictors && mapNames(predictors, map),
    factors: mapNames(factors, map),
    view: mapView(analysis, map),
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
