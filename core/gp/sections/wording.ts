import { formatPercent } from '../../report/format'

/** Below this share of the response's variance, it says nothing to name the inputs that explain it. */
export const LITTLE_EXPLAINED = 0.02

/** Of shares of the variance explained in left-out rows, by the process and by a linear fit. */
export function explainedSentence(response: string, process: number, line?: number): string {
  if (!(process > LITTLE_EXPLAINED))
    return `The process predicts ${response} in left-out rows hardly better than its average does.`
  const decimals = process > 0.99 ? 1 : 0
  const rival =
    line === undefined ? '' : `, against ${line > 0 ? formatPercent(line, decimals) : 'none'} for a linear fit`
  return `The process explains ${formatPercent(process, decimals)} of the variation of ${response} in left-out rows${rival}.`
}

export const sharesCaption = (response: string): string =>
  `How much the fitted ${response} changes when one predictor’s value is swapped for another row’s, as a share of the total. It includes the predictor’s interactions. Predictors that move together divide their share.`
