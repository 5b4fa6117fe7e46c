import { subsample, type Sample } from '../../analysis/sample'
import type { GpAnalysis } from '../analysis'
import type { GpFitted } from '../method'
import { keepingFactors } from '../model/kept-factor'
import type { Model } from '../model/model'
import { createProblem, type Problem } from '../model/problem'

export const sampleFitted = (sample: Sample, distinctRows?: Int32Array): Sample =>
  distinctRows ? subsample(sample, distinctRows) : sample

export const problemOf = (sample: Sample, analysis: GpAnalysis, distinctRows?: Int32Array): Problem =>
  createProblem(sampleFitted(sample, distinctRows), analysis)

export function modelOf({ sample, analysis, fit }: GpFitted): Model {
  const problem = problemOf(sample, analysis, fit.distinctRows)
  return { problem, draws: keepingFactors(fit.draws, problem.y.length) }
}
