import { parseAnalysis, type Analysis } from '../../core/analysis/schema'

/** An analysis with default settings, on the same columns as `like` if both are regressions. */
export function newAnalysis(kind: Analysis['analysis'], like?: Analysis): Analysis {
  if (kind === 'james-stein') return parseAnalysis({ analysis: kind })
  if (!like || like.analysis === 'james-stein') return parseAnalysis({ analysis: kind, predictors: [] })
  const { response, predictors, factors } = like
  return parseAnalysis({ analysis: kind, response, predictors, factors })
}

/** What the user must still choose before there is anything to compute. */
export function missingInput(analysis: Analysis): string | undefined {
  if (analysis.analysis === 'james-stein') {
    if (analysis.response === undefined) return 'Choose the column of estimates'
    return analysis.standardError === undefined ? 'Give the standard errors' : undefined
  }
  if (analysis.response === undefined) return 'Choose a response'
  return analysis.predictors?.length === 0 ? 'Add predictors' : undefined
}
