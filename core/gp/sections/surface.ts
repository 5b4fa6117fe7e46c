import { columnsFrom, figureBlock, paragraph, type ColumnOf } from '../../report/blocks'
import type { Axis, Layer } from '../../report/figure'
import type { Block, Control } from '../../report/report'
import { thinPoints } from '../../report/thin'
import { effectsOf, type Setting } from '../model/effects'
import type { Model } from '../model/model'
import { chosenInput, gridOf, inputOptions, type Grid, type ModelSection } from './context'
import { rankedInputs } from './summaries'

const POINTS = { least: 20, most: 36 }
const SHOWN_ROWS = 200
const SHOWN = [
  { value: 'mean', label: 'Effect' },
  { value: 'sd', label: 'Uncertainty (SD)' },
]

/** A heat map's cells span its axis, so their middles stand half a cell in from each end. */
function cellMiddles({ values, axis }: Grid): number[] {
  const { min, max } = axis as Required<Axis>
  return axis.categories ? values : values.map((_, k) => min + (max - min) * ((k + 0.5) / values.length))
}

/** Where the rows are, which shows how much of the surface is extrapolation. */
function rowLayer({ problem }: Model, across: number, up: number): Layer {
  const [x, y] = [problem.inputs[across], problem.inputs[up]]
  return { mark: 'points', ...thinPoints(x.values, y.values, SHOWN_ROWS), tone: 'muted', hollow: true, label: 'Rows' }
}

export const surfaceSection: ModelSection = {
  id: 'surface',
  title: 'Two predictors together',
  viewKeys: ['surfaceX', 'surfaceY', 'surfaceOf'],
  applies: ({ sample }) => sample.predictors.length > 1,
  build(context) {
    const { model, runtime, sample, analysis } = context
    const { surfaceX, surfaceY, surfaceOf, level } = analysis.view
    const ranked = rankedInputs(context.shares())
    if (ranked.length < 2) return [paragraph('The fit depends on fewer than two predictors, so it has no surface.')]
    const across = chosenInput(model, ranked, surfaceX)
    const others = ranked.filter((j) => j !== across)
    const up = chosenInput(model, others, surfaceY)
    const [x, y] = [across, up].map((input) => gridOf(context, input, POINTS))
    const settings = cellMiddles(y).flatMap((b) =>
      cellMiddles(x).map((a): Setting => [
        [across, a],
        [up, b],
      ]),
    )
    const effects = effectsOf(model, settings, level, runtime)
    const cells = effects[surfaceOf]
    const values = y.values.map((_, i) => Array.from(cells.subarray(i * x.values.length, (i + 1) * x.values.length)))
    const response = sample.response.name
    const controls: Control[] = [
      { input: 'select', label: 'Across', key: 'surfaceX', value: x.axis.label!, options: inputOptions(model, ranked) },
      { input: 'select', label: 'Up', key: 'surfaceY', value: y.axis.label!, options: inputOptions(model, others) },
      { input: 'select', label: 'Colour shows', key: 'surfaceOf', value: surfaceOf, options: SHOWN },
    ]
    const cellTable: Block = {
      type: 'table',
      id: 'surface',
      title: 'Values of the surface',
      caption: 'The numbers behind the figure.',
      sheetsOnly: true,
      columns: columnsFrom(settings, [
        ...[x, y].map(({ axis }, k): ColumnOf<Setting> => {
          const { levels } = model.problem.inputs[k ? up : across]
          return [axis.label!, levels ? 'text' : 'number', (setting) => levels?.[setting[k][1]] ?? setting[k][1]]
        }),
        ['Effect', 'number', (_, i) => effects.mean[i]],
        ['SD', 'number', (_, i) => effects.sd[i]],
      ]),
    }
    const isMean = surfaceOf === 'mean'
    return [
      { type: 'controls', controls },
      figureBlock({
        id: 'surface',
        title: `${isMean ? 'Effect' : 'Uncertainty of the effect'} of ${x.axis.label} and ${y.axis.label}`,
        caption: isMean
          ? `How far the mean ${response} would be from its average if every row had these two values. If the pattern across changes from bottom to top, the two interact.`
          : 'The posterior standard deviation of the joint effect. It is largest where there are no rows nearby.',
        x: x.axis,
        y: y.axis,
        layers: [
          {
            mark: 'heatmap',
            values,
            scale: isMean ? 'diverging' : 'sequential',
            valueLabel: isMean ? `Effect on ${response}` : 'SD',
          },
          ...(x.axis.categories || y.axis.categories ? [] : [rowLayer(model, across, up)]),
        ],
      }),
      cellTable,
    ]
  },
}
