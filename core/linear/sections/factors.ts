import { columnsFrom } from '../../report/blocks'
import type { Figure } from '../../report/figure'
import { formatPercent } from '../../report/format'
import type { TableBlock } from '../../report/report'
import { Posterior, type Combination, type Estimate } from '../posterior/posterior'
import { rowLimitFor } from './coefficient-table'
import { droppedColumns } from './collinearity'
import { hasChoice, PLOTTED_TERMS, rankedTerms, type LinearContext, type LinearSection } from './context'
import { givenNonZero, positiveColumn, summarise, summaryColumns, type Summary } from './estimates'
import { factorsIn, levelsOf, type Level } from './levels'
import { pageOf } from './paging'
import { shownPosterior } from './shown-posterior'
import { sentences } from './wording'

const FACTORS_PER_PAGE = 6
/** A factor with more levels has each compared with its first only. */
const MAX_PAIRED_LEVELS = 12
/** With many estimates, fewer models shape each interval. */
const MODELS_TIMES_ESTIMATES = 400_000

type Margin = Level & { summary: Summary }
type Estimator = (combination: Combination) => Estimate

interface Contrast {
  from: Level
  to: Level
}

const contrastsOf = (levels: Level[]): Contrast[] =>
  levels
    .slice(0, levels.length > MAX_PAIRED_LEVELS ? 1 : -1)
    .flatMap((from, at) => levels.slice(at + 1).map((to) => ({ from, to })))

function meansFigure(response: string, all: Margin[], index: number): Figure {
  const largest = new Set(all.toSorted((a, b) => b.rows - a.rows).slice(0, PLOTTED_TERMS))
  const levels = all.filter((level) => largest.has(level))
  const field = (name: keyof Summary): number[] => levels.map(({ summary }) => summary[name])
  return {
    id: `marginal-means-${index + 1}`,
    title: `${response} by ${all[0].factor}${levels.length < all.length ? `, its ${levels.length} commonest levels` : ''}`,
    x: { label: response },
    y: { categories: levels.map(({ name }) => name) },
    layers: [{ mark: 'intervals', values: field('mean'), lower: field('lower'), upper: field('upper') }],
  }
}

function meansTable(context: LinearContext, means: Margin[]): TableBlock {
  const response = context.sample.response.name
  return {
    type: 'table',
    id: 'marginal-means',
    title: `Marginal means of ${response}`,
    caption: sentences(
      `The mean of ${response} that ${shownPosterior(context).name} expects if every row had this level and kept its other predictors as they are.`,
      droppedColumns(context).length > 0 &&
        'Some combinations of levels cannot be estimated. Their interaction is taken as zero, so these means depend on the reference levels.',
    ),
    rowLimit: rowLimitFor(means.length),
    columns: columnsFrom(means, [
      ['Factor', 'text', ({ factor }) => factor],
      ['Level', 'text', ({ name }) => name],
      ['Rows', 'integer', ({ rows }) => rows],
      ...summaryColumns(means, context.analysis.view.level),
    ]),
  }
}

function contrastTable(context: LinearContext, factors: Level[][], estimate: Estimator): TableBlock {
  const { view } = context.analysis
  const isAveraged = shownPosterior(context).posterior.isAverage && hasChoice(context)
  const givenInclusion = isAveraged && view.givenInclusion
  const contrasts = factors.flatMap(contrastsOf).map(({ from, to }) => {
    const difference = estimate({
      intercept: 0,
      multipliers: to.multipliers.map((value, j) => value - from.multipliers[j]),
    })
    const shown = givenInclusion ? givenNonZero(difference) : difference
    return { factor: from.factor, name: `${to.name} − ${from.name}`, summary: shown && summarise(shown, view.level) }
  })
  return {
    type: 'table',
    id: 'contrasts',
    title: `Differences between levels${givenInclusion ? ', given inclusion' : ''}`,
    caption: sentences(
      givenInclusion
        ? 'Each is the difference between two marginal means, over only the models that include the factor.'
        : 'Each is the difference between two marginal means.',
      isAveraged &&
        !givenInclusion &&
        'It is exactly zero in models that lack the factor, so a doubtful factor’s differences are drawn towards zero.',
      factors.some((levels) => levels.length > MAX_PAIRED_LEVELS) &&
        `Where a factor has more than ${MAX_PAIRED_LEVELS} levels, each is compared with the first only.`,
    ),
    rowLimit: rowLimitFor(contrasts.length),
    columns: columnsFrom(contrasts, [
      ['Factor', 'text', ({ factor }) => factor],
      ['Difference', 'text', ({ name }) => name],
      ...summaryColumns(contrasts, view.level),
      positiveColumn(),
    ]),
  }
}

function estimator(context: LinearContext, factors: Level[][]): Estimator {
  const { sample, fit, runtime } = context
  const whole = shownPosterior(context).posterior
  const affordable = Math.ceil(MODELS_TIMES_ESTIMATES / (factors.flat().length + factors.flatMap(contrastsOf).length))
  const posterior = whole.isAverage ? Posterior.ofAverage(sample, fit, affordable) : whole
  return (combination) => {
    runtime.progress('Comparing levels')
    return posterior.estimate(combination)
  }
}

export const factorsSection: LinearSection = {
  id: 'factors',
  title: 'Factors',
  viewKeys: ['coefficientsOf', 'givenInclusion', 'level', 'factorPage'],
  applies: ({ sample }) => sample.predictors.some(({ levels }) => levels && levels.length > 1),
  build(context) {
    const { sample, fit } = context
    const { level, factorPage } = context.analysis.view
    const pager = { key: 'factorPage', page: factorPage, size: FACTORS_PER_PAGE, noun: 'factors' }
    const { items, blocks } = pageOf(factorsIn(sample, fit, [...fit.space.held, ...rankedTerms(context)]), pager)
    const factors = items.map((factor) => levelsOf(sample, fit, factor))
    const estimate = estimator(context, factors)
    const means = factors.map((levels) =>
      levels.map((one) => ({
        ...one,
        summary: summarise(estimate({ intercept: 1, multipliers: one.multipliers }), level),
      })),
    )
    return [
      ...blocks,
      meansTable(context, means.flat()),
      {
        type: 'figures',
        title: 'Marginal means',
        caption: `Dots are marginal means, and lines are ${formatPercent(level)} credible intervals. To compare two levels, read their difference in the next table: intervals can overlap although the difference is clear.`,
        figures: means.map((levels, index) => meansFigure(sample.response.name, levels, index)),
      },
      contrastTable(context, factors, estimate),
    ]
  },
}
