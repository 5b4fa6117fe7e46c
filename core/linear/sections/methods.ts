import type { Choice } from '../../analysis/choice'
import { cite } from '../../analysis/citation'
import { settingsTable } from '../../analysis/sections/shared'
import { paragraph, reference } from '../../report/blocks'
import { formatCount, formatInteger, formatNumber, formatPercent, listNames } from '../../report/format'
import { gPriors } from '../priors/g-priors'
import { modelPriors } from '../priors/model-priors'
import { settledLaw } from '../problem'
import { hasHeredity } from '../space'
import { hasChoice, type LinearContext, type LinearSection } from './context'
import { formatError } from './convergence'
import { ROWS_USED } from './rows-used'
import { gPriorName, listTerms, modelPriorName, sentences, termNoun } from './wording'

const GIBBS =
  'Liu, J. S. (1996). Peskun’s theorem and a modified discrete-state Gibbs sampler. Biometrika, 83, 681–682.'
const LISTED = 40

/** Gives a reference in brackets, or nothing if there is none, and remembers it for the list. */
type Citer = (source: string | undefined) => string

const isPreset = ({ prior }: LinearContext['analysis']): boolean =>
  prior.kind === 'fixed' && typeof prior.g === 'string'

function referenceLevels({ sample, analysis }: LinearContext): string[] {
  const chosen = new Map(analysis.references)
  return sample.predictors.flatMap(({ name, levels }) =>
    levels ? `${name} (${formatCount(levels.length, 'level')}, reference ${chosen.get(name) ?? levels[0]})` : [],
  )
}

function settingsOf(context: LinearContext): string[][] {
  const { sample, analysis, fit } = context
  const { design, held } = fit.space
  const products = design.terms.filter(({ parents }) => parents.length > 0).map(({ name }) => name)
  const groups = analysis.groups.map(({ name, predictors }) => `${name} (${listNames(predictors)})`)

  const settings: [string, string | false | undefined][] = [
    ['Response', sample.response.name],
    [
      'Predictors',
      listNames(
        sample.predictors.map(({ name }) => name),
        LISTED,
      ),
    ],
    ['Factors', listNames(referenceLevels(context), LISTED)],
    ['Interactions and powers', listNames(products, LISTED)],
    ['Groups', listNames(groups, LISTED)],
    ['In every model', listTerms(fit, held, LISTED)],
    ['Weights', sample.weights?.name],
    [ROWS_USED, formatInteger(sample.rows.length)],
    ['Prior on g', gPriorName(analysis.prior)],
    [
      'Value of g',
      fit.g !== undefined && (analysis.prior.kind !== 'fixed' || isPreset(analysis)) && formatNumber(fit.g, 4),
    ],
    [
      'Prior mean',
      analysis.priorMean &&
        (listNames(
          analysis.priorMean.map(([name, value]) => `${name} = ${value}`),
          LISTED,
        ) ||
          'Zero'),
    ],
    ['Model prior', hasChoice(context) && modelPriorName(fit.modelPrior)],
    ['Largest model', analysis.maxSize !== undefined && formatCount(analysis.maxSize, termNoun(fit))],
    [
      'Search',
      fit.search.method === 'exact'
        ? `Exact, ${formatCount(fit.search.models, 'model')}`
        : `Sampled, to a Monte Carlo error of ${formatError(fit.search.targetError)}, with seed ${analysis.seed}`,
    ],
  ]
  return settings.flatMap(([label, value]) => (value ? [[label, value]] : []))
}

/** A name's parameters and its citation share one pair of brackets. */
const cited = (name: string, citation: string): string => `${name}${citation}`.replace(') (', '; ')

