import { columnsFrom, paragraph } from '../../../report/blocks'
import { formatCount, formatNumber } from '../../../report/format'
import type { Trend } from '../../options'
import type { GpSection } from '../../sections/context'
import type { ProcessFit } from '../fit'
import { linearEvidence } from './rivals'

export const baselineOf = (trend: Trend): string => (trend === 'linear' ? 'the linear trend alone' : 'no relation')

export const evidenceSection: GpSection<ProcessFit> = {
  id: 'evidence',
  title: 'Evidence',
  applies: ({ fit }) => fit.evidence !== undefined,
  build(context) {
    const { logBayesFactor, error, effectiveDraws, sensitivity } = context.fit.evidence!
    const linear = linearEvidence(context)
    const rows = [{ label: 'Default', logBayesFactor }, ...sensitivity]
    const rival = ' The linear model is the average over all subsets of the same predictors, with default priors.'
    return [
      {
        type: 'table',
        id: 'evidence',
        title: 'Bayes factors of the process, under several priors',
        caption: `Above 1 favours the process. A Bayes factor depends on the priors, so rely on a conclusion only if every row supports it.${linear === undefined ? '' : rival}`,
        marked: [0],
        columns: columnsFrom(rows, [
          ['Priors', 'text', ({ label }) => label],
          [`Against ${baselineOf(context.analysis.trend)}`, 'bayes-factor', (row) => row.logBayesFactor],
          linear !== undefined && ['Against the linear model', 'bayes-factor', (row) => row.logBayesFactor - linear],
        ]),
      },
      paragraph(
        `The Monte Carlo error of the default Bayes factor is ${formatNumber(error, 2)} in its natural log, from ${formatCount(Math.round(effectiveDraws), 'effective draw')}.`,
      ),
    ]
  },
}
