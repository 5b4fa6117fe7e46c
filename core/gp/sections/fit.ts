import type { Predictions } from '../../analysis/engine'
import { levelCountsOf } from '../../analysis/sample'
import { levelControl } from '../../analysis/sections/shared'
import { largest } from '../../numeric/arrays'
import { columnsFrom, figureBlock, paragraph } from '../../report/blocks'
import type { Layer } from '../../report/figure'
import { formatPercent } from '../../report/format'
import type { Block, Control } from '../../report/report'
import { scatterIndexes } from '../../report/thin'
import { drawCurves } from '../model/curves'
import { predict } from '../model/predict'
import type { Input } from '../model/problem'
import { chosenInput, gridOf, inputOptions, type Grid, type ModelContext, type ModelSection } from './context'
import { checksOf, rankedInputs } from './summaries'

const POINTS = { least: 120, most: 600 }
const CURVES = 5

/** The mean, or the commonest level. */
const typicalValue = (input: Input): number => (input.levels ? largest(levelCountsOf(input), 1)[0] : input.centre)

function interpolate(x: number[], y: Float64Array, at: number): number {
  const position = ((at - x[0]) / (x.at(-1)! - x[0])) * (x.length - 1)
  const k = Math.min(Math.floor(position), x.length - 2)
  return y[k] + (position - k) * (y[k + 1] - y[k])
}

/** The rows themselves, or with several inputs their leave-one-out errors about the curve. */
function rowPoints({ model, runtime }: ModelContext, input: number, grid: Grid, curve: Float64Array): Layer {
  const { inputs, y: standardised, response } = model.problem
  const { values } = inputs[input]
  const checks = inputs.length > 1 ? checksOf(model, runtime) : undefined
  const x = checks?.map(({ row }) => values[row]) ?? values
  const y =
    checks?.map(({ observed, predicted }, i) => interpolate(grid.values, curve, x[i]) + observed - predicted) ??
    standardised.map((value) => response.centre + response.scale * value)
  const shown = scatterIndexes(x, y)
  return {
    mark: 'points',
    x: shown.map((i) => x[i]),
    y: shown.map((i) => y[i]),
    tone: 'muted',
    label: checks ? 'Rows, adjusted' : 'Rows',
  }
}

function fitTable({ values, axis }: Grid, { mean, ofMean, ofObservation }: Predictions, level: string): Block {
  return {
    type: 'table',
    id: 'fit',
    title: 'Values of the fit',
    caption: `The numbers behind the figure, with ${level} intervals for the mean and for a new observation.`,
    sheetsOnly: axis.categories ? undefined : true,
    columns: columnsFrom(values, [
      axis.categories
        ? [axis.label!, 'text', (_, k) => axis.categories![k]]
        : [axis.label!, 'number', (value) => value],
      ['Mean', 'number', (_, k) => mean[k]],
      ['Lower', 'number', (_, k) => ofMean.lower[k]],
      ['Upper', 'number', (_, k) => ofMean.upper[k]],
      ['New, lower', 'number', (_, k) => ofObservation.lower[k]],
      ['New, upper', 'number', (_, k) => ofObservation.upper[k]],
    ]),
  }
}

function build(context: ModelContext): Block[] {
  const { model, runtime, sample, analysis } = context
  const { level, showDraws, fitInput } = analysis.view
  const isAlone = sample.predictors.length === 1
  const ranked = isAlone ? [0] : rankedInputs(context.shares())
  if (ranked.length === 0) return [paragraph('The fit depends on no predictor.')]
  const input = chosenInput(model, ranked, fitInput)
  const grid = gridOf(context, input, POINTS)
  const { values: x, axis } = grid
  const values = model.problem.inputs.map((other, j) =>
    j === input ? Float64Array.from(x) : new Float64Array(x.length).fill(typicalValue(other)),
  )
  const places = { count: x.length, values }
  const predicted = predict(model, places, level, runtime)
  const [mean, percent] = [Array.from(predicted.mean), formatPercent(level)]
  const bands = [
    { label: `New observation, ${percent}`, spread: predicted.ofObservation },
    { label: `Mean, ${percent}`, spread: predicted.ofMean },
  ].map(({ label, spread }) => ({ label, lower: Array.from(spread.lower), upper: Array.from(spread.upper) }))
  const hasDraws = !axis.categories
  const curves = hasDraws && showDraws ? drawCurves(model, places, CURVES, analysis.seed, runtime) : []
  const layers: Layer[] = axis.categories
    ? bands.map((band, k) => ({ mark: 'intervals', values: mean, ...band, tone: k ? 'accent' : 'muted' }))
    : [
        ...bands.map((band): Layer => ({ mark: 'band', x, ...band })),
        rowPoints(context, input, grid, predicted.mean),
        ...curves.map((y, k): Layer => ({
          mark: 'line',
          x,
          y,
          thin: true,
          tone: 1,
          label: k ? undefined : 'Posterior draws',
        })),
        { mark: 'line', x, y: mean, label: 'Mean' },
      ]
  const controls: Control[] = [levelControl(level)]
  if (!isAlone)
    controls.push({
      input: 'select',
      label: 'Predictor',
      key: 'fitInput',
      value: axis.label!,
      options: inputOptions(model, ranked),
    })
  if (hasDraws) controls.push({ input: 'toggle', label: 'Show posterior draws', key: 'showDraws', value: showDraws })
  const caption = [
    !isAlone && 'The other predictors are at their mean or commonest level, and the rows are adjusted to match.',
    `The inner ${axis.categories ? 'interval' : 'band'} holds the true mean, and the outer one a new observation, each with ${percent} probability.`,
    curves.length > 0 && 'Each thin line is one curve that the data allow.',
  ]
  return [
    { type: 'controls', controls },
    figureBlock({
      id: 'fit',
      title: `${sample.response.name} against ${axis.label}`,
      caption: caption.filter(Boolean).join(' '),
      x: axis,
      y: { label: sample.response.name },
      layers,
    }),
    fitTable(grid, predicted, percent),
  ]
}

const viewKeys = ['level', 'showDraws', 'fitInput']

export const fitSection: ModelSection = {
  id: 'fit',
  title: 'The fit',
  viewKeys,
  applies: ({ sample }) => sample.predictors.length === 1,
  build,
}

export const sliceSection: ModelSection = {
  id: 'slice',
  title: 'The fit along one predictor',
  onDemand: 'The curve with its bands and posterior draws, with the other predictors held at typical values.',
  viewKeys,
  applies: ({ sample }) => sample.predictors.length > 1,
  build,
}
