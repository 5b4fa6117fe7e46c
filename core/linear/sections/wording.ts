import { plainNumber, withParameters } from '../../analysis/choice'
import { formatCount, formatInteger, listNames } from '../../report/format'
import type { LinearFit } from '../fit'
import { gPresets, gPriors, type GPrior } from '../priors/g-priors'
import { modelPriors, type ModelPrior } from '../priors/model-priors'

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)

export const termName = ({ space }: LinearFit, term: number): string => space.design.terms[term].name

export const listTerms = (fit: LinearFit, terms: number[], max?: number): string =>
  listNames(
    terms.map((term) => termName(fit, term)),
    max,
  )

/** “Term” is kept for designs in which some term is not simply a predictor. */
export function termNoun({ space: { design } }: LinearFit): 'predictor' | 'term' {
  const predictorOf = (column: number): number => design.columns[column].parts[0].predictor
  const isPlain = design.terms.every(
    ({ parents, columns }) => parents.length === 0 && predictorOf(columns[0]) === predictorOf(columns.at(-1)!),
  )
  return isPlain ? 'predictor' : 'term'
}

/** A model by its free terms, as “a + b + c”. */
export function modelName(fit: LinearFit, model: number[], max = Infinity): string {
  if (model.length === 0) return fit.space.held.length > 0 ? 'Null model' : 'Null model (intercept only)'
  const names = model.slice(0, model.length > max ? max - 1 : max).map((term) => termName(fit, term))
  return [...names, ...(model.length > max ? [formatCount(model.length - max + 1, 'other')] : [])].join(' + ')
}

/** What the null model holds, for the middle of a sentence. */
export const nullContents = (fit: LinearFit): string =>
  fit.space.held.length > 0 ? `only the intercept and ${listTerms(fit, fit.space.held, 5)}` : 'only the intercept'

/** Jeffreys's grades in the words of Lee and Wagenmakers, with “weak” for their “anecdotal”. */
export function evidenceGrade(logBayesFactor: number): string {
  const size = Math.exp(Math.abs(logBayesFactor))
  return size < 3 ? 'weak' : size < 10 ? 'moderate' : size < 30 ? 'strong' : size < 100 ? 'very strong' : 'extreme'
}

export function gPriorName(prior: GPrior): string {
  if (prior.kind !== 'fixed') return withParameters(gPriors[prior.kind], prior)
  return `Fixed g = ${typeof prior.g === 'number' ? plainNumber(prior.g) : gPresets[prior.g].label}`
}

export const modelPriorName = (prior: ModelPrior): string => withParameters(modelPriors[prior.kind], prior)

/** Joins the sentences that apply. */
export const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ')

/** For the caption of a figure that has room for only some of the terms. */
export const onlyLikeliest = (shown: number, all: number): string | false =>
  shown < all && `The ${shown} most probable of ${formatInteger(all)} are shown.`
