import type { Sample } from '../../analysis/sample'
import type { GpAnalysis } from '../analysis'
import { MAX_EXACT_ROWS } from '../options'
import { ESTIMATION_ROWS, inducingBudget } from './approximate'
import { approximationsFor, inputLimit, keptDraws } from './fit'
import { integrationBudget } from './integrate'
import { likelihoodSeconds } from './score'

/** In likelihoods: some seven gradients, each worth three, and the smaller samples, which count for less as rows grow. */
const searchCost = (rows: number): number => 20 + 25 * Math.min(1, 500 / rows)
/** In likelihoods for each draw: the shares, effects, surface and leave-one-out check. */
const SECTIONS = 6

export function estimateSeconds(
  { rows: { length: rows }, predictors }: Sample,
  analysis: GpAnalysis,
  threads: number,
): number {
  const { hyperparameters, lengthScales } = analysis
  const inputs = predictors.length
  const kinds = approximationsFor(rows, analysis)
  // What will be refused is refused at once.
  if (inputs > inputLimit(analysis) || (kinds.length === 0 && rows > MAX_EXACT_ROWS)) return 0
  const search = typeof hyperparameters === 'object' ? 1 : searchCost(rows) * (1 + inputs / 30)
  const cores = Math.min(threads, 8) ** 0.85
  if (kinds.length > 0) {
    const streaming = (rows * inducingBudget(rows) ** 2) / 8e9
    return (5 + streaming + search * likelihoodSeconds(Math.min(rows, ESTIMATION_ROWS), inputs)) / cores
  }
  const isBayes = hyperparameters === 'bayes'
  const integration = isBayes ? integrationBudget(rows, inputs, lengthScales === 'shared' ? 2 : inputs + 1) : 0
  return (
    (0.5 + (search + integration + SECTIONS * (isBayes ? keptDraws(rows) : 1)) * likelihoodSeconds(rows, inputs)) /
    cores
  )
}
