import { InputError } from '../errors'
import { listNames } from '../report/format'
import type { GpAnalysis } from './analysis'

export function noPredictorVaries(predictors: { name: string }[]): InputError {
  if (predictors.length === 0) return new InputError('Choose at least one predictor for the Gaussian process.')
  const names = listNames(predictors.map(({ name }) => `“${name}”`))
  return new InputError(
    `No predictor varies: ${names} ${predictors.length > 1 ? 'are' : 'is'} constant in the rows used. Choose one that varies.`,
  )
}

const DEFAULTS = { hyperparameters: 'bayes', lengthScales: 'separate', approximation: 'auto' } as const

/** Selection and compression make these choices themselves. */
export function requireDefaults(analysis: GpAnalysis, remedy: 'selection' | 'compression'): void {
  for (const [field, value] of Object.entries(DEFAULTS)) {
    const given = analysis[field as keyof typeof DEFAULTS]
    if (given === value) continue
    throw new InputError(
      `“${field}” is ${JSON.stringify(given)}, but ${remedy} works only with "${value}". Leave “${field}” out, or set the ${remedy} to "none".`,
    )
  }
}
