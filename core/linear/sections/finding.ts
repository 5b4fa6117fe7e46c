import { describeRows } from '../../analysis/rows'
import { finding, paragraph, warning } from '../../report/blocks'
import {
  formatBayesFactor,
  formatChance,
  formatCount,
  formatInteger,
  formatPercent,
  listNames,
} from '../../report/format'
import { assumptionWarnings } from '../checks/assumptions'
import { paradoxWarning } from '../checks/paradoxes'
import { Posterior } from '../posterior/posterior'
import { aliasSentences } from './collinearity'
import { hasChoice, rankedTerms, type LinearContext, type LinearSection } from './context'
import { convergenceWarning, formatError } from './convergence'
import { probabilityPositive } from './estimates'
import { coefficientsIn } from './shown-posterior'
import { capitalised, evidenceGrade, listTerms, nullContents, sentences, termName, termNoun } from './wording'

const VERY_PROBABLE = 0.95
const NAMED = 6

function whichTermsMatter(context: LinearContext): string {
  const { fit, sample } = context
  const { inclusion, space, sizes } = fit
  const [ranked, noun] = [rankedTerms(context), termNoun(fit)]
  const withChances = (terms: number[]): string =>
    listNames(
      terms.map((term) => `${termName(fit, term)}\u00a0(${formatChance(inclusion[term].posterior)})`),
      NAMED,
    )
  const sure = ranked.filter((term) => inclusion[term].posterior >= VERY_PROBABLE)
  const likely = ranked.slice(sure.length).filter((term) => inclusion[term].posterior >= 0.5)
  const allowing = space.held.length > 0 ? `allowing for ${listTerms(fit, space.held, 4)}, ` : ''
  const among = capitalised(allowing + (ranked.length > 1 ? `of the ${formatCount(ranked.length, noun)}, ` : ''))
  const predict = (terms: number[]): string =>
    `${terms.length > 1 ? 'help' : 'helps'} to predict ${sample.response.name}`
  if (sure.length > 0) {
    const others = `; ${withChances(likely)} more likely than not ${likely.length > 1 ? 'do' : 'does'} too`
    return `${among}${withChances(sure)} very probably ${predict(sure)}${likely.length > 0 ? others : ''}.`
  }
  if (likely.length > 0) {
    return `${among}${withChances(likely)} more likely than not ${predict(likely)}, but the data leave room for doubt.`
  }
  if (ranked.length === 1)
    return `${among}${withChances(ranked)} more likely than not does not help to predict ${sample.response.name}.`
  const likeliest = `the most probable is ${withChances(ranked.slice(0, 1))}`
  return 1 - sizes.posterior[0] >= VERY_PROBABLE && sizes.posterior[0] < sizes.prior[0] / 10
    ? `${among}some very probably ${predict(ranked)}, but the data cannot tell which: ${likeliest}.`
    : `${among}none is more likely than not to help to predict ${sample.response.name}: ${likeliest}.`
}

/** Only for numeric terms that nothing multiplies, whose one coefficient is the whole effect. */
function directions(context: LinearContext): string | undefined {
  const { sample, fit } = context
  const { terms, columns } = fit.space.design
  const multiplied = new Set(terms.flatMap(({ parents }) => parents))
  const candidates = [...rankedTerms(context), ...fit.space.held].filter(
    (term) =>
      fit.inclusion[term].posterior >= 0.5 &&
      !multiplied.has(term) &&
      terms[term].parents.length === 0 &&
      terms[term].columns.length === 1 &&
      columns[terms[term].columns[0]].parts[0].level === undefined,
  )
  const byTerm = new Map(coefficientsIn(Posterior.ofAverage(sample, fit)).map((found) => [found.term, found]))
  const positive = new Map(
    candidates.map((term) => [term, probabilityPositive(byTerm.get(term)!.givenInclusion!.mixture)]),
  )
  const clause = (word: string, isSure: (probability: number) => boolean): string[] => {
    const named = candidates.filter((term) => isSure(positive.get(term)!))
    return named.length > 0 ? [`${word} with ${listTerms(fit, named, NAMED)}`] : []
  }
  const clauses = [...clause('rises', (p) => p >= VERY_PROBABLE), ...clause('falls', (p) => p <= 1 - VERY_PROBABLE)]
  const opening = terms.length > 1 ? 'Other things being equal, ' : 'On average, '
  return clauses.length > 0 ? `${opening}${sample.response.name} ${clauses.join(', and ')}.` : undefined
}

function bestModel({ fit }: LinearContext): string {
  const [{ model, r2, logPosterior }] = fit.ranking
  const probability = Math.exp(logPosterior)
  const contents =
    model.length === 0
      ? nullContents(fit)
      : model.length > 4
        ? formatCount(model.length, termNoun(fit))
        : listTerms(fit, model)
  const besides = model.length > 0 && fit.space.held.length > 0 ? 'adds' : 'has'
  const explains = r2 > 0 ? ` and explains ${formatPercent(r2, 0)} of the variance` : ''
  const best = `The most probable model ${fit.search.method === 'sampled' ? 'found ' : ''}${besides} ${contents}${explains}`
  if (probability >= 0.5) return `${best}; its probability is ${formatChance(probability)}.`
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
    return `The models were sampled, with a Monte Carlo error of at most ${formatError(search.error)} in an inclusion probability.`
  }
  return search.models > 1
    ? `The result is exact: all ${formatInteger(search.models)} models were weighed.`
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
      aliasSentences(context, 2),
      ...assumptionWarnings(context),
    ]
    return [
      ...findings.flatMap((text) => (text ? finding(text) : [])),
      paragraph(`${describeRows(sample)} ${howComputed(context)}`),
      ...warnings.flatMap((message) => (message ? warning(message) : [])),
    ]
  },
}
