import type { SectionDefinition } from '../../../analysis/engine'
import { columnsFrom, figureBlock } from '../../../report/blocks'
import type { Figure } from '../../../report/figure'
import { formatPercent } from '../../../report/format'
import type { GpAnalysis } from '../../analysis'
import { sharesCaption } from '../../sections/wording'
import type { SelectionFit } from '../fit'
import { intervalOf } from '../relevance'
import { inputsBy, mayMatter, SHOWN_INPUTS } from './wording'

interface Row {
  name: string
  share: number
  lower: number
  upper: number
}

/** Under spike-and-slab, less probable inputs are left out. */
const UNLISTED = 0.05

const relevanceFigure = (rows: Row[], level: string): Figure => ({
  id: 'relevance',
  title: 'Relevance of the leading predictors',
  caption: `Each predictor’s share of the explained variation, with its ${level} credible interval. A shrinkage prior makes an idle predictor’s share small, but never exactly zero.`,
  x: { label: 'Share of explained variation (%)', min: 0 },
  y: { categories: rows.map(({ name }) => name) },
  layers: [
    {
      mark: 'intervals',
      tone: 'accent',
      values: rows.map(({ share }) => 100 * share),
      lower: rows.map(({ lower }) => 100 * lower),
      upper: rows.map(({ upper }) => 100 * upper),
    },
  ],
})

export const relevanceSection: SectionDefinition<GpAnalysis, SelectionFit> = {
  id: 'relevance',
  title: 'What each predictor explains',
  viewKeys: ['level'],
  applies: ({ sample, fit }) => sample.predictors.length > 1 && sample.predictors.some((_, j) => mayMatter(fit, j)),
  build(context) {
    const { fit, sample, analysis } = context
    const { shares, sharesByInput } = fit.relevance
    const level = formatPercent(analysis.view.level)
    const rows = inputsBy(context, (j) => shares[j])
      .filter((j) => !fit.inclusion || fit.inclusion[j].probability > UNLISTED)
      .map((j): Row => ({
        name: sample.predictors[j].name,
        share: shares[j],
        ...intervalOf(sharesByInput[j], analysis.view.level),
      }))
    return [
      ...(fit.inclusion ? [] : [figureBlock(relevanceFigure(rows.slice(0, SHOWN_INPUTS), level))]),
      {
        type: 'table',
        id: 'relevance',
        title: 'Shares of explained variation',
        caption: `${sharesCaption(sample.response.name)}${fit.inclusion ? ' Predictors not listed have next to none.' : ''}`,
        rowLimit: SHOWN_INPUTS,
        columns: columnsFrom(rows, [
          ['Predictor', 'text', ({ name }) => name],
          ['Share', 'percent', ({ share }) => share, { bar: true }],
          [`Lower ${level}`, 'percent', ({ lower }) => lower],
          [`Upper ${level}`, 'percent', ({ upper }) => upper],
        ]),
      },
    ]
  },
}
