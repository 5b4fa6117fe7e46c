import { columnsFrom, figureBlock, paragraph } from '../../report/blocks'
import type { Figure, Layer } from '../../report/figure'
import { formatCount } from '../../report/format'
import { evenIndexes } from '../../report/thin'
import type { ScoredModel } from '../fit'
import { hasChoice, type LinearContext, type LinearSection } from '../sections/context'
import { modelColumn } from '../sections/model-column'
import { sentences, termNoun } from '../sections/wording'
import { nullModel } from './chosen-model'

const TOP_MODELS = 10
const MAX_SIZES = 60
/** Evidence this many times the largest penalty hides it. */
const DWARFED = 5

/** log p(y | θ̂, M), less the null model's. What the log Bayes factor falls short of it is the Occam penalty. */
const logLikelihoodGain = (context: LinearContext, { r }: ScoredModel): number =>
  (context.fit.reduction.rows / 2) * Math.log(nullModel(context).r / r)

function bySizeFigure(context: LinearContext, bySize: ScoredModel[]): Figure {
  const { fit } = context
  const models = evenIndexes(bySize.length, MAX_SIZES).map((at) => bySize[at])
  const x = models.map(({ model }) => model.length)
  const series = (label: string, tone: number, y: number[]): Layer[] => [
    { mark: 'line', label, tone, x, y },
    { mark: 'points', tone, x, y },
  ]
  return {
    id: 'occam-by-size',
    title: 'Fit and evidence against model size',
    caption: `Each point is the best model of its size${fit.search.method === 'sampled' ? ' that the search met' : ''}. The maximised likelihood rewards every extra ${termNoun(fit)}. The marginal likelihood averages over the prior, so it peaks where one more no longer pays for itself. The gap between them is the penalty.`,
    x: { label: `Number of ${termNoun(fit)}s`, integer: true },
    y: { label: 'Natural log, less the null model’s' },
    layers: [
      ...series(
        'Maximised likelihood',
        1,
        models.map((model) => logLikelihoodGain(context, model)),
      ),
      ...series(
        'Marginal likelihood',
        0,
        models.map(({ logBayesFactor }) => logBayesFactor),
      ),
    ],
  }
}

/** With many rows the fit dwarfs the penalty, and only a closer look shows the peak. */
function closeUp(context: LinearContext, peak: ScoredModel): Figure[] {
  const { bestBySize } = context.fit
  const largest = bestBySize.at(-1)!
  const penalty = Math.abs(logLikelihoodGain(context, largest) - largest.logBayesFactor)
  const near = bestBySize.filter(({ logBayesFactor }) => logBayesFactor >= peak.logBayesFactor - 2 * penalty)
  if (peak.logBayesFactor < DWARFED * penalty || near.length < 2) return []
  const caption = 'The same curves, without the models that are far too small.'
  return [{ ...bySizeFigure(context, near), id: 'occam-near-peak', title: 'Close to the peak', caption }]
}

export const occamSection: LinearSection = {
  id: 'occam',
  title: 'Occam’s razor',
  onDemand: 'How the evidence trades fit against complexity.',
  applies: hasChoice,
  build(context) {
    const { fit } = context
    const top = fit.ranking.slice(0, TOP_MODELS).map((model) => ({ ...model, gain: logLikelihoodGain(context, model) }))
    const peak = fit.bestBySize.reduce((best, model) => (model.logBayesFactor > best.logBayesFactor ? model : best))
    const [noun, favourite] = [termNoun(fit), fit.ranking[0].model.length]
    const names = modelColumn(fit, TOP_MODELS)
    const summary = sentences(
      peak === fit.bestBySize.at(-1)
        ? `The evidence is highest for the largest model weighed, with ${formatCount(peak.model.length, noun)}.`
        : `The evidence peaks at ${peak.model.length > 0 ? formatCount(peak.model.length, noun) : 'the null model'}: larger models fit better, but not by enough to pay for their extra coefficients.`,
      favourite !== peak.model.length &&
        `The most probable model has ${favourite}, because the ranking also counts the model prior.`,
    )
    return [
      paragraph(summary),
      ...[bySizeFigure(context, fit.bestBySize), ...closeUp(context, peak)].map((figure) => figureBlock(figure)),
      {
        type: 'table',
        id: 'occam',
        title: 'The evidence of the top models, as fit and penalty',
        caption: sentences(
          names.key,
          'All are natural logs, relative to the null model. Fit is the maximised log likelihood. The penalty is the log of the prior density over the posterior density at that best fit: the price of having allowed for coefficients that the data then ruled out. They add up to the log Bayes factor.',
        ),
        columns: columnsFrom(top, [
          ['Rank', 'integer', (_, rank) => rank + 1],
          names.column,
          ['Size', 'integer', ({ model }) => model.length],
          ['Fit', 'number', ({ gain }) => gain, { decimals: 2 }],
          ['Penalty', 'number', ({ gain, logBayesFactor }) => logBayesFactor - gain, { decimals: 2 }],
          ['log BF₁₀', 'number', ({ logBayesFactor }) => logBayesFactor, { decimals: 2 }],
        ]),
      },
    ]
  },
}
