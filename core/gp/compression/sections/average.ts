import { columnsFrom, figureBlock, paragraph } from '../../../report/blocks'
import type { Figure } from '../../../report/figure'
import { formatCount, formatFixed } from '../../../report/format'
import type { TableBlock } from '../../../report/report'
import { effectiveCount } from '../../model/weights'
import type { Dimension } from '../average'
import type { CompressionSection } from './wording'

/** With fewer effective models than this, the average is in effect one model. */
const COLLAPSED = 1.5

function summary(dimensions: Dimension[], isStacked: boolean): string {
  const [byLikelihood, byStacking] = [
    dimensions.map(({ probability }) => probability),
    dimensions.map(({ stackingWeight }) => stackingWeight),
  ].map(effectiveCount)
  const [used, other] = isStacked ? [byStacking, byLikelihood] : [byLikelihood, byStacking]
  const lead = `${formatCount(dimensions.length, 'model')} of ${dimensions[0].dimension} to ${dimensions.at(-1)!.dimension} projections are weighted by ${isStacked ? 'stacking' : 'their marginal likelihoods'}. The effective number of models is ${formatFixed(used, 1)}, and would be ${formatFixed(other, 1)} by ${isStacked ? 'marginal likelihood' : 'stacking'}.`
  if (isStacked || used >= COLLAPSED) return lead
  const advice =
    other >= COLLAPSED
      ? 'Stacking keeps more in play: choose it under “Weights of the average”.'
      : 'Stacking agrees, so little is lost.'
  return `${lead} Marginal likelihood puts nearly all the weight on one, as it tends to with many rows. ${advice}`
}

function dimensionsTable(dimensions: Dimension[], isStacked: boolean, responseSd: number): TableBlock {
  const weightOf = ({ probability, stackingWeight }: Dimension): number => (isStacked ? stackingWeight : probability)
  const rows = dimensions.toSorted((a, b) => weightOf(b) - weightOf(a))
  return {
    type: 'table',
    id: 'projections',
    title: 'Models by number of projections',
    caption: 'The heaviest in the average come first. A smaller model uses the first projections of a larger one.',
    rowLimit: 8,
    columns: columnsFrom(rows, [
      ['Projections', 'integer', ({ dimension }) => dimension],
      [
        'Bayes factor',
        'bayes-factor',
        ({ logBayesFactor }) => logBayesFactor,
        { help: 'Against the trend alone, by Laplace’s approximation.' },
      ],
      ['Probability', 'percent', ({ probability }) => probability, { bar: !isStacked }],
      ['Stacking weight', 'percent', ({ stackingWeight }) => stackingWeight, { bar: isStacked }],
      ['RMSE', 'number', ({ rmse }) => responseSd * rmse, { help: 'Of each row predicted from the others.' }],
    ]),
  }
}

function figuresOf(dimensions: Dimension[], responseSd: number): Figure[] {
  const x = dimensions.map(({ dimension }) => dimension)
  const axis = { label: 'Projections', integer: true }
  return [
    {
      id: 'projection-weights',
      title: 'Weights',
      caption: 'Each model’s say in the predictions, by the two ways of weighing.',
      x: axis,
      y: { label: 'Weight', min: 0 },
      layers: [
        { mark: 'points', label: 'Probability', tone: 0, x, y: dimensions.map(({ probability }) => probability) },
        {
          mark: 'points',
          label: 'Stacking',
          tone: 1,
          hollow: true,
          x,
          y: dimensions.map(({ stackingWeight }) => stackingWeight),
        },
      ],
    },
    {
      id: 'projection-errors',
      title: 'Error',
      caption: 'If it still falls at the right, projections lose signal: try principal components.',
      x: axis,
      y: { label: 'Leave-one-out RMSE' },
      layers: [{ mark: 'line', x, y: dimensions.map(({ rmse }) => responseSd * rmse) }],
    },
  ]
}

export const averageSection: CompressionSection = {
  id: 'projections',
  title: 'Average over random projections',
  applies: ({ fit: { dimensions = [] } }) => dimensions.length > 1,
  build({ fit: { dimensions = [], responseSd }, analysis }) {
    const isStacked = analysis.compression.weights === 'stacking'
    return [
      paragraph(summary(dimensions, isStacked)),
      dimensionsTable(dimensions, isStacked, responseSd),
      { ...figureBlock(...figuresOf(dimensions, responseSd)), title: 'Weight and error by number of projections' },
    ]
  },
}
