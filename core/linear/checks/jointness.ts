import { columnsFrom, figureBlock, paragraph } from '../../report/blocks'
import type { Figure } from '../../report/figure'
import { formatInteger, listNames } from '../../report/format'
import type { LinearFit } from '../fit'
import { rankedTerms, type LinearContext, type LinearSection } from '../sections/context'
import { sentences, termName, termNoun } from '../sections/wording'

const MAX_TERMS = 20
/** A term that is in, or out, more surely than this hardly varies between models. */
const CERTAIN = 0.02
/** A pair whose inclusions correlate this strongly is named. */
export const NOTABLE = 0.3
const MANY_PAIRS = 10
const SHOWN_PAIRS = 10

/** The posterior probabilities that two terms are in the model together, alone or not at all. */
export interface Pair {
  a: number
  b: number
  both: number
  onlyA: number
  onlyB: number
  neither: number
  /** Of the two indicators of inclusion. */
  correlation: number
}

function jointInclusion({ mixture, inclusion }: LinearFit, terms: number[]): Pair[] {
  const places = new Int32Array(inclusion.length).fill(-1)
  terms.forEach((term, at) => (places[term] = at))
  const together = terms.map(() => new Float64Array(terms.length))
  const present: number[] = []
  mixture.weights.forEach((weight, model) => {
    present.length = 0
    for (let at = model > 0 ? mixture.ends[model - 1] : 0; at < mixture.ends[model]; at++) {
      if (places[mixture.terms[at]] >= 0) present.push(places[mixture.terms[at]])
    }
    for (let i = 0; i < present.length; i++) {
      const row = together[present[i]]
      for (let j = 0; j < present.length; j++) row[present[j]] += weight
    }
  })
  return terms.flatMap((a, i) =>
    terms.slice(i + 1).map((b, after) => {
      const j = i + 1 + after
      const [both, ofA, ofB] = [together[i][j], together[i][i], together[j][j]]
      const correlation = (both - ofA * ofB) / Math.sqrt(ofA * (1 - ofA) * ofB * (1 - ofB))
      return {
        a,
        b,
        both,
        onlyA: ofA - both,
        onlyB: ofB - both,
        neither: Math.max(1 - ofA - ofB + both, 0),
        correlation,
      }
    }),
  )
}

const doubtfulTerms = (context: LinearContext): number[] =>
  rankedTerms(context).filter((term) => Math.abs(context.fit.inclusion[term].posterior - 0.5) < 0.5 - CERTAIN)

/** Most closely linked first. A term and one that it needs are linked by the prior alone, and are left out. */
export function linkedPairs(context: LinearContext): Pair[] {
  const { terms } = context.fit.space.design
  const needs = (child: number, parent: number): boolean => terms[child].parents.includes(parent)
  return jointInclusion(context.fit, doubtfulTerms(context).slice(0, MAX_TERMS))
    .filter(({ a, b, correlation }) => !needs(a, b) && !needs(b, a) && Number.isFinite(correlation))
    .sort((one, other) => Math.abs(other.correlation) - Math.abs(one.correlation))
}

function jointnessMap(fit: LinearFit, terms: number[], pairs: Pair[]): Figure {
  const categories = terms.map((term) => termName(fit, term))
  const between = (one: number, other: number): number | null =>
    pairs.find(({ a, b }) => (a === one && b === other) || (a === other && b === one))?.correlation ?? null
  return {
    id: 'jointness',
    title: 'Which enter together, and which instead of each other',
    caption:
      'Orange pairs are substitutes: a model with one tends to lack the other. Blue pairs are complements. A faint blue throughout comes from doubt about the size of the model, and says nothing of any one pair.',
    x: { categories },
    y: { categories },
    layers: [
      {
        mark: 'heatmap',
        scale: 'diverging',
        range: [-1, 1],
        valueLabel: 'Correlation',
        values: terms.map((one) => terms.map((other) => between(one, other))),
      },
    ],
  }
}

export const jointnessSection: LinearSection = {
  id: 'jointness',
  title: 'Jointness',
  onDemand: 'Which predictors substitute for or complement each other.',
  applies: ({ fit }) => fit.space.free.length > 1 && fit.ranking.length > 1,
  build(context) {
    const { fit } = context
    const noun = termNoun(fit)
    const [uncertain, pairs] = [doubtfulTerms(context), linkedPairs(context)]
    if (pairs.length === 0) {
      return [
        paragraph(
          `No two separate ${noun}s are both in doubt, so none can be seen to substitute for or complement another.`,
        ),
      ]
    }
    // Doubt about the model's size makes all terms enter together, and a complement must stand out from that.
    const typical =
      pairs.length >= MANY_PAIRS
        ? pairs.map(({ correlation }) => correlation).sort((a, b) => a - b)[pairs.length >> 1]
        : 0
    const relation = ({ correlation }: Pair): string =>
      correlation <= -NOTABLE ? 'substitutes' : correlation >= NOTABLE + Math.max(typical, 0) ? 'complements' : ''
    const named = (wanted: string): string =>
      listNames(
        pairs
          .filter((pair) => relation(pair) === wanted)
          .map(({ a, b }) => `${termName(fit, a)} with ${termName(fit, b)}`),
        5,
      )
    const [substitutes, complements] = [named('substitutes'), named('complements')]
    const isSampled = fit.search.method === 'sampled' || fit.search.tailError > 0
    return [
      paragraph(
        sentences(
          substitutes &&
            `Substitutes, which carry much the same information: ${substitutes}. Judge such a pair together, as each takes probability from the other.`,
          complements && `Complements, which tend to be in the model together or not at all: ${complements}.`,
          !substitutes && !complements && `No pair of ${noun}s clearly substitutes for or complements each other.`,
        ),
      ),
      {
        type: 'table',
        id: 'jointness',
        title: 'The most closely linked pairs',
        caption: sentences(
          `The probabilities that the model has both, one or neither of a pair, and the correlation between having one and having the other. Substitutes have −${NOTABLE} or less, and complements ${NOTABLE} more than is typical of the pairs.`,
          `Left out are ${noun}s that are almost surely in or out${uncertain.length > MAX_TERMS ? `, and all but the ${MAX_TERMS} most probable of the rest` : ''}.`,
          isSampled &&
            `The figures come from a sample of ${formatInteger(fit.mixture.weights.length)} models, so the second decimal is uncertain.`,
        ),
        rowLimit: SHOWN_PAIRS,
        columns: columnsFrom(
          pairs.toSorted((one, other) => +!relation(one) - +!relation(other)),
          [
            ['A', 'text', ({ a }) => termName(fit, a)],
            ['B', 'text', ({ b }) => termName(fit, b)],
            ['Both', 'probability', ({ both }) => both],
            ['Only A', 'probability', ({ onlyA }) => onlyA],
            ['Only B', 'probability', ({ onlyB }) => onlyB],
            ['Neither', 'probability', ({ neither }) => neither],
            ['Correlation', 'number', ({ correlation }) => correlation, { decimals: 2 }],
            pairs.some(relation) && ['Relation', 'text', relation],
          ],
        ),
      },
      figureBlock(jointnessMap(fit, uncertain.slice(0, MAX_TERMS), pairs)),
    ]
  },
}
