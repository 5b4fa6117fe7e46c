import { evenSteps, geometricSteps } from '../../numeric/arrays'
import { columnsFrom, figureBlock, paragraph, type ColumnOf } from '../../report/blocks'
import type { Axis, Figure, Layer } from '../../report/figure'
import { formatInteger } from '../../report/format'
import type { Block } from '../../report/report'
import { hasChoice, rankedTerms, type LinearContext, type LinearSection } from '../sections/context'
import { formatError } from '../sections/convergence'
import { sentences, termName, termNoun } from '../sections/wording'
import { chosenModel, isNotNull } from './chosen-model'
import { largestError, refitAll, refitsExactly, type Refit } from './refit'

const STAGES = { exact: 20, sampled: 8 }
const FOLLOWED_TERMS = 6
/** Above this many rows, the evidence changes on a log scale. */
const MANY_ROWS = 1000

type Stage = Refit & { count: number }

/** From where the followed model has a few rows to spare. */
function rowCounts(context: LinearContext, columns: number): number[] {
  const { rows, flatColumns } = context.fit.reduction
  const steps = rows > MANY_ROWS ? geometricSteps : evenSteps
  const stages = refitsExactly(context) ? STAGES.exact : STAGES.sampled
  const first = Math.min(columns + flatColumns + 5, Math.max(Math.ceil(rows / 2), 3))
  const start = Math.max(first, refitsExactly(context) ? 0 : rows / (rows > MANY_ROWS ? 100 : stages))
  return [...new Set(steps(start, rows, stages).map(Math.round))]
}

function figuresOf(context: LinearContext, stages: Stage[], terms: number[]): Figure[] {
  const { fit } = context
  const x: Axis = { label: 'Rows so far', log: fit.reduction.rows > MANY_ROWS, integer: true }
  const scored = stages.filter(({ followed }) => followed)
  const evidence: Figure = {
    id: 'accumulation-evidence',
    title: 'This model against the null',
    caption:
      'Real effects make the Bayes factor climb steadily; 2 on the axis means 100. A sudden jump or drop points to influential rows, or to a change partway through the sheet.',
    x,
    y: { label: 'log₁₀ Bayes factor' },
    layers: [
      { mark: 'rule', axis: 'y', at: 0 },
      {
        mark: 'line',
        x: scored.map(({ count }) => count),
        y: scored.map(({ followed }) => followed!.logBayesFactor / Math.LN10),
      },
    ],
  }
  const inclusion: Figure = {
    id: 'accumulation-inclusion',
    title: 'Inclusion probabilities',
    caption: `The ${termNoun(fit)}s that end up most probable. A line that has settled near 1 or 0 is unlikely to move with more rows; one that still wanders may.`,
    x,
    y: { label: 'Probability of inclusion', min: 0, max: 1.02 },
    layers: terms.map((term, tone): Layer => ({
      mark: 'line',
      label: termName(fit, term),
      tone,
      x: stages.map(({ count }) => count),
      y: stages.map((stage) => stage.inclusion[term]),
    })),
  }
  return [evidence, inclusion]
}

export const accumulationSection: LinearSection = {
  id: 'accumulation',
  title: 'Evidence as rows accumulate',
  onDemand: 'Whether the conclusions have settled, or more rows might change them.',
  viewKeys: ['checkedModel', 'rowOrder'],
  applies: hasChoice,
  build(context): Block[] {
    const { fit, analysis } = context
    const { rowOrder } = analysis.view
    const { model: followed, blocks } = chosenModel(context, isNotNull)
    const counts = rowCounts(context, followed.k).slice(0, -1)
    const variations = counts.map((count) => ({ first: { count, shuffled: rowOrder === 'random' } }))
    const refits = refitAll(context, 'Adding rows', variations, followed.model)
    const stages: Stage[] = [
      ...refits.flatMap((refit, i) => (refit ? { ...refit, count: counts[i] } : [])),
      {
        count: fit.reduction.rows,
        followed,
        error: 0,
        inclusion: Float64Array.from(fit.inclusion, ({ posterior }) => posterior),
      },
    ]
    const terms = rankedTerms(context).slice(0, FOLLOWED_TERMS)
    const lastDoubt = stages.findLastIndex(({ followed }) => !(followed && followed.logBayesFactor >= Math.log(10)))
    const settled = stages[lastDoubt + 1]
    const error = largestError(refits)
    return [
      {
        type: 'controls',
        controls: [
          {
            key: 'rowOrder',
            label: 'Take the rows',
            input: 'select',
            value: rowOrder,
            options: [
              { value: 'sheet', label: 'In the sheet’s order' },
              { value: 'random', label: 'In random order' },
            ],
          },
        ],
      },
      ...blocks,
      paragraph(
        sentences(
          `The analysis was repeated on more and more rows, taken in ${rowOrder === 'sheet' ? 'the sheet’s' : 'random'} order.`,
          settled
            ? `At every stage from ${formatInteger(settled.count)} rows on, the evidence for this model against the null model is strong, with a Bayes factor above 10.`
            : 'Even with all rows, this model’s Bayes factor against the null model is under 10.',
          'The model was chosen with all the rows, which flatters it at the early stages.',
          error > 0 && `The stages were sampled, with Monte Carlo errors of up to ${formatError(error)}.`,
        ),
      ),
      { ...figureBlock(...figuresOf(context, stages, terms)), title: 'Evidence as rows accumulate' },
      {
        type: 'table',
        id: 'accumulation',
        title: 'The evidence at each stage',
        caption: `BF₁₀ is the model’s against the null model, blank while the rows cannot fit it. The other columns are inclusion probabilities.`,
        columns: columnsFrom(stages, [
          ['Rows', 'integer', ({ count }) => count],
          ['BF₁₀', 'bayes-factor', ({ followed }) => followed?.logBayesFactor],
          ...terms.map((term): ColumnOf<Stage> => [
            `Incl. ${termName(fit, term)}`,
            'probability',
            ({ inclusion }) => inclusion[term],
          ]),
        ]),
      },
    ]
  },
}
