import { columnsFrom, figureBlock } from '../../../report/blocks'
import type { Figure, Layer } from '../../../report/figure'
import { formatCount } from '../../../report/format'
import type { TableBlock } from '../../../report/report'
import type { CompressedFit } from '../fit'
import { compressions } from '../options'
import { LIKE_TRIAL_ROWS, type Trial } from '../trials'
import { SCALING_LABELS, type CompressionSection } from './wording'

const isSameSeries = (a: Trial, b: Trial): boolean =>
  a.method === b.method && a.scaling === b.scaling && a.separate === b.separate

/** The chosen trial, the best of every other kind, and then the rest. */
function ranked({ trials, chosen }: CompressedFit): { rows: Trial[]; leaders: number } {
  const sorted = [trials[chosen], ...trials.toSpliced(chosen, 1).sort((a, b) => a.rmse - b.rmse)]
  const leaders = sorted.filter((trial) => sorted.find((other) => isSameSeries(other, trial)) === trial)
  return { rows: [...leaders, ...sorted.filter((trial) => !leaders.includes(trial))], leaders: leaders.length }
}

function trialsTable(fit: CompressedFit): TableBlock {
  const { responseSd, errorOfMean } = fit
  const { rows, leaders } = ranked(fit)
  const smaller =
    fit.y.length > LIKE_TRIAL_ROWS
      ? ' These are quick fits to a sample of the rows, so the final process often does better.'
      : ''
  return {
    type: 'table',
    id: 'compression-trials',
    title: 'Error on held-out rows',
    caption: `Each candidate predicted the same ${formatCount(rows[0].rows, 'row')}, which had no part in its components or its fit. The one in use is in bold, and the best of each other kind follows it.${smaller}`,
    marked: [0],
    rowLimit: leaders,
    columns: columnsFrom(rows, [
      ['Compression', 'text', ({ method }) => compressions[method].label],
      ['Predictors', 'text', ({ scaling }) => SCALING_LABELS[scaling]],
      ['Dimension', 'integer', ({ dimension }) => dimension],
      ['Length scales', 'text', ({ separate }) => (separate ? 'One each' : 'Shared')],
      [
        'RMSE',
        'number',
        ({ rmse }) => responseSd * rmse,
        { help: 'Root mean squared error, in the units of the response.' },
      ],
      ['SE', 'number', ({ rmseError }) => responseSd * rmseError, { help: 'The standard error of the RMSE.' }],
      [
        'R²',
        'probability',
        ({ rmse }) => Math.max(1 - (rmse / errorOfMean) ** 2, 0),
        { help: 'The share of the squared error of the mean that it removes, or 0 if it does worse.', bar: true },
      ],
    ]),
  }
}

function ladderFigure({ trials, chosen, responseSd, errorOfMean }: CompressedFit): Figure | undefined {
  const principal = trials.filter(({ method, separate }) => method === 'principal-components' && !separate)
  const ends = [1, Math.max(...principal.map(({ dimension }) => dimension))]
  if (new Set(principal.map(({ dimension }) => dimension)).size < 2) return undefined
  const curves = Object.entries(SCALING_LABELS).flatMap(([scaling, label], tone): Layer[] => {
    const own = principal.filter((trial) => trial.scaling === scaling)
    const random = trials.find((trial) => trial.scaling === scaling && trial.method === 'random')
    const layers: Layer[] = []
    if (own.length)
      layers.push({
        mark: 'line',
        label,
        tone,
        x: own.map(({ dimension }) => dimension),
        y: own.map(({ rmse }) => responseSd * rmse),
      })
    if (random)
      layers.push({
        mark: 'line',
        tone,
        dashed: true,
        thin: true,
        x: ends,
        y: ends.map(() => responseSd * random.rmse),
      })
    return layers
  })
  const best = trials[chosen]
  const inUse: Layer[] =
    best.method === 'random'
      ? []
      : [{ mark: 'points', label: 'In use', tone: 'alert', x: [best.dimension], y: [responseSd * best.rmse] }]
  const dashes = trials.some(({ method }) => method === 'random')
    ? ' Dashed lines are the errors of random projections.'
    : ''
  return {
    id: 'compression-ladder',
    title: 'Error by number of components',
    caption: `Lower is better. Too few components lose the signal, and too many add noise.${dashes}${best.separate ? ' The lines share one length scale among the components, and the point in use has one for each.' : ''}`,
    x: { label: 'Principal components', log: true, min: 1, max: ends[1] },
    y: { label: 'Held-out RMSE', min: 0 },
    layers: [
      {
        mark: 'line',
        label: 'Mean alone',
        tone: 'muted',
        thin: true,
        x: ends,
        y: ends.map(() => responseSd * errorOfMean),
      },
      ...curves,
      ...inUse,
    ],
  }
}

export const choiceSection: CompressionSection = {
  id: 'compression-choice',
  title: 'Choice of compression',
  applies: ({ fit }) => fit.trials.length > 1,
  build({ fit }) {
    const figure = ladderFigure(fit)
    return [trialsTable(fit), ...(figure ? [figureBlock(figure)] : [])]
  },
}
