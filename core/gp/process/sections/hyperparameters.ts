import { decimalsAt } from '../../../analysis/digits'
import { columnsFrom, paragraph } from '../../../report/blocks'
import { formatFixed, formatPercent } from '../../../report/format'
import type { TableColumn } from '../../../report/report'
import { extent } from '../../../report/thin'
import { hyperparameterLabels } from '../../options'
import type { GpSection } from '../../sections/context'
import { estimatesOf } from '../estimates'
import type { ProcessFit } from '../fit'

export const hyperparametersSection: GpSection<ProcessFit> = {
  id: 'hyperparameters',
  title: 'Hyperparameters',
  viewKeys: ['level'],
  build(context) {
    const { sample, analysis, fit } = context
    const { level } = analysis.view
    const { lengthScales, signalSd, noiseSd } = estimatesOf(context, level)
    const rangeOf = (values: Float64Array): number => extent(values).reduce((low, high) => high - low)
    const used = fit.draws[0].inputs.map((j) => sample.predictors[j])
    const rows = [
      { label: hyperparameterLabels.noiseSd, ...noiseSd, range: rangeOf(sample.response.values) },
      { label: hyperparameterLabels.signalSd, ...signalSd, range: rangeOf(sample.response.values) },
      ...lengthScales.map((estimate, k) => ({
        label: hyperparameterLabels.lengthScale(estimate.name, used[k].date),
        ...estimate,
        range: used[k].levels ? 1 : rangeOf(used[k].values),
      })),
    ]
    // An interval can span many powers of ten, so each number gets its own decimals.
    const digitsOf = (key: 'estimate' | 'lower' | 'upper'): Pick<TableColumn, 'decimals'> => ({
      decimals: rows.map((row) => decimalsAt([row[key] ?? NaN])),
    })
    const isEstimated = fit.uncertainty !== undefined
    const caption = [
      'All are in the data’s own units. The fit can bend over about one length scale, so one far beyond its predictor’s range means a straight effect or none. A short one means wiggly, not important.',
      used.some(({ levels }) => levels) && 'A factor’s levels are one unit apart.',
      isEstimated &&
        `${fit.evidence ? 'Estimates are posterior medians, with' : 'Estimates are at the peak, with approximate'} ${formatPercent(level)} intervals.`,
      isEstimated &&
        rows.some(({ lower }) => lower === undefined) &&
        'An interval is blank where the data do not bound the value.',
    ]
    const { logMarginalLikelihood } = fit
    return [
      {
        type: 'table',
        id: 'hyperparameters',
        title: 'Noise, signal and length scales',
        caption: caption.filter(Boolean).join(' '),
        rowLimit: 22,
        columns: columnsFrom(rows, [
          ['Hyperparameter', 'text', ({ label }) => label],
          [
            isEstimated ? 'Estimate' : 'Given',
            'number',
            ({ estimate }) => estimate,
            isEstimated ? digitsOf('estimate') : {},
          ],
          isEstimated && ['Lower', 'number', ({ lower }) => lower, digitsOf('lower')],
          isEstimated && ['Upper', 'number', ({ upper }) => upper, digitsOf('upper')],
          ['Range of data', 'number', ({ range }) => range, { help: 'The column’s greatest value less its least' }],
        ]),
      },
      ...(logMarginalLikelihood === undefined
        ? []
        : [paragraph(`The log marginal likelihood at these values is ${formatFixed(logMarginalLikelihood, 2)}.`)]),
    ]
  },
}
