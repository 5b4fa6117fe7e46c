import { note, paragraph, warning } from '../../report/blocks'
import { formatCount, formatInteger, formatNumber, formatPercent } from '../../report/format'
import type { Block, TableBlock } from '../../report/report'
import { blankResponseRows, hasBlankResponses } from '../prediction/new-rows'
import { predictRows, predictSecondFile, type RowPredictions } from '../prediction/predict-rows'
import { columnMaker, levelControl, noteColumns, rowColumns, type SharedContext, type SharedSection } from './shared'

const ROWS_SHOWN = 20

function predictionTable(
  id: string,
  title: string,
  { file, rows, observed, mean, ofMean, ofObservation, flags }: RowPredictions,
  { sample, analysis }: SharedContext,
): TableBlock {
  const level = formatPercent(analysis.view.level)
  const numberColumn = columnMaker(ofObservation.sd)
  return {
    type: 'table',
    id,
    title,
    caption:
      `Lower and Upper bound the ${level} interval for one new observation of ${sample.response.name}, and SD is its ` +
      `standard deviation. Mean lower and Mean upper bound the ${level} interval for the average of many such rows.`,
    columns: [
      ...rowColumns(file, rows),
      ...(observed ? [numberColumn('Observed', observed)] : []),
      numberColumn('Predicted', mean, 'The posterior mean'),
      numberColumn('SD', ofObservation.sd, 'Of a new observation'),
      numberColumn('Lower', ofObservation.lower, `Of the ${level} interval for a new observation`),
      numberColumn('Upper', ofObservation.upper, `Of the ${level} interval for a new observation`),
      numberColumn('Mean lower', ofMean.lower, `Of the ${level} interval for the mean`),
      numberColumn('Mean upper', ofMean.upper, `Of the ${level} interval for the mean`),
      ...noteColumns(flags),
    ],
    rowLimit: ROWS_SHOWN,
  }
}

function cautions({ rows, obstacles, flags }: RowPredictions): Block[] {
  const outOf = (count: number, singular: string, plural: string): string =>
    `${formatInteger(count)} of ${formatCount(rows.length, 'row')} ${count === 1 ? singular : plural}`
  const extrapolated = flags.filter(Boolean).length - obstacles.size
  const sentences = [
    obstacles.size > 0 && `${outOf(obstacles.size, 'has', 'have')} no prediction.`,
    extrapolated > 0 &&
      `${outOf(extrapolated, 'lies', 'lie')} outside the data that were fitted, where predictions are less reliable.`,
  ].filter(Boolean)
  return sentences.length > 0 ? [warning(`${sentences.join(' ')} The Note column gives the reason.`)] : []
}

/** How the predictions fared, where the second file also holds the response. */
function scores({ observed, mean, ofObservation }: RowPredictions, level: number): Block[] {
  let [count, norm, covered] = [0, 0, 0]
  observed?.forEach((y, i) => {
    if (!Number.isFinite(y - mean[i])) return
    count++
    norm = Math.hypot(norm, y - mean[i])
    if (y >= ofObservation.lower[i] && y <= ofObservation.upper[i]) covered++
  })
  if (count === 0) return []
  return [
    paragraph(
      `On ${formatCount(count, 'row')} with an observed response, the root mean squared error is ` +
        `${formatNumber(norm / Math.sqrt(count))} and the ${formatPercent(level)} intervals cover ` +
        `${formatPercent(covered / count)}.`,
    ),
  ]
}

function weightNotes({ sample }: SharedContext, { file, points }: RowPredictions): Block[] {
  if (!sample.weights) return []
  const { name } = sample.weights
  return [
    note(
      points.weights
        ? `A new observation has its row’s weight in ${name}, or the mean weight where that is blank or zero.`
        : `${file.source.name} has no column ${name}, so each new observation has the mean weight.`,
    ),
  ]
}

export const predictionsSection: SharedSection = {
  id: 'predictions',
  title: 'Predictions',
  viewKeys: ['level'],
  applies: ({ newData, sample }) => newData !== undefined || hasBlankResponses(sample),
  build(context, engine) {
    const { table, newData, sample, analysis } = context
    const { level } = analysis.view
    const blocksFor = (id: string, title: string, predicted: RowPredictions): Block[] => [
      ...scores(predicted, level),
      ...cautions(predicted),
      predictionTable(id, title, predicted, context),
      ...weightNotes(context, predicted),
    ]
    const blocks: Block[] = [{ type: 'controls', controls: [levelControl(level)] }]
    if (newData) {
      const predicted = predictSecondFile(context, engine, newData, level)
      blocks.push(
        ...blocksFor('predictions', `Predictions for ${newData.source.name}`, predicted),
        ...newData.preparation.map(note),
      )
    }
    if (hasBlankResponses(sample)) {
      const predicted = predictRows(context, engine, blankResponseRows(table, sample), level)
      blocks.push(
        ...blocksFor('predictions-of-blanks', `Predictions where ${sample.response.name} is blank`, predicted),
      )
    }
    return blocks
  },
}
