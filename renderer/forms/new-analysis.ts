import { parseAnalysis, type Analysis } from '../../core/analysis/schema'
import { MAX_INPUTS } from '../../core/gp/options'
import { suggestedRemedy, withRemedy } from './gp/remedies'

/** An analysis with default settings, on the same columns as `like` if both are regressions. */
export function newAnalysis(kind: Analysis['analysis'], like?: Analysis): Analysis {
  if (kind === 'james-stein') return parseAnalysis({ analysis: kind })
  if (!like || like.analysis === 'james-stein') return parseAnalysis({ analysis: kind, predictors: [] })
  const { response, predictors, factors } = like
  const analysis = parseAnalysis({ analysis: kind, response, predictors, factors })
  const count = predictors?.length ?? 0
  // An ordinary process would only refuse so many.
  return analysis.analysis === 'gp' && count > MAX_INPUTS.separate
    ? withRemedy(analysis, suggestedRemedy(0, count))
    : analysis
}