function describeCoefficientPrior({ analysis, fit }: LinearContext, citer: Citer): string {
  const { label, citation }: Choice = gPriors[analysis.prior.kind]
  const law = settledLaw(fit)
  if (law.type === 'criterion') {
    return `Models were weighed by ${label}${citer(citation)}, and coefficients took their least-squares t distributions.`
  }
  const centre = analysis.priorMean ? 'the stated prior mean' : 'zero'
  const base = `The intercept had a flat prior, the error variance the prior 1/σ², and the coefficients Zellner’s g-prior centred on ${centre}${citer(gPriors.fixed.citation)}.`
  const name = cited(gPriorName(analysis.prior), citer(citation))
  if (law.type === 'density') return `${base} The prior on g was ${name}, and g was integrated out by quadrature.`
  if (law.type === 'local')
    return `${base} Each model took the g that maximises its marginal likelihood, by local empirical Bayes${citer(citation)}.`
  const how = {
    fixed: isPreset(analysis) ? `, that is ${gPriorName(analysis.prior).replace('Fixed g = ', '')}` : '',
    'empirical-global': `, which maximises the marginal likelihood of the model average${citer(citation)}`,
    'cross-validated': ', which maximises the cross-validated log predictive density of the model average',
  }[analysis.prior.kind as string]
  return `${base} The value of g was ${formatNumber(law.g, 4)}${how ?? ''}.`
}

function describeSearch(context: LinearContext, citer: Citer): string {
  const { fit, analysis } = context
  const { search, space, modelPrior } = fit
  const { citation }: Choice = modelPriors[modelPrior.kind]
  return sentences(
    `The prior on models was ${cited(modelPriorName(modelPrior), citer(citation))}, over ${formatCount(space.free.length, termNoun(fit))}${analysis.maxSize === undefined ? '' : `, with at most ${analysis.maxSize} in a model`}.`,
    hasHeredity(space) && 'An interaction or a power could enter only with the terms that it is made from.',
    space.free.some((term) => space.design.terms[term].columns.length > 1) &&
      'A term with several columns entered whole.',
    search.method === 'exact'
      ? `All ${formatInteger(search.models)} admissible models were enumerated, so probabilities, means and standard deviations are exact.`
      : `Models were sampled by Metropolised Gibbs sampling${citer(GIBBS)} with swaps, in ${search.chains} chains, for ${formatInteger(search.steps)} scans of the terms in all. Inclusion probabilities are Rao-Blackwellised, with Monte Carlo standard errors of up to ${formatError(search.error)}${search.converged ? '' : '; the search did not meet its convergence target'}.`,
    fit.isPriorEstimated && 'Prior probabilities were estimated by simulation from the prior alone.',
  )
}

function methodsParagraph(context: LinearContext, citer: Citer): string {
  const { sample, analysis, fit } = context
  const { search, space, reduction } = fit
  const isAverage = hasChoice(context)
  const tailError = search.method === 'exact' ? search.tailError : 0
  return sentences(
    `${isAverage ? 'Bayesian model averaging' : 'Bayesian linear regression'} was used to model ${sample.response.name} in ${formatCount(sample.rows.length, 'row')}, as a linear function of the predictors with independent normal errors${sample.weights ? ` whose precision is proportional to ${sample.weights.name}` : ' of equal variance'}.`,
    describeCoefficientPrior(context, citer),
    analysis.always.length > 0 &&
      `Every model held ${listTerms(fit, space.held)}${analysis.priorMean ? '' : `, under ${reduction.flatColumns > 0 ? 'a flat prior' : 'the same prior as the rest'}`}.`,
    isAverage && describeSearch(context, citer),
    `Intervals are equal-tailed ${formatPercent(analysis.view.level)} credible intervals${isAverage ? ', and those of the model average count the probability that a coefficient is exactly zero' : ''}.`,
    tailError >= 1e-4 &&
      `They come from a stratified sample of the models, which leaves a standard error of at most ${formatError(tailError)} in each tail probability.`,
  )
}

export const methodsSection: LinearSection = {
  id: 'methods',
  title: 'Settings and methods',
  viewKeys: ['level'],
  build(context) {
    const sources = new Set<string>()
    const text = methodsParagraph(context, (source) => (source && sources.add(source) ? ` (${cite(source)})` : ''))
    return [settingsTable(settingsOf(context)), paragraph(text), ...[...sources].sort().map(reference)]
  },
}
