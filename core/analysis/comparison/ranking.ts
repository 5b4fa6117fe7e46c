import { figureBlock } from '../../report/blocks'
import type { Figure } from '../../report/figure'
import { formatNumber, formatPercent } from '../../report/format'
import type { Block, TableBlock } from '../../report/report'
import { formatAt } from '../digits'
import {
  logScoreDifference,
  rootMeanSquareDifference,
  scoresOf,
  type Estimate,
  type Pointwise,
  type Scores,
} from '../validation/scores'
import { estimateColumns, scoreColumns } from '../validation/wording'

export interface Standing extends Scores {
  name: string
  /** The model with only a mean, which is there for scale. */
  isBaseline: boolean
  /** Each score minus that of the first in the ranking. */
  logScoreGap: Estimate
  rmseGap: Estimate
}

/** A gap of this many standard errors is not put down to chance. */
const CLEAR = 2
/** A gap of this log score is one part in a thousand of predictive density: nothing, however precisely it is known. */
const NEGLIGIBLE = 0.001

/** By log score, best first. */
export function rank(entries: { name: string; scores: Pointwise; isBaseline: boolean }[]): Standing[] {
  const scored = entries.map((entry) => ({ ...entry, ...scoresOf(entry.scores) }))
  scored.sort((a, b) => b.logScore.value - a.logScore.value)
  return scored.map(({ scores, ...entry }) => ({
    ...entry,
    logScoreGap: logScoreDifference(scores, scored[0].scores),
    rmseGap: rootMeanSquareDifference(scores, scored[0].scores),
  }))
}

const isClearlyWorse = ({ logScoreGap: { value, error } }: Standing): boolean =>
  -value > Math.max(CLEAR * error, NEGLIGIBLE)

export function rankingSentences(standings: Standing[], response: string): string[] {
  const [best] = standings
  const baseline = standings.find(({ isBaseline }) => isBaseline)!
  const [first, second] = standings.filter(({ isBaseline }) => !isBaseline)
  const [error, rivalError, baseError] = [first, second, baseline].map(({ rmse }) =>
    formatAt(rmse.value, first.rmse.error),
  )
  const errors = `The typical error (RMSE) is ${error} for “${first.name}”, ${rivalError} for “${second.name}” and ${baseError} for the mean alone.`
  if (best === baseline)
    return [`No analysis predicts held-out values of ${response} better than their mean does.`, errors]
  const gap = `${formatAt(Math.abs(second.logScoreGap.value), second.logScoreGap.error)} a row (standard error ${formatNumber(second.logScoreGap.error, 2)})`
  const sentences = [
    isClearlyWorse(second)
      ? `“${first.name}” predicts ${response} best. Its log score on held-out rows beats that of “${second.name}” by ${gap}.`
      : `“${first.name}” and “${second.name}” predict ${response} about equally well, as far as these rows can tell. The first leads in log score by only ${gap}.`,
    errors,
  ]
  if (!isClearlyWorse(baseline)) sentences.push('No analysis is clearly better than the mean alone.')
  return sentences
}

function scoreTable(standings: Standing[], level: number): TableBlock {
  return {
    type: 'table',
    id: 'comparison',
    title: 'Scores on held-out rows',
    caption:
      'Best log score first. The log score judges the whole predictive distribution, and RMSE only its mean. ' +
      `Coverage should be near ${formatPercent(level)}.`,
    columns: scoreColumns('Analysis', standings),
    marked: [0],
  }
}

function gapTable([best, ...others]: Standing[]): TableBlock {
  return {
    type: 'table',
    id: 'comparison-differences',
    title: `Differences from ${best.name}`,
    caption:
      'These standard errors are paired row by row, so judge by them and not by those above. ' +
      `“Clearly worse” means a log score more than ${CLEAR} standard errors behind.`,
    columns: [
      { label: 'Analysis', format: 'text', values: others.map(({ name }) => name) },
      ...estimateColumns(
        'Log score',
        others.map(({ logScoreGap }) => logScoreGap),
        `Minus that of ${best.name}`,
      ),
      ...estimateColumns(
        'RMSE',
        others.map(({ rmseGap }) => rmseGap),
        `Minus that of ${best.name}`,
      ),
      {
        label: 'Verdict',
        format: 'text',
        values: others.map((of) => (isClearlyWorse(of) ? 'Clearly worse' : 'Not clearly worse')),
      },
    ],
  }
}

/** The mean alone is left out unless it is close, since its distance would squeeze the others together. */
function gapFigure(standings: Standing[]): Figure {
  const shown = standings.filter((standing) => !standing.isBaseline || !isClearlyWorse(standing))
  const at = (errors: number): number[] => shown.map(({ logScoreGap: { value, error } }) => value + errors * error)
  return {
    id: 'comparison-log-score',
    title: 'Distance from the best',
    caption: `Whiskers span ${CLEAR} paired standard errors each way. An analysis whose whisker reaches the dashed line may be as good as the best.`,
    x: { label: 'Log score minus that of the best' },
    y: { categories: shown.map(({ name }) => name) },
    layers: [
      { mark: 'rule', axis: 'x', at: 0 },
      { mark: 'intervals', values: at(0), lower: at(-CLEAR), upper: at(CLEAR) },
    ],
  }
}

export const rankingBlocks = (standings: Standing[], level: number): Block[] => [
  scoreTable(standings, level),
  gapTable(standings),
  figureBlock(gapFigure(standings)),
]
