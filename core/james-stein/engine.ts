import { RESULT_LEVEL } from '../analysis/common'
import type { Engine } from '../analysis/engine'
import type { Sample } from '../analysis/sample'
import { InputError } from '../errors'
import { targets, type JamesSteinAnalysis } from './analysis'
import { jamesSteinSections } from './sections'
import { intervalsOf, shrink, type JamesSteinFit } from './shrink'

function requireEnoughEstimates({ rows, response }: Sample, { towards }: JamesSteinAnalysis): void {
  const needed = 3 + targets[towards].estimated
  if (rows.length >= needed) return
  throw new InputError(
    `Shrinking towards the mean needs at least ${needed} estimates, and “${response.name}” has ${rows.length}. ` +
      'Add one, or shrink towards zero.',
  )
}

export const jamesSteinEngine: Engine<JamesSteinAnalysis, JamesSteinFit> = {
  roles({ response, standardError }) {
    if (response === undefined) throw new InputError('Choose the column of estimates (“response”).')
    if (standardError === undefined) {
      throw new InputError('Give the standard errors (“standardError”): one number, or the column that holds them.')
    }
    if (standardError === response) {
      throw new InputError(`“${response}” holds the estimates. Choose another column for their standard errors.`)
    }
    return { response, predictors: [], standardErrors: typeof standardError === 'string' ? standardError : undefined }
  },

  estimateSeconds: (sample) => sample.rows.length / 5e6,

  fit(sample, analysis) {
    requireEnoughEstimates(sample, analysis)
    const estimates = sample.response.values
    const errors = sample.standardErrors?.values ?? estimates.map(() => analysis.standardError as number)
    return { errors, ...shrink(estimates, errors, analysis.towards) }
  },

  /** A row that was left out keeps its place in `estimates`, with nulls. */
  result({ sample: { rows, dropped, response }, fit }) {
    const { lower, upper } = intervalsOf(fit, RESULT_LEVEL)
    const estimates = new Array<object>(rows.length + dropped.total).fill({ shrunk: null })
    rows.forEach((row, i) => {
      estimates[row] = {
        estimate: response.values[i],
        standardError: fit.errors[i],
        shrunk: fit.shrunk[i],
        shrinkage: fit.share[i],
        sd: fit.sd[i],
        lower: lower[i],
        upper: upper[i],
      }
    })
    return { centre: fit.centre, trueSd: fit.trueSd, estimates }
  },

  sections: jamesSteinSections,
}
