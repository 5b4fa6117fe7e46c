import { parseAnalysis, type Analysis } from '../../core/analysis/schema'

/** An analysis with default settings, on the same columns as `like` if both are regressions. */
export function newAnalysis(kind: Analysis['analysis'], like?: Analysis): Analysis {
  if (kind === 'james-stein') return parseAnalysis({ analysis: kind })
  if (!like || like.analysis === 'james-stein') return parseAnalysis({ analysis: kind, predictors: [] })
  const { response, predictors, factors } = like
  return parseAnalysis({ analysis: kind, response, predictors, factors })
}
