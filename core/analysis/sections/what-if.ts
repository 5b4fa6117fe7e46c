import { dateText } from '../../data/table'
import { figureBlock, finding, note, warning } from '../../report/blocks'
import type { Figure, Layer } from '../../report/figure'
import { formatCount, formatPercent } from '../../report/format'
import type { Block, Control } from '../../report/report'
import { extent, thinPoints } from '../../report/thin'
import { formatAt } from '../digits'
import type { Predictions } from '../engine'
import { extrapolationTest } from '../prediction/extrapolation'
import { rankPredictors } from '../prediction/leading'
import { axisGrid, pointsAlong, scenarioOf, type Scenario } from '../prediction/scenario'
import type { Predictor, Sample } from '../sample'
import { levelControl, type SharedSection } from './shared'

const AXES_OFFERED = 100
const CURVE_POINTS = 201
const LEVELS_PLOTTED = 30

function valueText({ levels, date }: Predictor, value: number): string {
  if (levels) return levels[value]
  return date ? dateText(value) : String(value).replace(/^-/, '−')
}

/** A round step of about a fiftieth of the range, and no fraction for whole numbers. */
function stepOf({ values }: Predictor): number {
  const [low, high] = extent(values)
  const step = high > low ? Number(`1e${Math.round(Math.log10((high - low) / 50))}`) : 1
  return step < 1 && values.every(Number.isInteger) ? 1 : step
}

function valueControl(predictor: Predictor, value: number): Control {
  const target = { label: predictor.name, key: 'whatIf', entry: predictor.name }
  if (predictor.date) return { ...target, input: 'date', value: dateText(Math.floor(value)) }
  if (!predictor.levels) return { ...target, input: 'number', value, step: stepOf(predictor) }
  const options = predictor.levels.map((level) => ({ value: level, label: level }))
  return { ...target, input: 'select', value: predictor.levels[value], options }
}

function axisControl({ predictors }: Sample, { axis }: Scenario, ranked: number[]): Control {
  const names = [...new Set([...ranked.slice(0, AXES_OFFERED), axis])].map((j) => predictors[j].name)
  const options = names.map((name) => ({ value: name, label: name }))
  return { label: 'Plot along', key: 'whatIfAxis', input: 'select', value: predictors[axis].name, options }
}

/** `predicted` holds the scenario itself first, and then the grid. */
function whatIfFigure(
  sample: Sample,
  scenario: Scenario,
  grid: number[],
  predicted: Predictions,
  level: string,
): Figure {
  const { name, levels, values, date } = sample.predictors[scenario.axis]
  const along = (all: Float64Array): number[] => Array.from(all.subarray(1))
  const ranges = [
    { label: `New observation, ${level}`, spread: predicted.ofObservation },
    { label: `Mean, ${level}`, spread: predicted.ofMean },
  ].map(({ label, spread }) => ({ label, lower: along(spread.lower), upper: along(spread.upper) }))
  const mean = along(predicted.mean)
  const frame = { id: 'what-if', title: `Predicted ${sample.response.name} as ${name} changes` }
  const isAlone = sample.predictors.length === 1
  const others = isAlone ? '' : 'The other predictors stay at the values above. '
  if (levels) {
    return {
      ...frame,
      caption: `${others}Each point is a prediction, with its intervals.`,
      x: { label: sample.response.name },
      y: { categories: grid.map((code) => `${name} = ${levels[code]}`) },
      layers: ranges.map((range, k): Layer => ({
        mark: 'intervals',
        values: mean,
        ...range,
        tone: k ? 'accent' : 'muted',
      })),
    }
  }
  const at = scenario.values[scenario.axis]
  const [low, high] = extent(values)
  const layers: Layer[] = ranges.map((range) => ({ mark: 'band', x: grid, ...range }))
  if (isAlone) layers.push({ mark: 'points', ...thinPoints(values, sample.response.values), tone: 'muted' })
  layers.push(
    { mark: 'line', x: grid, y: mean, label: 'Prediction' },
    { mark: 'points', x: [at], y: [predicted.mean[0]], label: 'Your values', tone: 'alert' },
  )
  if (at < low || at > high)
    layers.push({ mark: 'rule', axis: 'x', at: at < low ? low : high, label: 'End of the data' })
  return {
    ...frame,
    caption: `${others}The inner band is for the mean, the outer for a new observation.`,
    x: { label: name, date },
    y: { label: sample.response.name },
    layers,
  }
}

function answer({ response, predictors }: Sample, scenario: Scenario, predicted: Predictions, level: string): Block[] {
  const { mean, ofMean, ofObservation } = predicted
  const [centre, ...ends] = [mean, ofObservation.lower, ofObservation.upper, ofMean.lower, ofMean.upper].map((values) =>
    formatAt(values[0], ofMean.upper[0] - ofMean.lower[0]),
  )
  const settings = scenario.offered.map(
    (j) => `${predictors[j].name} = ${valueText(predictors[j], scenario.values[j])}`,
  )
  const hidden = predictors.length - scenario.offered.length
  const rest = hidden > 0 ? `, with ${formatCount(hidden, 'other predictor')} at the mean or the commonest level` : ''
  return [
    finding(
      `The prediction for ${response.name} is ${centre}. With ${level} probability, a new observation lies between ` +
        `${ends[0]} and ${ends[1]}, and the mean between ${ends[2]} and ${ends[3]}.`,
    ),
    note(`At ${settings.join(', ')}${rest}.`),
  ]
}

export const whatIfSection: SharedSection = {
  id: 'what-if',
  title: 'What if',
  onDemand: 'Type values for the predictors, and see the prediction change.',
  viewKeys: ['level', 'whatIf', 'whatIfAxis'],
  build(context, engine) {
    const { sample, analysis } = context
    const ranked = rankPredictors(context, engine).all
    const scenario = scenarioOf(sample, analysis.view, ranked)
    const { values, offered, axis, refused } = scenario
    const isFactor = sample.predictors[axis].levels !== undefined
    const grid = axisGrid(sample, scenario, engine.curvePoints ?? CURVE_POINTS).filter(
      (code) => !isFactor || code < LEVELS_PLOTTED || code === values[axis],
    )
    const points = pointsAlong(scenario, [values[axis], ...grid])
    const predicted = engine.predict!(context, points, analysis.view.level)
    const level = formatPercent(analysis.view.level)
    const outside = extrapolationTest(
      sample,
      ranked.filter((j) => offered.includes(j)),
    )(points, 0)
    const controls = offered.map((j) => valueControl(sample.predictors[j], values[j]))
    const axes = sample.predictors.length > 1 ? [axisControl(sample, scenario, ranked)] : []
    return [
      { type: 'controls', controls },
      ...answer(sample, scenario, predicted, level),
      ...refused.map(([name, value]) =>
        warning(`${name} cannot be “${value}” in these data, so a typical value is used.`),
      ),
      ...(outside ? [warning(`${outside}: this is an extrapolation, and less reliable than its intervals say.`)] : []),
      { type: 'controls', controls: [...axes, levelControl(analysis.view.level)] },
      figureBlock(whatIfFigure(sample, scenario, grid, predicted, level)),
    ]
  },
}
