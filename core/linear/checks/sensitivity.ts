import { columnsFrom, figureBlock, note, paragraph, type ColumnOf } from '../../report/blocks'
import type { Figure } from '../../report/figure'
import { listNames } from '../../report/format'
import type { TableBlock } from '../../report/report'
import type { LinearFit } from '../fit'
import { gLawOf, type GPrior } from '../priors/g-priors'
import { logWeightsBySize, type ModelPrior } from '../priors/model-priors'
import { priorSetting } from '../problem'
import { hasChoice, PLOTTED_TERMS, rankedTerms, type LinearContext, type LinearSection } from '../sections/context'
import { formatError } from '../sections/convergence'
import {
  gPriorName,
  listTerms,
  modelPriorName,
  onlyLikeliest,
  sentences,
  termName,
  termNoun,
} from '../sections/wording'
import { largestError, refitAll, type Variation } from './refit'

const SHOWN_TERMS = 30

interface Alternative extends Variation {
  /** Short enough to head a column. */
  label: string
  name: string
}

interface Weighed extends Alternative {
  inclusion: ArrayLike<number>
}

const OTHER_G_PRIORS: [string, GPrior][] = [
  ['ZS 1', { kind: 'zellner-siow', scale: 1 }],
  ['ZS 0.354', { kind: 'zellner-siow', scale: 0.354 }],
  ['Hyper-g', { kind: 'hyper-g', a: 3 }],
  ['Hyper-g/n', { kind: 'hyper-g/n', a: 3 }],
  ['Robust', { kind: 'robust' }],
  ['g = n', { kind: 'fixed', g: 'n' }],
  ['g = p²', { kind: 'fixed', g: 'p^2' }],
  ['Local EB', { kind: 'empirical-local' }],
]

function otherGPriors(fit: LinearFit): Alternative[] {
  const isChosen = (prior: GPrior): boolean => {
    const law = gLawOf(prior, priorSetting(fit))
    return law.type === 'point' ? law.g === fit.g : gPriorName(prior) === gPriorName(fit.prior)
  }
  return OTHER_G_PRIORS.filter(([, prior]) => !isChosen(prior)).map(([label, prior]) => ({
    label,
    name: gPriorName(prior),
    prior,
  }))
}

/** With more terms than rows, a prior that expects half of them to matter is no serious alternative. */
function otherModelPriors({ space, reduction, modelPrior: chosen }: LinearFit): Alternative[] {
  const p = space.free.length
  const candidates: [string, ModelPrior][] =
    p > reduction.rows
      ? [
          ['Wilson 0.1', { kind: 'wilson', lambda: 0.1 }],
          ['Wilson 1', { kind: 'wilson', lambda: 1 }],
          ['Bernoulli 5/p', { kind: 'bernoulli', probability: 5 / Math.max(p, 10) }],
          ['Castillo 1.5', { kind: 'castillo', u: 1.5 }],
        ]
      : [
          ['Beta-binomial', { kind: 'beta-binomial', a: 1, b: 1 }],
          ['Uniform', { kind: 'uniform' }],
          ['Bernoulli 0.25', { kind: 'bernoulli', probability: 0.25 }],
          ['Wilson 1', { kind: 'wilson', lambda: 1 }],
        ]
  const chosenWeights = logWeightsBySize(chosen, p)
  const differs = (prior: ModelPrior): boolean =>
    logWeightsBySize(prior, p).some((log, size) => Math.abs(log - chosenWeights[size]) > 1e-9)
  return candidates
    .filter(([, modelPrior]) => differs(modelPrior))
    .map(([label, modelPrior]) => ({ label, name: modelPriorName(modelPrior), modelPrior }))
}

const changes = (fit: LinearFit, term: number, { inclusion }: Weighed): boolean =>
  inclusion[term] >= 0.5 !== fit.inclusion[term].posterior >= 0.5

function sideBySide(
  context: LinearContext,
  others: Weighed[],
  labels: { id: string; title: string; chosen: string; key: string },
): TableBlock {
  const { fit } = context
  const isChanged = (term: number): boolean => others.some((other) => changes(fit, term, other))
  const ranked = rankedTerms(context)
  // In a long table, a term that matters only under another prior must not sink out of sight.
  const highest = (term: number): number =>
    Math.max(fit.inclusion[term].posterior, ...others.map(({ inclusion }) => inclusion[term]))
  const terms =
    ranked.length > SHOWN_TERMS ? ranked.toSorted((a, b) => +(highest(b) >= 0.5) - +(highest(a) >= 0.5)) : ranked

  return {
    type: 'table',
    id: labels.id,
    title: labels.title,
    caption: `Rows in bold are above one half under one prior and below it under another. Yours is ${labels.chosen}. ${labels.key}`,
    rowLimit: SHOWN_TERMS,
    marked: [...terms.keys()].filter((row) => isChanged(terms[row])),
    columns: columnsFrom(terms, [
      ['Term', 'text', (term) => termName(fit, term)],
      ['Yours', 'probability', (term) => fit.inclusion[term].posterior, { help: labels.chosen }],
      ...others.map(({ label, name, inclusion }): ColumnOf<number> => [
        label,
        'probability',
        (term) => inclusion[term],
        { help: name },
      ]),
      terms.some(isChanged) && ['Changes', 'text', (term) => (isChanged(term) ? 'yes' : '')],
    ]),
  }
}

