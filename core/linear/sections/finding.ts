import { describeRows } from '../../analysis/rows'
import { finding, paragraph, warning } from '../../report/blocks'
import { formatBayesFactor, formatChance, formatCount, formatInteger, formatPercent } from '../../report/format'
import { assumptionWarnings } from '../checks/assumptions'
import { paradoxWarning } from '../checks/fixed-g'
import { aliasWarning } from './collinearity'
import { hasChoice, type LinearContext, type LinearSection } from './context'
import { convergenceWarning, formatError } from './convergence'
import { directions } from './directions'
import { whichTermsMatter } from './what-matters'
import { evidenceGrade, listTerms, nullContents, sentences, termNoun } from './wording'

function bestModel({ fit }: LinearContext): string {
  const [{ model, r2, logPosterior }] = fit.ranking
  const probability = Math.exp(logPosterior)
  const contents =
    model.length === 0
      ? nullContents(fit)
      : model.length > 4
        ? `${model.length === fit.space.free.length ? 'all ' : ''}${formatCount(model.length, termNoun(fit))}`
        : listTerms(fit, model)
  const besides = model.length > 0 && fit.space.held.length > 0 ? 'adds' : 'has'
  const explains =
    model.length + fit.space.held.length > 0 ? ` and explains ${formatPercent(r2, 0)} of the variance` : ''
  const best = `The most probable model ${fit.search.method === 'sampled' ? 'found ' : ''}${besides} ${contents}${explains}`
  if (Math.round(100 * probability) >= 50) return `${best}; its probability is ${formatChance(probability)}.`
  const doubt =
    probability >= 0.01 ? `its probability is only ${formatChance(probability)}` : 'many others do about as well'
  return `${best}, but ${doubt}, so rely on the average over models.`
}

function onlyModel({ fit, sample, analysis }: LinearContext): string {
  const { space, ranking, reduction, logTotals } = fit
  if (space.held.length === 0) return 'No predictor can enter a model, so the only model is the intercept alone.'
  const explains = `explains ${formatPercent(ranking[0].r2, 0)} of the variance of ${sample.response.name}`
  const log = logTotals.posterior - logTotals.prior + (reduction.logPriorMeanGain ?? 0)
  const rival = reduction.flatColumns > 0 ? 'the terms that are always included' : 'the intercept'
  return sentences(
    `There is one model, with ${listTerms(fit, space.held)}. It ${explains}.`,
    space.forced.length > 0 &&
      `${analysis.priorMean ? 'With your prior mean, it' : 'It'} predicted the data ${formatBayesFactor(Math.abs(log))} times ${log >= 0 ? 'better' : 'worse'} than ${rival} alone, which is ${evidenceGrade(log)} evidence ${log >= 0 ? 'for' : 'against'} it.`,
  )
}

function howComputed({ fit: { search } }: LinearContext): string {
  if (search.method === 'sampled') {
    return `The models were sampled, with a Monte Carlo error of up to ${formatError(search.error)} in an inclusion probability.`
  }
  return search.models > 1
    ? `The result is exact: ${search.models === 2 ? 'both' : `all ${formatInteger(search.models)}`} models were weighed.`
    : 'The result is exact.'
}

export const findingSection: LinearSection = {
  id: 'finding',
  title: 'Finding',
  build(context) {
    const { sample, fit } = context
    const findings = hasChoice(context)
      ? [whichTermsMatter(context), directions(context), bestModel(context)]
      : [onlyModel(context), directions(context)]
    const warnings = [
      convergenceWarning(fit),
      paradoxWarning(context),
      aliasWarning(context),
      ...assumptionWarnings(context),
    ]
    return [
      ...findings.flatMap((text) => (text ? finding(text) : [])),
      paragraph(`${describeRows(sample)} ${howComputed(context)}`),
      ...warnings.flatMap((message) => (message ? warning(message) : [])),
    ]
  },
}
