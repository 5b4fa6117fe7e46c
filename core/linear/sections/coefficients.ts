import { levelControl } from '../../analysis/sections/shared'
import { figureBlock, note, warning } from '../../report/blocks'
import type { Figure } from '../../report/figure'
import { formatPercent, listNames } from '../../report/format'
import type { Control } from '../../report/report'
import { extent } from '../../report/thin'
import { hasHeredity } from '../space'
import { coefficientRows, coefficientTable, type CoefficientRow } from './coefficient-table'
import { hasChoice, PLOTTED_TERMS, type LinearContext, type LinearSection } from './context'
import { rescaled } from './estimates'
import { referenceLevels } from './levels'
import { coefficientsIn, shownPosterior, SOURCE_LABELS, type ShownPosterior } from './shown-posterior'
import { modelName, onlyLikeliest, sentences } from './wording'

/** Predictors whose units differ by more than this cannot share an axis. */
const UNLIKE_UNITS = 30

function controlsOf(context: LinearContext, { posterior }: ShownPosterior): Control[] {
  const { view } = context.analysis

  const controls: (Control | false)[] = [
    hasChoice(context) && {
      key: 'coefficientsOf',
      label: 'Coefficients of',
      input: 'select',
      value: view.coefficientsOf,
      options: Object.entries(SOURCE_LABELS).map(([value, label]) => ({ value, label })),
    },
    levelControl(view.level),
    hasHeredity(context.fit.space) && {
      key: 'inclusionOver',
      label: 'Inclusion Bayes factor over',
      input: 'select',
      value: view.inclusionOver,
      options: [
        { value: 'all', label: 'All models' },
        { value: 'matched', label: 'Matched models' },
      ],
    },
    { key: 'standardised', label: 'Standardised', input: 'toggle', value: view.standardised },
    hasChoice(context) &&
      posterior.isAverage && {
        key: 'givenInclusion',
        label: 'Given inclusion',
        input: 'toggle',
        value: view.givenInclusion,
      },
  ]
  return controls.filter((control) => control !== false)
}

function unitsSentence({ sample, analysis, fit }: LinearContext): string {
  const response = sample.response.name
  const references = referenceLevels(sample, fit)
  const hasProducts = fit.space.design.terms.some(({ parents }) => parents.length > 0)
  return sentences(
    analysis.view.standardised
      ? `A coefficient is the change in ${response}, in SDs, for one SD more of its predictor, the others held fixed.`
      : `A coefficient is the change in ${response} for one unit more of its predictor, the others held fixed; the intercept is the fit with all at zero.`,
    references.length > 0 &&
      `A factor’s coefficients compare each level with its reference: ${listNames(references, 6)}.`,
    hasProducts &&
      'In interactions and powers, numeric predictors are centred: a main effect holds at the mean, or the reference level, of what it is multiplied by.',
  )
}

function tableCaption(context: LinearContext, { posterior }: ShownPosterior, givenInclusion: boolean): string {
  const units = unitsSentence(context)
  if (!hasChoice(context)) return units
  const inclusion =
    'P(incl) and P(incl|data) are the probabilities of belonging in the model before and after the data; BF incl is the factor by which the data changed those odds.'
  const estimates = !posterior.isAverage
    ? `The estimates take one model as true (${modelName(context.fit, posterior.models[0].model, 12)}), and so leave out the doubt about which model is right.`
    : givenInclusion
      ? 'Each estimate averages over only the models that include it: the size of the effect, if there is one.'
      : 'The estimates average over all models and count zero where a model lacks the coefficient, so an interval can end at exactly 0, and a small P(> 0) need not mean a negative effect.'
  return `${inclusion} ${estimates} ${units}`
}

function intervalFigure({ sample, analysis: { view } }: LinearContext, all: CoefficientRow[]): Figure | undefined {
  const slopes = all.filter(({ coefficient, raw }) => coefficient.column !== undefined && raw && coefficient.inclusion)
  const likeliest = new Set(
    slopes.toSorted((a, b) => b.coefficient.inclusion - a.coefficient.inclusion).slice(0, PLOTTED_TERMS),
  )
  const rows = slopes.filter((row) => likeliest.has(row))
  if (rows.length === 0) return undefined
  const [smallest, largest] = extent(rows.map(({ standardiser }) => standardiser))
  const standardised = view.standardised || largest > UNLIKE_UNITS * smallest
  const summaries = rows.map(({ raw, standardiser }) => rescaled(raw!, standardised ? standardiser : 1))
  return {
    id: 'coefficient-intervals',
    title: 'Coefficient intervals',
    caption: sentences(
      `Dots are posterior means, and lines are ${formatPercent(view.level)} credible intervals.`,
      standardised &&
        !view.standardised &&
        'The predictors’ units are too unlike for one axis, so the coefficients are standardised here.',
      onlyLikeliest(rows.length, slopes.length),
    ),
    x: { label: standardised ? 'Standardised coefficient' : `Change in ${sample.response.name} per unit` },
    y: { categories: rows.map(({ coefficient }) => coefficient.name) },
    layers: [
      { mark: 'rule', axis: 'x', at: 0 },
      {
        mark: 'intervals',
        values: summaries.map(({ mean }) => mean),
        lower: summaries.map(({ lower }) => lower),
        upper: summaries.map(({ upper }) => upper),
      },
    ],
  }
}

export const coefficientsSection: LinearSection = {
  id: 'coefficients',
  title: 'Coefficients',
  viewKeys: ['coefficientsOf', 'level', 'standardised', 'givenInclusion', 'inclusionOver'],
  build(context) {
    const { view } = context.analysis
    const shown = shownPosterior(context)
    const { posterior, name, refusal } = shown
    const givenInclusion = view.givenInclusion && posterior.isAverage && hasChoice(context)
    const rows = coefficientRows(context, coefficientsIn(posterior), givenInclusion)
    const aliased = posterior.isAverage ? [] : posterior.models[0].aliased
    const leftOut = listNames(aliased.map((column) => context.fit.space.design.columns[column].name))
    const figure = intervalFigure(context, rows)
    return [
      { type: 'controls', controls: controlsOf(context, shown) },
      ...(refusal ? [warning(refusal)] : []),
      ...(leftOut ? [note(`Left out of ${name}, because its other columns determine them exactly: ${leftOut}.`)] : []),
      coefficientTable(context, rows, {
        id: 'coefficients',
        title: `${view.standardised ? 'Standardised coefficients' : 'Coefficients'} of ${name}${givenInclusion ? ', given inclusion' : ''}`,
        caption: tableCaption(context, shown, givenInclusion),
        withInclusion: hasChoice(context),
      }),
      ...(figure ? [figureBlock(figure)] : []),
    ]
  },
}
