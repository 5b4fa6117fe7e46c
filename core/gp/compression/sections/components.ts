import { largest, sumOf } from '../../../numeric/arrays'
import { columnsFrom, figureBlock } from '../../../report/blocks'
import type { Figure, Layer } from '../../../report/figure'
import { formatNumber, listNames } from '../../../report/format'
import type { TableBlock } from '../../../report/report'
import { pick, scatterIndexes, thinPoints } from '../../../report/thin'
import type { GpContext } from '../../method'
import type { CompressedFit } from '../fit'
import type { CompressionSection } from './wording'

type Context = GpContext<CompressedFit>

const NAMED = 3

/** The predictors with the largest squared loadings, leaving out any with less than a tenth of the first one's. */
function leadingPredictors({ fit: { encoding, directions }, sample }: Context, k: number): string {
  const squares = new Float64Array(sample.predictors.length)
  directions[k].forEach((loading, column) => (squares[encoding.predictors[column]] += loading ** 2))
  const top = largest(squares, NAMED)
  const names = top.filter((j) => squares[j] > squares[top[0]] / 10).map((j) => sample.predictors[j].name)
  const isSpread = top.reduce((sum, j) => sum + squares[j], 0) < 0.5
  return isSpread ? `Many, led by ${listNames(names)}` : listNames(names)
}

function componentsTable(context: Context): TableBlock {
  const { principal, relevance } = context.fit
  const shares = principal!.varianceShares.slice(0, relevance.ofCoordinates.length)
  return {
    type: 'table',
    id: 'components',
    title: 'Components in use',
    caption:
      'A component is a weighted sum of the predictors. One that holds little of their variance can still be the one that the response follows.',
    rowLimit: 12,
    columns: columnsFrom(shares, [
      ['Component', 'integer', (_, k) => k + 1],
      ['Variance', 'percent', (share) => share, { help: 'Its share of the variance of the predictors.' }],
      ['Cumulative', 'percent', (_, k) => Math.min(sumOf(shares.slice(0, k + 1)), 1)],
      [
        'Relevance',
        'percent',
        (_, k) => relevance.ofCoordinates[k],
        { help: 'Its approximate share of the variation in the predictions.', bar: true },
      ],
      ['Made mostly of', 'text', (_, k) => leadingPredictors(context, k)],
    ]),
  }
}

/** In standard deviations of the component, since its own units are a mixture of the predictors'. */
function scoresOf({ fit }: Context, k: number): Float64Array {
  const scores = fit.coordinates[k]
  const sd = Math.sqrt(scores.reduce((sum, score) => sum + score ** 2, 0) / (scores.length - 1))
  return scores.map((score) => score / sd)
}

const axisOf = (k: number): Figure['x'] => ({ label: `Component ${k + 1}, in SDs` })

function responseFigure(context: Context, k: number): Figure {
  const [name, values] = [context.sample.response.name, context.fit.y]
  return {
    id: 'component-response',
    title: `${name} against component ${k + 1}`,
    caption: 'Each point is a row, along the most relevant component.',
    x: axisOf(k),
    y: { label: name },
    layers: [{ mark: 'points', ...thinPoints(scoresOf(context, k), values) }],
  }
}

function mapFigure(context: Context): Figure {
  const [name, values] = [context.sample.response.name, context.fit.y]
  const [x, y] = [0, 1].map((k) => scoresOf(context, k))
  const median = values.toSorted()[(values.length - 1) >> 1]
  const shown = scatterIndexes(x, y)
  const layers = [false, true].map((high): Layer => {
    const rows = shown.filter((i) => values[i] > median === high)
    return {
      mark: 'points',
      label: `${high ? 'Above' : 'Up to'} ${formatNumber(median)}`,
      tone: +high,
      hollow: !high,
      x: pick(x, rows),
      y: pick(y, rows),
    }
  })
  return {
    id: 'component-map',
    title: 'The first two components',
    caption: `Rows that lie close together have similar predictors. They are split at the median of ${name}.`,
    x: axisOf(0),
    y: axisOf(1),
    layers,
  }
}

export const componentsSection: CompressionSection = {
  id: 'components',
  title: 'Principal components',
  applies: ({ fit }) => fit.principal !== undefined,
  build(context) {
    const { ofCoordinates } = context.fit.relevance
    const figures = [
      responseFigure(context, largest(ofCoordinates, 1)[0]),
      ...(ofCoordinates.length > 1 ? [mapFigure(context)] : []),
    ]
    return [
      componentsTable(context),
      { ...figureBlock(...figures), ...(figures.length > 1 && { title: 'The rows in the components' }) },
    ]
  },
}
