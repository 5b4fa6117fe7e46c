import { columnsFrom } from '../../report/blocks'
import type { Figure } from '../../report/figure'
import { formatPercent } from '../../report/format'
import type { TableBlock } from '../../report/report'
import { Posterior } from '../posterior/posterior'
import { rowLimitFor } from './coefficient-table'
import { droppedColumns } from './collinearity'
import { hasChoice, PLOTTED_TERMS, rankedTerms, type LinearSection } from './context'
import { positiveColumn, summarise, summaryColumns, type Summary } from './estimates'
import { factorsIn, levelsOf, type Level } from './levels'
import { pageOf } from './paging'
import { shownPosterior } from './shown-posterior'
import { sentences } from './wording'

const FACTORS_PER_PAGE = 6
/** A factor with more levels has each compared with its first only. */
const MAX_PAIRED_LEVELS = 12
/** With many estimates, fewer models shape each interval. */
const MODELS_TIMES_ESTIMATES = 400_000

interface Contrast {
  from: Level
  to: Level
}

const contrastsOf = (levels: Level[]): Contrast[] =>
  levels
    .slice(0, levels.length > MAX_PAIRED_LEVELS ? 1 : -1)
    .flatMap((from, at) => levels.slice(at + 1).map((to) => ({ from, to })))

function meansFigure(response: string, all: (Level & { summary: Summary })[], index: number): Figure {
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

export const factorsSection: LinearSection = {
  id: 'factors',
  title: 'Factors',
  viewKeys: ['coefficientsOf', 'level', 'factorPage'],
  applies: ({ sample }) => sample.predictors.some(({ levels }) => levels && levels.length > 1),
  build(context) {
    const { sample, fit, runtime } = context
    const { level, factorPage } = context.analysis.view
    const response = sample.response.name
    const pager = { key: 'factorPage', page: factorPage, size: FACTORS_PER_PAGE, noun: 'factors' }
    const { items, blocks } = pageOf(factorsIn(sample, fit, [...fit.space.held, ...rankedTerms(context)]), pager)
    const factors = items.map((factor) => levelsOf(sample, fit, factor))
    const pairs = factors.flatMap(contrastsOf)

    const { name, posterior: whole } = shownPosterior(context)
    const affordable = Math.ceil(MODELS_TIMES_ESTIMATES / (factors.flat().length + pairs.length))
    const posterior = whole.isAverage ? Posterior.ofAverage(sample, fit, affordable) : whole
    function estimate(intercept: 0 | 1, multipliers: Float64Array): Summary {
      runtime.progress('Comparing levels')
      return summarise(posterior.estimate({ intercept, multipliers }), level)
    }
    const means = factors.map((levels) => levels.map((one) => ({ ...one, summary: estimate(1, one.multipliers) })))
    const contrasts = pairs.map(({ from, to }) => ({
      factor: from.factor,
      name: `${to.name} − ${from.name}`,
      summary: estimate(
        0,
        to.multipliers.map((value, j) => value - from.multipliers[j]),
      ),
    }))

    const meansTable: TableBlock = {
      type: 'table',
      id: 'marginal-means',
      title: `Marginal means of ${response}`,
      caption: sentences(
        `The mean of ${response} that ${name} expects if every row had this level and kept its other predictors as they are.`,
        droppedColumns(context).length > 0 &&
          'Some combinations of levels cannot be estimated. Their interaction is taken as zero, so these means depend on the reference levels.',
      ),
      rowLimit: rowLimitFor(means.flat().length),
      columns: columnsFrom(means.flat(), [
        ['Factor', 'text', ({ factor }) => factor],
        ['Level', 'text', ({ name }) => name],
        ['Rows', 'integer', ({ rows }) => rows],
        ...summaryColumns(level),
      ]),
    }
    const contrastTable: TableBlock = {
      type: 'table',
      id: 'contrasts',
      title: 'Differences between levels',
      caption: sentences(
        'Each is the difference between two marginal means.',
        whole.isAverage &&
          hasChoice(context) &&
          'It is exactly zero in models that lack the factor, so a doubtful factor’s differences are drawn towards zero.',
        factors.some((levels) => levels.length > MAX_PAIRED_LEVELS) &&
          `Where a factor has more than ${MAX_PAIRED_LEVELS} levels, each is compared with the first only.`,
      ),
      rowLimit: rowLimitFor(contrasts.length),
      columns: columnsFrom(contrasts, [
        ['Factor', 'text', ({ factor }) => factor],
        ['Difference', 'text', ({ name }) => name],
        ...summaryColumns(level),
        positiveColumn(),
      ]),
    }
    return [
      ...blocks,
      meansTable,
      {
        type: 'figures',
        title: 'Marginal means',
        caption: `Dots are marginal means, and lines are ${formatPercent(level)} credible intervals. To compare two levels, read their difference in the next table: intervals can overlap although the difference is clear.`,
        figures: means.map((levels, index) => meansFigure(response, levels, index)),
      },
      contrastTable,
    ]
  },
}
