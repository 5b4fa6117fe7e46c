import { columnsFrom, paragraph } from '../../report/blocks'
import { formatBayesFactor } from '../../report/format'
import { evidenceOf, nullDf } from '../evidence/evidence'
import type { LinearFit } from '../fit'
import { Posterior } from '../posterior/posterior'
import { settledLaw } from '../problem'
import { rowLimitFor } from './coefficient-table'
import type { LinearSection } from './context'
import { summarise, summaryColumns } from './estimates'
import { coefficientsIn } from './shown-posterior'
import { evidenceGrade } from './wording'

/** The log Bayes factor for the informed prior against the same prior centred on zero. */
function logGainOverZeroMean(fit: LinearFit): number {
  const [{ k, r, logBayesFactor }] = fit.ranking
  const plainR = Math.min(r * Math.exp((-2 * fit.reduction.logPriorMeanGain!) / nullDf(fit.reduction)), 1)
  return logBayesFactor - evidenceOf(settledLaw(fit), fit.reduction, k, plainR).logBayesFactor
}

export const priorMeanSection: LinearSection = {
  id: 'prior-mean',
  title: 'The informed prior',
  viewKeys: ['level'],
  applies: ({ analysis, fit }) => analysis.priorMean !== undefined && fit.space.forced.length > 0,
  build({ sample, fit, analysis: { view } }) {
    const { priorMean, response, scaling } = fit.reduction
    const posterior = Posterior.ofAverage(sample, fit)
    const [{ columns, coefficients }] = posterior.models
    const byColumn = new Map(coefficientsIn(posterior).map((coefficient) => [coefficient.column, coefficient]))
    const rows = columns.map((column, at) => ({
      name: byColumn.get(column)!.name,
      prior: priorMean[column],
      leastSquares: priorMean[column] + (coefficients[at] * response.unit) / scaling.norms[column],
      summary: summarise(byColumn.get(column)!, view.level),
    }))
    const log = logGainOverZeroMean(fit)
    return [
      paragraph(
        priorMean.every((mean) => mean === 0)
          ? 'No expected coefficient has been given, so the prior is still centred on zero.'
          : `Your prior mean predicted the data ${formatBayesFactor(Math.abs(log))} times ${log >= 0 ? 'better' : 'worse'} than the same prior centred on zero: ${evidenceGrade(log)} evidence ${log >= 0 ? 'for' : 'against'} it.`,
      ),
      {
        type: 'table',
        id: 'prior-mean',
        title: 'From the prior mean to the posterior',
        caption:
          'Each posterior mean lies between the prior mean and the least-squares estimate, which is what the data alone say. A prior mean that was not given is zero.',
        rowLimit: rowLimitFor(rows.length),
        columns: columnsFrom(rows, [
          ['Coefficient', 'text', ({ name }) => name],
          ['Prior mean', 'number', ({ prior }) => prior],
          ['Least squares', 'number', ({ leastSquares }) => leastSquares],
          ...summaryColumns(rows, view.level),
        ]),
      },
    ]
  },
}
