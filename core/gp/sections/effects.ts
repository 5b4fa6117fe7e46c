import { levelControl } from '../../analysis/sections/shared'
import { columnsFrom, note, paragraph } from '../../report/blocks'
import type { Axis, Figure, Layer } from '../../report/figure'
import { formatCount, formatPercent } from '../../report/format'
import type { Block, Control } from '../../report/report'
import { extent } from '../../report/thin'
import { effectsOf, type Setting } from '../model/effects'
import { EFFECT_POINTS, gridOf, type Grid, type ModelContext, type ModelSection } from './context'
import { rankedInputs } from './summaries'

const PER_PAGE = 12

interface Curve extends Record<'mean' | 'lower' | 'upper', number[]> {
  input: number
  grid: Grid
}

function curvesOf(context: ModelContext, inputs: number[]): Curve[] {
  const grids = inputs.map((input) => gridOf(context, input, EFFECT_POINTS))
  const settings = grids.flatMap(({ values }, k) => values.map((value): Setting => [[inputs[k], value]]))
  const { mean, lower, upper } = effectsOf(context.model, settings, context.analysis.view.level, context.runtime)
  let end = 0
  return grids.map((grid, k) => {
    end += grid.values.length
    const part = (all: Float64Array): number[] => Array.from(all.subarray(end - grid.values.length, end))
    return { input: inputs[k], grid, mean: part(mean), lower: part(lower), upper: part(upper) }
  })
}

function curveFigure({ shares }: ModelContext, { input, grid, mean, lower, upper }: Curve, y: Axis): Figure {
  const x = grid.values
  const layers: Layer[] = grid.axis.categories
    ? [{ mark: 'intervals', values: mean, lower, upper }]
    : [
        { mark: 'band', x, lower, upper },
        { mark: 'line', x, y: mean },
      ]
  return {
    id: `effect-${input + 1}`,
    title: `${grid.axis.label} (${formatPercent(shares()[input], 0)})`,
    x: grid.axis,
    y,
    layers: [{ mark: 'rule', axis: 'y', at: 0, tone: 'muted' }, ...layers],
  }
}

function effectTable({ analysis }: ModelContext, curves: Curve[]): Block {
  const rows = curves.flatMap((curve) => curve.mean.map((_, k) => ({ ...curve, k })))
  const level = formatPercent(analysis.view.level)
  const hasLevels = curves.some(({ grid }) => grid.axis.categories)
  return {
    type: 'table',
    id: 'effects',
    title: 'Values of the effect curves',
    caption: `The numbers behind the curves, with ${level} credible intervals.`,
    sheetsOnly: true,
    columns: columnsFrom(rows, [
      ['Predictor', 'text', ({ grid }) => grid.axis.label],
      ['Value', 'number', ({ grid, k }) => (grid.axis.categories ? null : grid.values[k])],
      hasLevels && ['Level', 'text', ({ grid, k }) => grid.axis.categories?.[k]],
      ['Effect', 'number', ({ mean, k }) => mean[k]],
      ['Lower', 'number', ({ lower, k }) => lower[k]],
      ['Upper', 'number', ({ upper, k }) => upper[k]],
    ]),
  }
}

function pageControl(page: number, inputs: number): Control {
  const options = Array.from({ length: Math.ceil(inputs / PER_PAGE) }, (_, value) => ({
    value,
    label: `${value * PER_PAGE + 1} to ${Math.min((value + 1) * PER_PAGE, inputs)}`,
  }))
  return { input: 'select', label: 'Predictors, by share', key: 'effectsPage', value: page, options }
}

export const effectsSection: ModelSection = {
  id: 'effects',
  title: 'Effects',
  viewKeys: ['level', 'effectsPage'],
  applies: ({ sample }) => sample.predictors.length > 1,
  build(context) {
    const { sample, analysis } = context
    const ranked = rankedInputs(context.shares())
    if (ranked.length === 0) return [paragraph('The fit depends on no predictor, so there are no effects to draw.')]
    const page = Math.min(analysis.view.effectsPage, Math.ceil(ranked.length / PER_PAGE) - 1)
    const curves = curvesOf(context, ranked.slice(page * PER_PAGE, (page + 1) * PER_PAGE))
    const [low, high] = extent(curves.flatMap(({ lower, upper }) => [...lower, ...upper, 0]))
    const margin = 0.04 * (high - low)
    const y = { label: 'Effect', min: low - margin, max: high + margin }
    const paged = ranked.length > PER_PAGE
    const cut = curves.filter(({ grid }) => grid.omitted > 0)
    return [
      {
        type: 'controls',
        controls: [levelControl(analysis.view.level), ...(paged ? [pageControl(page, ranked.length)] : [])],
      },
      {
        type: 'figures',
        title: `Effect of ${paged ? `${curves.length} of the ${ranked.length} predictors` : 'each predictor'} on ${sample.response.name}`,
        caption: `How far the mean ${sample.response.name} would be from its average if every row had this value of the predictor, with a ${formatPercent(analysis.view.level)} credible band. All panels share one scale, and each title gives the predictor’s share.`,
        perRow: curves.length === 2 || curves.length === 4 ? 2 : 3,
        figures: curves.map((curve) => curveFigure(context, curve, y)),
      },
      ...cut.map(({ grid }) => note(`${grid.axis.label} has ${formatCount(grid.omitted, 'rarer level')} not shown.`)),
      effectTable(context, curves),
    ]
  },
}
