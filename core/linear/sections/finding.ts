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
import { linkedPairs, NOTABLE, type Pair } from '../checks/jointness'
import { paradoxWarning } from '../checks/paradoxes'
import type { LinearFit } from '../fit'
import { Posterior } from '../posterior/posterior'
import { aliasSentences } from './collinearity'
import { hasChoice, rankedTerms, type LinearContext, type LinearSection } from './context'
import { convergenceWarning, formatError } from './convergence'
import { probabilityPositive } from './estimates'
import { coefficientsIn } from './shown-posterior'
import { capitalised, evidenceGrade, listTerms, nullContents, sentences, termName, termNoun } from './wording'

const VERY_PROBABLE = 0.95
const PROBABLE = 0.75
const NAMED = 6

const withChances = (fit: LinearFit, terms: number[]): string =>
  listNames(
    terms.map((term) => `${termName(fit, term)}\u00a0(${formatChance(fit.inclusion[term].posterior)})`),
    NAMED,
  )

/** Pairs that share one effect, so that each alone looks doubtful. */
function neededPairs(context: LinearContext): Pair[] {
  const { inclusion } = context.fit
  const pairs = linkedPairs(context).filter(
    ({ a, b, neither, correlation }) =>
      neither <= 1 - VERY_PROBABLE &&
      correlation <= -NOTABLE &&
      Math.max(inclusion[a].posterior, inclusion[b].posterior) < VERY_PROBABLE,
  )
  const named = new Set<number>()
  return pairs.filter(({ a, b }) => !named.has(a) && !named.has(b) && named.add(a).add(b)).slice(0, 2)
}

function whichTermsMatter(context: LinearContext): string {
  const { fit, sample } = context
  const { inclusion, space, sizes } = fit
  const [ranked, noun, pairs] = [rankedTerms(context), termNoun(fit), neededPairs(context)]
  const paired = new Set(pairs.flatMap(({ a, b }) => [a, b]))
  const between = (from: number, below: number): number[] =>
    ranked.filter((term) => !paired.has(term) && inclusion[term].posterior >= from && inclusion[term].posterior < below)
  const [sure, likely] = [between(VERY_PROBABLE, Infinity), between(PROBABLE, VERY_PROBABLE)]
  const [open, unlikely] = [between(1 - PROBABLE, PROBABLE), between(0, 1 - PROBABLE)]
  const verb = (terms: number[], plural: string, singular: string): string => (terms.length > 1 ? plural : singular)
  const help = (terms: number[]): string => `${verb(terms, 'help', 'helps')} to predict ${sample.response.name}`
  const allowing = space.held.length > 0 ? `Allowing for ${listTerms(fit, space.held, 4)}, ` : ''
  const opening = allowing || (ranked.length > 1 ? `Of the ${formatCount(ranked.length, noun)}, ` : '')

  const leading = sure.length > 0 ? sure : likely
  const isAnyNeeded = sizes.posterior[0] <= 1 - VERY_PROBABLE && sizes.posterior[0] < sizes.prior[0] / 10
  if (leading.length === 0 && pairs.length === 0) {
    const likeliest = withChances(fit, ranked.slice(0, 3))
    if (ranked.length === 1) {
      return `${opening}${likeliest} ${open.length > 0 ? 'may or may not' : 'probably does not'} help to predict ${sample.response.name}.`
    }
    const verdict = isAnyNeeded
      ? `some ${noun}s very probably ${help(ranked)}, but the data cannot tell which`
      : open.length > 0
        ? `no ${noun} clearly ${help([])}`
        : `each ${noun} is unlikely to ${help(ranked)}`
    return `${capitalised(allowing + verdict)}. The most probable are ${likeliest}.`
  }
  const either = pairs.map(({ a, b }) => `${termName(fit, a)} or ${termName(fit, b)}`).join(', and ')
  const some = (terms: number[]): string =>
    terms.length > 3 ? `${formatInteger(terms.length)} others` : withChances(fit, terms)
  return sentences(
    leading.length > 0 &&
      `${opening}${withChances(fit, leading)} ${leading === sure ? 'very probably' : 'probably'} ${help(leading)}${
        leading === sure && likely.length > 0
          ? `, and ${withChances(fit, likely)} probably ${verb(likely, 'do', 'does')}`
          : ''
      }.`,
    pairs.length > 0 &&
      `${leading.length > 0 ? `Either ${either}${pairs.length > 1 ? ',' : ''} is very probably needed too` : `${opening}either ${either} very probably ${help([])}`}, but they stand in for each other.`,
    open.length > 0 && `The data leave ${some(open)} in doubt.`,
    unlikely.length > 0 &&
      (unlikely.length > 3
        ? `Each of the remaining ${formatInteger(unlikely.length)} probably adds nothing.`
        : `${withChances(fit, unlikely)} probably ${verb(unlikely, 'add', 'adds')} nothing.`),
  )
}

/** Only for numeric terms that nothing multiplies, whose one coefficient is the whole effect. */
function directions(context: LinearContext): string | undefined {
  const { sample, fit } = context
  const { terms, columns } = fit.space.design
  const multiplied = new Set(terms.flatMap(({ parents }) => parents))
  const candidates = [...rankedTerms(context), ...fit.space.held].filter(
    (term) =>
      fit.inclusion[term].posterior >= PROBABLE &&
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
        ? `${model.length === fit.space.free.length ? 'all ' : ''}${formatCount(model.length, termNoun(fit))}`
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
