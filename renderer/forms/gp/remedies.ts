import { gpAnalysis, type GpAnalysis } from '../../../core/gp/analysis'

export const remedies = [
  { value: 'none', label: 'Use all', help: 'Every predictor stays in. Best up to about 20 of them.' },
  { value: 'selection', label: 'Select', help: 'Finds the few predictors that matter among many that do not.' },
  { value: 'compression', label: 'Compress', help: 'For very many predictors that move together, such as spectra.' },
] as const

export type Remedy = (typeof remedies)[number]['value']

export const remedyOf = ({ selection, compression }: GpAnalysis): Remedy =>
  compression.kind !== 'none' ? 'compression' : selection.kind !== 'none' ? 'selection' : 'none'

export function withRemedy(analysis: GpAnalysis, remedy: Remedy): GpAnalysis {
  const { selection, compression, hyperparameters, lengthScales, approximation } = gpAnalysis.parse({
    analysis: 'gp',
    selection: { kind: remedy === 'selection' ? 'spike-and-slab' : 'none' },
    compression: { kind: remedy === 'compression' ? 'auto' : 'none' },
  })
  return { ...analysis, selection, compression, hyperparameters, lengthScales, approximation }
}

/** A length scale for each predictor needs some ten rows for each, and selection slows down past a few thousand. */
export function suggestedRemedy(rows: number, predictors: number): Remedy {
  if (predictors > 2000) return 'compression'
  return predictors > 40 || (predictors > 15 && rows < 10 * predictors) ? 'selection' : 'none'
}
