import type { GivenHyperparameters, GpAnalysis } from '../../../core/gp/analysis'

type Pairs = [name: string, scale: number][]

export const namedScales = ({ lengthScales }: GivenHyperparameters, predictors: string[]): Pairs =>
  predictors.map((name, j) => [name, lengthScales[j] ?? lengthScales[0]])

export function scalesFor(predictors: string[], pairs: Pairs): number[] {
  const byName = new Map(pairs)
  return predictors.length > 0 ? predictors.map((name) => byName.get(name) ?? 1) : [1]
}

/** Given length scales are in the order of the predictors, so they must follow a change from `before` to `after`. */
export function withScalesInStep(analysis: GpAnalysis, before: string[], after: string[]): GpAnalysis {
  const given = analysis.hyperparameters
  if (typeof given !== 'object') return analysis
  return { ...analysis, hyperparameters: { ...given, lengthScales: scalesFor(after, namedScales(given, before)) } }
}
