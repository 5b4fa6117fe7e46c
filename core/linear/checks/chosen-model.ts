import { note } from '../../report/blocks'
import type { Block } from '../../report/report'
import { modelScorer, type ScoredModel } from '../fit'
import { hasChoice, oncePerFit, type LinearContext } from '../sections/context'
import { listTerms, modelName } from '../sections/wording'

/** The model with no free term. */
export const nullModel = oncePerFit(({ sample, fit }): ScoredModel => modelScorer(sample, fit)([]))

/** The rank of the model last picked in the ranking, or else of the most probable one, among those that are `usable`. */
export function chosenRank(
  { fit: { ranking }, analysis }: LinearContext,
  usable: (model: ScoredModel) => boolean,
): number {
  const picked = analysis.view.models.findLast((rank) => rank < ranking.length && usable(ranking[rank]))
  return picked ?? Math.max(ranking.findIndex(usable), 0)
}

export const isNotNull = ({ model }: ScoredModel): boolean => model.length > 0

/** Says which model a check is about. */
export function aboutModel(context: LinearContext, rank: number): Block {
  const { fit } = context
  return note(
    hasChoice(context)
      ? `This is for model ${rank + 1} of the ranking: ${modelName(fit, fit.ranking[rank].model, 16)}. Picking a model in the ranking changes it.`
      : `This is for the one model, with ${listTerms(fit, fit.space.held)}.`,
  )
}
