import { largest, sumOf } from '../../../numeric/arrays'
import { finding, warning } from '../../../report/blocks'
import { formatCount, formatInteger, formatNumber, formatPercent, listNames } from '../../../report/format'
import type { Block } from '../../../report/report'
import type { GpContext } from '../../method'
import type { CompressedFit } from '../fit'
import { coordinatesName, inUnits } from './wording'

/** Below this share of the response's variance, predictions are of little use. */
const WEAK = 0.1
/** Up to this many predictors are named, if together they have most of the relevance. */
const FEW = 4

function compressionSentence({ fit, sample }: GpContext<CompressedFit>): string {
  const { trials, chosen, principal, dimensions, draws } = fit
  const { method, scaling, dimension } = trials[chosen]
  const lead = `The ${formatCount(sample.predictors.length, 'predictor')}, ${inUnits(scaling)}, ${sample.predictors.length > 1 ? 'were' : 'was'} compressed to`
  if (principal) {
    const held = sumOf(principal.varianceShares.slice(0, dimension))
    return `${lead} ${coordinatesName(trials[chosen])} with ${formatPercent(Math.min(held, 1), 0)} of their variance.`
  }
  const [least, most] = [draws[0], draws.at(-1)!].map(({ inputs }) => inputs.length)
  if (least < most)
    return `${lead} between ${formatInteger(least)} and ${coordinatesName({ method, dimension: most })}, and those models averaged.`
  const among =
    dimensions!.length > 1 ? `, the number that takes all the weight among the ${dimensions!.length} tried` : ''
  return `${lead} ${coordinatesName({ method, dimension: most })}${among}.`
}

function leadersSentence({ fit: { relevance }, sample }: GpContext<CompressedFit>): string {
  const leaders = largest(relevance.ofPredictors, FEW).filter((j) => relevance.ofPredictors[j] >= 0.05)
  const share = leaders.reduce((sum, j) => sum + relevance.ofPredictors[j], 0)
  if (share < 0.5) return 'The predictions draw on many predictors at once.'
  return `The predictions rest mostly on ${listNames(leaders.map((j) => sample.predictors[j].name))}.`
}

export function compressionFinding(context: GpContext<CompressedFit>): Block[] {
  const { errors, responseSd } = context.fit
  const { name } = context.sample.response
  const explained = 1 - errors.rmse ** 2
  const miss = `Predictions of ${name} for ${errors.from === 'held-out' ? 'held-out rows' : 'rows left out one at a time'} miss by ${formatNumber(responseSd * errors.rmse)} (root mean square), against a standard deviation of ${formatNumber(responseSd)}`
  if (explained >= WEAK) {
    return [
      finding(
        `${compressionSentence(context)} ${miss}, so they explain ${formatPercent(Math.min(explained, 1 - 1e-9), 0)} of its variance. ${leadersSentence(context)}`,
      ),
    ]
  }
  return [
    finding(`${compressionSentence(context)} ${miss}.`),
    warning(
      `This is little or no better than predicting the mean. Compression keeps the directions in which many predictors vary together, and ${name} does not seem to follow them. If a few predictors among many matter, use selection instead.`,
    ),
  ]
}
