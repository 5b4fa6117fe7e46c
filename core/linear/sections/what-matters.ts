import { formatChance, formatCount, formatInteger, listNames } from '../../report/format'
import { linkedPairs, NOTABLE, type Pair } from '../checks/jointness'
import type { LinearFit } from '../fit'
import { rankedTerms, type LinearContext } from './context'
import { capitalised, listTerms, sentences, termName, termNoun } from './wording'

export const VERY_PROBABLE = 0.95
export const PROBABLE = 0.75
export const NAMED = 8

function withChances(fit: LinearFit, terms: number[]): string {
  const chances = terms.map((term) => formatChance(fit.inclusion[term].posterior))
  if (terms.length > 1 && new Set(chances).size === 1)
    return `${listTerms(fit, terms, NAMED)} (each\u00a0${chances[0]})`
  return listNames(
    terms.map((term, at) => `${termName(fit, term)}\u00a0(${chances[at]})`),
    NAMED,
  )
}

const allowing = (fit: LinearFit): string =>
  fit.space.held.length > 0 ? `With ${listTerms(fit, fit.space.held, 4)} in every model, ` : ''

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

function describeUnlikely(fit: LinearFit, terms: number[]): string | undefined {
  if (terms.length === 0) return undefined
  if (terms.length <= 3) return `Probably not needed: ${withChances(fit, terms)}.`
  // Many terms, each improbable, can still hold several real effects between them.
  const expected = Math.round(terms.reduce((sum, term) => sum + fit.inclusion[term].posterior, 0))
  const count = formatInteger(terms.length)
  return expected >= 2
    ? `None of the remaining ${count} stands out, though about ${formatInteger(expected)} of them can be expected to matter.`
    : `Each of the remaining ${count} is probably not needed.`
}

function describePairs(fit: LinearFit, [first, second]: Pair[], purpose: string): string | undefined {
  if (!first) return undefined
  const both = ({ a, b }: Pair): string => listTerms(fit, [a, b])
  const [others, which] = second ? [`, as do ${both(second)}`, 'each pair'] : ['', 'them']
  return `${both(first)} stand in for each other${others}; at least one of ${which} is very probably needed${purpose}.`
}

/** When no term or pair is probable. */
function describeNoLeader(context: LinearContext): string {
  const { fit, sample } = context
  const [ranked, noun] = [rankedTerms(context), termNoun(fit)]
  const [likeliest, predict] = [withChances(fit, ranked.slice(0, 3)), `to predict ${sample.response.name}`]
  const isOpen = fit.inclusion[ranked[0]].posterior >= 1 - PROBABLE
  if (ranked.length === 1)
    return `${allowing(fit)}${likeliest} ${isOpen ? 'may or may not' : 'probably does not'} help ${predict}.`
  const [before, after] = [fit.sizes.prior[0], fit.sizes.posterior[0]]
  const verdict =
    after <= 1 - VERY_PROBABLE && after < before / 10
      ? `some ${noun}s very probably help ${predict}, but the data cannot tell which`
      : isOpen
        ? `no ${noun} clearly helps ${predict}`
        : `no ${noun} is likely to help ${predict}`
  return `${capitalised(allowing(fit) + verdict)}. The most probable are ${likeliest}.`
}

export function whichTermsMatter(context: LinearContext): string {
  const { fit, sample } = context
  const [ranked, pairs] = [rankedTerms(context), neededPairs(context)]
  const paired = new Set(pairs.flatMap(({ a, b }) => [a, b]))
  const between = (from: number, below: number): number[] =>
    ranked.filter(
      (term) => !paired.has(term) && fit.inclusion[term].posterior >= from && fit.inclusion[term].posterior < below,
    )
  const [sure, likely] = [between(VERY_PROBABLE, Infinity), between(PROBABLE, VERY_PROBABLE)]
  if (sure.length + likely.length + pairs.length === 0) return describeNoLeader(context)

  const predict = `to predict ${sample.response.name}`
  const [leading, trailing] = sure.length > 0 ? [sure, likely] : [likely, []]
  const opening = allowing(fit) || (ranked.length > 1 ? `Of the ${formatCount(ranked.length, termNoun(fit))}, ` : '')
  const lead = `${withChances(fit, leading)} ${sure.length > 0 ? 'very probably' : 'probably'} ${leading.length > 1 ? 'help' : 'helps'} ${predict}`
  const trail = `, and ${withChances(fit, trailing)} probably ${trailing.length > 1 ? 'do' : 'does'}`
  const open = between(1 - PROBABLE, PROBABLE)
  return sentences(
    leading.length > 0 && `${opening}${lead}${trailing.length > 0 ? trail : ''}.`,
    describePairs(fit, pairs, leading.length > 0 ? '' : ` ${predict}`),
    open.length > 0 &&
      `The data leave ${open.length > 3 ? `${formatInteger(open.length)} others` : withChances(fit, open)} in doubt.`,
    describeUnlikely(fit, between(0, 1 - PROBABLE)),
  )
}
