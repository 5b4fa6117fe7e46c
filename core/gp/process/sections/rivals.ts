import { InputError } from '../../../errors'
import { linearAnalysis } from '../../../linear/analysis'
import { linearEngine } from '../../../linear/engine'
import { row, scoped } from '../../../numeric/dense'
import type { GpFitted } from '../../method'
import type { Problem } from '../../model/problem'
import { orthonormaliseRows } from '../../model/regression'
import { trendAndResponse, trendColumns } from '../../model/trend'
import { meanOver, type Check } from '../../sections/summaries'
import type { ProcessFit } from '../fit'
import { sampleFitted } from '../rows'

// What a linear model makes of the same rows, where that is quick to find out.

const MAX_SECONDS = 4
const MAX_WORK = 3e8
/** With fewer rows than this for each slope, least squares overfits, and is no fair rival. */
const ROWS_PER_SLOPE = 5

const known = new WeakMap<ProcessFit, number | undefined>()

function averageOverLinearModels({
  sample: all,
  analysis: { seed },
  fit,
  runtime,
}: GpFitted<ProcessFit>): number | undefined {
  const sample = sampleFitted(all, fit.distinctRows)
  const analysis = linearAnalysis.parse({ analysis: 'linear', seed })
  try {
    if (linearEngine.estimateSeconds(sample, analysis, 1) > MAX_SECONDS) return undefined
    return linearEngine.logEvidence!({ sample, analysis, runtime, fit: linearEngine.fit(sample, analysis, runtime) })
  } catch (error) {
    // The linear analysis refuses some data that a process takes, such as a response that is an exact line.
    if (error instanceof InputError) return undefined
    throw error
  }
}

/** The log Bayes factor of the default linear analysis against the null model, where the process has one too. */
export function linearEvidence(fitted: GpFitted<ProcessFit>): number | undefined {
  const { fit, analysis } = fitted
  if (!fit.evidence || analysis.trend !== 'constant') return undefined
  if (!known.has(fit)) known.set(fit, averageOverLinearModels(fitted))
  return known.get(fit)
}

/** The share of the variance that least squares on all inputs explains, in the same left-out rows. */
export function explainedByLine(problem: Problem, checks: Check[]): number | undefined {
  const { inputs, y } = problem
  const slopes = inputs.reduce((sum, { levels }) => sum + (levels ? levels.length - 1 : 1), 0)
  if (y.length < ROWS_PER_SLOPE * slopes || y.length * slopes ** 2 > MAX_WORK || slopes > 200) return undefined
  return scoped(() => {
    const trend = trendColumns(inputs, 'linear', y.length)
    const basis = trendAndResponse({ ...problem, trend })
    const q = trend.length
    const length = row(orthonormaliseRows(basis), q)[q]
    const errors = checks.flatMap(({ row: i }) => {
      const leverage = trend.reduce((sum, _, k) => sum + basis.data[k * basis.stride + i] ** 2, 0)
      return leverage < 1 - 1e-9 ? (length * basis.data[q * basis.stride + i]) / (1 - leverage) : []
    })
    return 1 - meanOver(errors, (error) => error ** 2) / meanOver(checks, ({ row: i }) => y[i] ** 2)
  })
}
