import type { Analysis } from './schema'

/** What the user must still choose before there is anything to compute. */
export function missingInput(analysis: Analysis): string | undefined {
  if (analysis.analysis === 'james-stein') {
    if (analysis.response === undefined) return 'Choose the column of estimates'
    return analysis.standardError === undefined ? 'Give the standard errors' : undefined
  }
  if (analysis.response === undefined) return 'Choose a response'
  return analysis.predictors?.length === 0 ? 'Add predictors' : undefined
}
