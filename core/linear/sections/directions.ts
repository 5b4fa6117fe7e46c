import { dot } from '../../numeric/dense'
import { listNames } from '../../report/format'
import { Posterior } from '../posterior/posterior'
import { rankedTerms, type LinearContext } from './context'
import { givenNonZero, probabilityPositive } from './estimates'
import { factorsIn, levelsOf } from './levels'
import { coefficientsIn } from './shown-posterior'
import { NAMED, PROBABLE, VERY_PROBABLE } from './what-matters'
import { capitalised, listTerms, sentences } from './wording'

const [FACTORS_NAMED, SHAPES_NAMED] = [2, 3]
/** Among more levels than this, the highest and the lowest are too much a matter of chance to name. */
const FEW_LEVELS = 8

/** Only for numeric terms that probably nothing multiplies, whose one coefficient is the whole effect. */
function slopes({ sample, fit }: LinearContext, probable: number[]): string | undefined {
  const { terms, columns } = fit.space.design
  const multiplied = new Set(terms.flatMap(({ parents }, term) => (fit.inclusion[term].posterior < 0.5 ? [] : parents)))
  const simple = probable.filter(
    (term) =>
      !multiplied.has(term) &&
      terms[term].parents.length === 0 &&
      terms[term].columns.length === 1 &&
      columns[terms[term].columns[0]].parts[0].level === undefined,
  )
  const byTerm = new Map(coefficientsIn(Posterior.ofAverage(sample, fit)).map((found) => [found.term, found]))
  const positive = simple.map((term) => probabilityPositive(byTerm.get(term)!.givenInclusion!.mixture))
  const clause = (verb: string, named: number[]): string[] =>
    named.length > 0 ? [`${verb} with ${listTerms(fit, named, NAMED)}`] : []
  const clauses = [
    ...clause(
      'rises',
      simple.filter((_, at) => positive[at] >= VERY_PROBABLE),
    ),
    ...clause(
      'falls',
      simple.filter((_, at) => positive[at] <= 1 - VERY_PROBABLE),
    ),
  ]
  return clauses.length > 0 ? clauses.join(', and ') : undefined
}

/** The levels with the highest and the lowest marginal mean, if the gap between them is sure. */
function extremeLevels({ sample, fit }: LinearContext, factor: number): string[] {
  const posterior = Posterior.ofAverage(sample, fit)
  const means = posterior.meanCoefficients().slopes
  const levels = levelsOf(sample, fit, factor).map((level) => ({ ...level, mean: dot(level.multipliers, means) }))
  levels.sort((a, b) => b.mean - a.mean)
  const [high, low] = [levels[0], levels.at(-1)!]
  const multipliers = high.multipliers.map((value, j) => value - low.multipliers[j])
  const gap = givenNonZero(posterior.estimate({ intercept: 0, multipliers }))
  if (!gap || probabilityPositive(gap.mixture) < VERY_PROBABLE) return []
  return [`higher where ${high.factor} is ${high.name} than where it is ${low.name}`]
}

/** What the probable interactions and powers mean. */
function shapes({ sample, fit }: LinearContext, probable: number[]): string | undefined {
  const { terms, columns } = fit.space.design
  const coefficients = coefficientsIn(Posterior.ofAverage(sample, fit))
  // That a term is in every model is the user's choice, and no evidence for it.
  const isClear = (term: number): boolean => {
    const own = coefficients.filter((found) => found.term === term)
    return own.some(
      ({ mixture }) => Math.abs(2 * probabilityPositive(mixture) - 1) >= 1 - (1 - VERY_PROBABLE) / own.length,
    )
  }
  const clauses = probable
    .filter((term) => terms[term].parents.length > 0 && (!fit.space.held.includes(term) || isClear(term)))
    .map((term) => {
      const [first, ...others] = columns[terms[term].columns[0]].parts.map(
        ({ predictor }) => sample.predictors[predictor].name,
      )
      return `the effect of ${first} ${others.length > 0 ? `depends on ${listNames(others)}` : 'is curved'}`
    })
  return clauses.length > 0 ? `${capitalised([...new Set(clauses)].slice(0, SHAPES_NAMED).join('; '))}.` : undefined
}

/** Which way the probable effects go, where that is sure and can be said simply. */
export function directions(context: LinearContext): string {
  const { sample, fit } = context
  const probable = [
    ...rankedTerms(context).filter((term) => fit.inclusion[term].posterior >= PROBABLE),
    ...fit.space.held,
  ]
  const factors = factorsIn(sample, fit, probable)
    .filter((factor) => sample.predictors[factor].levels!.length <= FEW_LEVELS)
    .slice(0, FACTORS_NAMED)
  const levels = factors.flatMap((factor) => extremeLevels(context, factor)).join(', and ')
  const [first, second] = [slopes(context, probable), levels && `is on average ${levels}`].filter(Boolean)
  const opening = fit.space.design.terms.length > 1 ? 'Other things being equal, ' : ''
  return sentences(
    first && `${opening}${sample.response.name} ${first}.`,
    second && `It ${second}.`,
    shapes(context, probable),
  )
}
