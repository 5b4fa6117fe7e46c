import { figureBlock, finding, warning } from '../../report/blocks'
import type { Figure } from '../../report/figure'
import { formatCount, formatNumber, formatPercent } from '../../report/format'
import type { Block, TableBlock } from '../../report/report'
import { extent, pick, scatterIndexes } from '../../report/thin'
import { rowNamer } from '../rows'
import type { HeldOut } from '../validation/held-out'
import { holdOutMean } from '../validation/mean-only'
import { holdOutOnce } from '../validation/remembered'
import {
  average,
  explainedShare,
  pointwise,
  rootMeanSquare,
  scoredByAll,
  scoresOf,
  type Pointwise,
} from '../validation/scores'
import { MEAN_ONLY, scoreColumns, thinningNotes, unscoredRows } from '../validation/wording'
import type { SharedContext, SharedSection } from './shared'

const FOLD_CHOICES = [2, 5, 10, 20, 50]
/** Coverage this many binomial standard errors short of its level is not chance. */
const CLEARLY_SHORT = 3

function verdict({ sample, analysis }: SharedContext, scores: Pointwise, baseline: Pointwise): Block[] {
  const { level } = analysis.view
  const share = explainedShare(scores, baseline)
  const coverage = average(scores.covered).value
  const [error, baseError] = [scores, baseline].map((of) => formatNumber(rootMeanSquare(of).value))
  const gain =
    share > 0 ? `It explains ${formatPercent(share, 0)} of their variation.` : 'It does no better than the mean.'
  const blocks = [
    finding(
      `On rows that it had not seen, the analysis predicts ${sample.response.name} with a typical error (RMSE) of ` +
        `${error}, against ${baseError} for the mean alone. ${gain} Its ${formatPercent(level)} intervals cover ` +
        `${formatPercent(coverage)} of them.`,
    ),
  ]
  if (level - coverage > CLEARLY_SHORT * Math.sqrt((level * (1 - level)) / scores.covered.length)) {
    blocks.push(
      warning('The intervals are too narrow. Look for outliers, unequal spread or a missing curve in the residuals.'),
    )
  }
  return blocks
}

function scoreTable(scores: Pointwise, baseline: Pointwise, folds: number): TableBlock {
  return {
    type: 'table',
    id: 'cross-validation',
    title: `Scores from ${folds}-fold cross-validation`,
    caption:
      `The whole analysis was repeated without each fold, and then predicted it: ` +
      `${formatCount(scores.covered.length, 'row')} in all. A higher log score and a lower RMSE are better.`,
    columns: scoreColumns('Model', [
      { name: 'This analysis', ...scoresOf(scores) },
      { name: MEAN_ONLY, ...scoresOf(baseline) },
    ]),
  }
}

function heldOutFigure({ table, sample, analysis }: SharedContext, heldOut: HeldOut, scored: Int32Array): Figure {
  const { name, values } = sample.response
  const all = [...scored]
  const shown = pick(all, scatterIndexes(pick(heldOut.mean, all), pick(values, all)))
  const nameOf = rowNamer(table)
  const dots = (positions: number[]): { mark: 'points'; x: number[]; y: number[]; names: string[] } => ({
    mark: 'points',
    x: pick(heldOut.mean, positions),
    y: pick(values, positions),
    names: positions.map((i) => nameOf(sample.rows[i])),
  })
  const ends = extent(pick(heldOut.mean, shown))
  const level = formatPercent(analysis.view.level)
  return {
    id: 'cross-validation-predictions',
    title: 'Observed against held-out prediction',
    caption: 'Each row is predicted by a fit that did not see it. Good predictions lie along the dashed line.',
    x: { label: `Predicted ${name}` },
    y: { label: `Observed ${name}` },
    layers: [
      { mark: 'line', x: ends, y: ends, dashed: true, tone: 'muted' },
      { ...dots(shown.filter((i) => heldOut.covered[i])), label: `Inside its ${level} interval` },
      { ...dots(shown.filter((i) => !heldOut.covered[i])), label: 'Outside', tone: 'alert', hollow: true },
    ],
  }
}

export const crossValidationSection: SharedSection = {
  id: 'cross-validation',
  title: 'Cross-validation',
  onDemand: 'How well rows are predicted when they are held out. The analysis is repeated for each fold.',
  viewKeys: ['level', 'folds'],
  build(context, engine) {
    const { table, sample, analysis, runtime } = context
    const scheme = { folds: analysis.view.folds, seed: analysis.seed, level: analysis.view.level }
    const heldOut = holdOutOnce(table, engine, { sample, analysis, scheme }, runtime, 'Cross-validating')
    const results = [heldOut, holdOutMean(sample, scheme)]
    const scored = scoredByAll(results)
    const [scores, baseline] = results.map((result) => pointwise(result, sample.response.values, scored))
    const choices = [...new Set([...FOLD_CHOICES, scheme.folds])].sort((a, b) => a - b)
    const options = choices.map((value) => ({ value, label: String(value) }))
    return [
      { type: 'controls', controls: [{ label: 'Folds', key: 'folds', input: 'select', value: scheme.folds, options }] },
      ...verdict(context, scores, baseline),
      scoreTable(scores, baseline, Math.min(scheme.folds, sample.rows.length)),
      ...unscoredRows(heldOut),
      ...thinningNotes(sample.rows.length),
      figureBlock(heldOutFigure(context, heldOut, scored)),
    ]
  },
}
