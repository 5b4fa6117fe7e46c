import type { GivenHyperparameters, GpAnalysis } from '../../../core/gp/analysis'
import { hyperparameterLabels } from '../../../core/gp/options'
import type { Section } from '../../../core/report/report'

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

/** The estimates in view, rounded, so that the user edits a good fit. 1 stands in for any that is not shown. */
export function startingValues(sections: Section[], predictors: string[]): GivenHyperparameters {
  const tables = sections.flatMap(({ blocks }) => blocks).filter((block) => block.type === 'table')
  const [labels, estimates] = tables.find(({ id }) => id === 'hyperparameters')?.columns ?? []
  function shown(...candidates: string[]): number {
    const value = Number(estimates?.values[[...labels.values].findIndex((label) => candidates.includes(String(label)))])
    return value > 0 && value < Infinity ? Number(value.toPrecision(3)) : 1
  }
  const { noiseSd, signalSd, lengthScale } = hyperparameterLabels
  const scales: Pairs = predictors.map((name) => [name, shown(lengthScale(name), lengthScale(name, true))])
  return { lengthScales: scalesFor(predictors, scales), signalSd: shown(signalSd), noiseSd: shown(noiseSd) }
}
