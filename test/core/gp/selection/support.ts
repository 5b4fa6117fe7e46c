import { expect } from 'vitest'
import { gpAnalysis } from '../../../../core/gp/analysis'
import { createProblem } from '../../../../core/gp/model/problem'
import { errorOfMean } from '../../../../core/gp/selection/diagnostics'
import { fitSelection } from '../../../../core/gp/selection/fit'
import { selectionPriors, type SelectionKind } from '../../../../core/gp/selection/priors'
import { meanOf } from '../../../../core/numeric/arrays'
import { inlineRuntime } from '../../../../core/runtime'

export const everyPrior = Object.keys(selectionPriors) as SelectionKind[]
export const shrinkagePriors = everyPrior.filter((kind) => 'local' in selectionPriors[kind])

export const problemOf = (sample, fields = {}) => createProblem(sample, gpAnalysis.parse({ analysis: 'gp', ...fields }))

export const select = (sample, kind, runLength, fields = {}, runtime = inlineRuntime()) =>
  fitSelection(sample, gpAnalysis.parse({ analysis: 'gp', selection: { kind, runLength }, ...fields }), runtime)

export const probabilities = ({ inclusion }) => inclusion.map(({ probability }) => probability)

export const selected = (fit) => probabilities(fit).flatMap((probability, j) => (probability > 0.5 ? [j] : []))

/** The mean over the draws is within 4 Monte Carlo errors of `expected`, and those are small enough to tell. */
export function expectMean(chains, statistic, expected, largestError, label = String(statistic)) {
  const series = chains.map((draws) => Float64Array.from(draws, statistic))
  const error = errorOfMean(series)
  expect(error, label).toBeLessThan(largestError)
  expect(Math.abs(meanOf(Float64Array.from(series, meanOf)) - expected), label).toBeLessThan(4 * error + 1e-3)
}
