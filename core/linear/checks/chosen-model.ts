import { note } from '../../report/blocks'
import type { Block } from '../../report/report'
import { modelScorer, type ScoredModel } from '../fit'
import { hasChoice, oncePerFit, type LinearContext } from '../sections/context'
import { briefNamer } from '../sections/model-column'
import { listTerms, modelName } from '../sections/wording'

/** The model with no free term. */
export const nullModel = oncePerFit(({ sample, fit }): ScoredModel => modelScorer(sample, fit)([]))

const OFFERED = 10

export const isNotNull = ({ model }: ScoredModel): boolean => model.length > 0

/** The model that a check examines, among those that are `usable`, and the blocks that offer and name it. */
export function chosenModel(
  context: LinearContext,
  usable: (model: ScoredModel) => boolean = () => true,
): { model: ScoredModel; blocks: Block[] } {
  const { fit, analysis } = context
  if (!hasChoice(context)) return { model: fit.ranking[0], blocks: [] }
  const ranks = [...fit.ranking.keys()].filter((rank) => usable(fit.ranking[rank]))
  const value = ranks.includes(analysis.view.checkedModel) ? analysis.view.checkedModel : ranks[0]
  const nameOf = briefNamer(fit, 8)
  const options = ranks
    .filter((rank, at) => at < OFFERED || rank === value)
    .map((rank) => ({ value: rank, label: `${rank + 1}: ${nameOf(fit.ranking[rank].model)}` }))
  const [model, held] = [fit.ranking[value], listTerms(fit, fit.space.held, 4)]
  return {
    model,
    blocks: [
      { type: 'controls', controls: [{ key: 'checkedModel', label: 'Model', input: 'select', value, options }] },
      note(
        `For model ${value + 1} of the ranking: ${modelName(fit, model.model, 16)}${held && `, with ${held} as in every model`}.`,
      ),
    ],
  }
}
