import { formatAt } from '../analysis/digits'
import type { SectionContext, SectionDefinition } from '../analysis/engine'
import { describeRows } from '../analysis/rows'
import { columnMaker, levelControl, rowColumns, settingsTable } from '../analysis/sections/shared'
import { figureBlock, finding, paragraph, reference, warning } from '../report/blocks'
import { formatCount, formatNumber, formatPercent } from '../report/format'
import type { Block, TableBlock } from '../report/report'
import { extent } from '../report/thin'
import { targets, type JamesSteinAnalysis } from './analysis'
import { shrinkageFigure } from './figure'
import { intervalsOf, type JamesSteinFit } from './shrink'

type Context = SectionContext<JamesSteinAnalysis, JamesSteinFit>

const ROWS_SHOWN = 50

function hasEqualErrors({ errors }: JamesSteinFit): boolean {
  return errors.every((error) => error === errors[0])
}

function targetText({ analysis, fit }: Context): string {
  if (analysis.towards === 'zero') return 'zero'
  return `their ${hasEqualErrors(fit) ? '' : 'weighted '}mean of ${formatAt(fit.centre, fit.sd[0])}`
}

function findings(context: Context): Block[] {
  const { sample, fit } = context
  const subject = `The ${formatCount(sample.rows.length, 'estimate')} in “${sample.response.name}”`
  const rows = finding(describeRows(sample))
  if (fit.trueSd === 0) {
    return [
      finding(
        `${subject} scatter no more than their standard errors explain, so all move fully to ${targetText(context)}.`,
      ),
      rows,
      warning('These data cannot tell the true values apart. If that is a surprise, check the standard errors.'),
    ]
  }
  const [least, most] = extent(fit.share).map((share) => formatPercent(share, 0))
  const range = (values: Float64Array): string =>
    extent(values)
      .map((end) => formatAt(end, fit.sd[0]))
      .join(' to ')
  const way = least === most ? least : `between ${least} and ${most}`
  return [
    finding(
      `${subject} move ${way} of the way to ${targetText(context)}${least === most ? '' : '. The least precise move most'}.`,
    ),
    finding(`They ran from ${range(sample.response.values)}, and now run from ${range(fit.shrunk)}.`),
    rows,
  ]
}

function estimateTable({ table, sample, analysis, fit }: Context): TableBlock {
  const { lower, upper } = intervalsOf(fit, analysis.view.level)
  const numberColumn = columnMaker(fit.errors)
  return {
    type: 'table',
    id: 'estimates',
    title: 'Shrunk estimates',
    caption:
      'Shrinkage is the share of the way to the target that an estimate moved. Lower and Upper bound an approximate ' +
      `${formatPercent(analysis.view.level)} interval for the true value. It holds that often across the rows, and less often for an extreme one.`,
    columns: [
      ...rowColumns(table, sample.rows),
      numberColumn('Estimate', sample.response.values),
      numberColumn('SE', fit.errors, 'The standard error, taken as known'),
      { label: 'Shrinkage', format: 'percent', values: fit.share },
      numberColumn('Shrunk', fit.shrunk),
      numberColumn('Lower', lower),
      numberColumn('Upper', upper),
    ],
    rowLimit: ROWS_SHOWN,
  }
}

function methods(context: Context): Block[] {
  const { sample, analysis, fit } = context
  const isEqual = hasEqualErrors(fit)
  const constant = `m − ${2 + targets[analysis.towards].estimated}`
  const settings = [
    ['Estimates', sample.response.name],
    ['Standard errors', sample.standardErrors?.name ?? `${analysis.standardError} for all`],
    ['Shrunk towards', targets[analysis.towards].label],
    ['Estimated SD of the true values', formatNumber(fit.trueSd)],
    ['Rows', describeRows(sample)],
  ]
  const rule = isEqual
    ? `by the positive-part James-Stein rule (James and Stein 1961): each moved the share (${constant})σ²/S of the way, ` +
      'at most all of it, where σ is the standard error and S the sum of squares about the target.'
    : 'under the two-level normal model of Efron and Morris (1975): each moved the share σ²/(σ² + A) of the way, where σ ' +
      'is its standard error. The variance A of the true values was estimated from the moment equation of Fay and Herriot ' +
      `(1979) with ${constant} degrees of freedom, which for equal errors gives the James-Stein rule.`
  const citations = [
    !isEqual &&
      'Efron, B. and Morris, C. (1975). Data analysis using Stein’s estimator and its generalizations. Journal of the American Statistical Association, 70, 311–319.',
    !isEqual &&
      'Fay, R. E. and Herriot, R. A. (1979). Estimates of income for small places: an application of James-Stein procedures to census data. Journal of the American Statistical Association, 74, 269–277.',
    isEqual &&
      'James, W. and Stein, C. (1961). Estimation with quadratic loss. Proceedings of the Fourth Berkeley Symposium on Mathematical Statistics and Probability, 1, 361–379.',
    'Morris, C. N. (1983). Parametric empirical Bayes inference: theory and applications. Journal of the American Statistical Association, 78, 47–55.',
  ]
  return [
    settingsTable(settings),
    paragraph(
      `The m = ${formatCount(sample.rows.length, 'estimate')} were taken as independent and normal, with known standard ` +
        `errors. They were shrunk towards ${targetText(context)} ${rule} Intervals are normal, with the variance of Morris (1983).`,
    ),
    ...citations.filter((citation) => citation !== false).map(reference),
  ]
}

export const jamesSteinSections: SectionDefinition<JamesSteinAnalysis, JamesSteinFit>[] = [
  { id: 'finding', title: 'Finding', build: findings },
  {
    id: 'estimates',
    title: 'Estimates',
    viewKeys: ['level'],
    build(context) {
      return [
        figureBlock(shrinkageFigure(context)),
        { type: 'controls', controls: [levelControl(context.analysis.view.level)] },
        estimateTable(context),
      ]
    },
  },
  { id: 'methods', title: 'Settings and methods', build: methods },
]