function rangeFigure(context: LinearContext, families: [label: string, others: Weighed[]][]): Figure {
  const { fit } = context
  const all = rankedTerms(context)
  const terms = all.slice(0, PLOTTED_TERMS)
  const values = terms.map((term) => fit.inclusion[term].posterior)
  const bound = (others: Weighed[], extreme: (...values: number[]) => number): number[] =>
    terms.map((term, row) => extreme(values[row], ...others.map(({ inclusion }) => inclusion[term])))
  return {
    id: 'sensitivity',
    title: 'How far each inclusion probability moves',
    caption: sentences(
      'Dots are your results, and lines span the other priors. A line that crosses one half is a conclusion that depends on the prior.',
      onlyLikeliest(terms.length, all.length),
    ),
    x: { label: 'Probability of inclusion', min: 0, max: 1 },
    y: { categories: terms.map((term) => termName(fit, term)) },
    layers: [
      { mark: 'rule', axis: 'x', at: 0.5 },
      ...families.map(([label, others], tone) => ({
        mark: 'intervals' as const,
        label,
        tone,
        values,
        lower: bound(others, Math.min),
        upper: bound(others, Math.max),
      })),
    ],
  }
}

function verdict(context: LinearContext, onG: Weighed[], onModels: Weighed[]): string {
  const { fit } = context
  const ranked = rankedTerms(context)
  const changedBy = (others: Weighed[]): number[] =>
    ranked.filter((term) => others.some((other) => changes(fit, term, other)))
  const [byG, byModels] = [changedBy(onG), changedBy(onModels)]
  const noun = termNoun(fit)
  const count = onG.length + onModels.length
  if (byG.length + byModels.length === 0) {
    return `No conclusion changes: each ${noun} stays on the same side of one half under all ${count} other priors.`
  }
  const steady = ranked.filter(
    (term) => fit.inclusion[term].posterior >= 0.5 && !byG.includes(term) && !byModels.includes(term),
  )
  const clause = (prior: string, terms: number[]): string =>
    terms.length > 0
      ? `${prior} changes the conclusion for ${listTerms(fit, terms, 12)}.`
      : `${prior} changes no conclusion.`
  return sentences(
    steady.length > 0 &&
      `${listTerms(fit, steady, 12)} ${steady.length > 1 ? 'stay' : 'stays'} more likely in than out under all ${count} other priors.`,
    ...(String(byG) === String(byModels)
      ? [clause('Either prior, on g or on models,', byG)]
      : [clause('The prior on g', byG), clause('The model prior', byModels)]),
  )
}

export const sensitivitySection: LinearSection = {
  id: 'sensitivity',
  title: 'Prior sensitivity',
  onDemand: 'Whether the conclusions hold under other priors on g and on models.',
  applies: hasChoice,
  build(context) {
    const { fit, analysis } = context
    const alternatives = [...otherGPriors(fit), ...otherModelPriors(fit)]
    const refits = refitAll(context, 'Trying other priors', alternatives)
    const weighed = alternatives.flatMap((one, i): Weighed[] =>
      refits[i] ? [{ ...one, inclusion: refits[i].inclusion }] : [],
    )
    const [onG, onModels] = [weighed.filter(({ prior }) => prior), weighed.filter(({ modelPrior }) => modelPrior)]
    const failed = alternatives.filter((_, i) => !refits[i]).map(({ name }) => name)
    const error = largestError(refits)
    const caveats = sentences(
      error > 0 &&
        `The other priors were sampled, with Monte Carlo errors of up to ${formatError(error)}, so a probability very near one half may fall on either side of it.`,
      failed.length > 0 && `${listNames(failed)} could not be fitted to these data.`,
    )
    return [
      paragraph(verdict(context, onG, onModels)),
      ...(caveats ? [note(caveats)] : []),
      sideBySide(context, onG, {
        id: 'sensitivity-g',
        title: 'Inclusion probabilities under other priors on g',
        chosen: gPriorName(analysis.prior),
        key: 'ZS is Zellner-Siow with the scale shown, EB is empirical Bayes, and both hyper-g priors have a = 3.',
      }),
      sideBySide(context, onModels, {
        id: 'sensitivity-models',
        title: 'Inclusion probabilities under other model priors',
        chosen: modelPriorName(fit.modelPrior),
        key: `The others are ${listNames(onModels.map(({ name }) => name))}.`,
      }),
      figureBlock(
        rangeFigure(context, [
          ['Priors on g', onG],
          ['Model priors', onModels],
        ]),
      ),
    ]
  },
}
