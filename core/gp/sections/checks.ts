import { residualFigure } from '../../analysis/residual-figures'
import { rowNamer } from '../../analysis/rows'
import { thirdsOf } from '../../numeric/thirds'
import { columnsFrom, figureBlock, paragraph, warning } from '../../report/blocks'
import type { Figure } from '../../report/figure'
import { formatInteger, formatNumber, formatPercent } from '../../report/format'
import type { Block } from '../../report/report'
import { extent, pick, scatterIndexes } from '../../report/thin'
import { methodOf } from '../methods'
import type { Model } from '../model/model'
import type { ModelContext, ModelSection } from './context'
import { accuracyOf, checksOf, coverageOf, meanOver, type Check } from './summaries'

const LEVELS = [0.5, 0.8, 0.95]
/** Thirds of the rows whose errors differ in size by this ratio, and by more than chance, earn a warning. */
const UNEVEN = 2
const LITTLE = 0.05
const MIN_GROUP = 10
/** The standard error of the log of a mean absolute normal error, times the root of the rows. */
const LOG_SIZE_ERROR = 0.755

/** Each check's index in the table. */
function tableRows({ sample, fit }: ModelContext, checks: Check[]): number[] {
  return checks.map(({ row }) => sample.rows[fit.distinctRows?.[row] ?? row])
}

const coverageError = (level: number, rows: number): number => Math.sqrt((level * (1 - level)) / rows)

function coverageWarning(model: Model, checks: Check[], level: number): Block[] {
  const held = coverageOf(model, checks, level)
  if (level - held < Math.max(3 * coverageError(level, checks.length), 0.02)) return []
  const intervals = `The ${formatPercent(level)} prediction intervals held only ${formatPercent(held, 0)} of the rows`
  return [
    warning(
      `${intervals}, so they are too narrow. Look for outliers, or try a rougher kernel or a transformed response.`,
    ),
  ]
}

/** The size of the errors in the noisiest third along `key`, over that in the calmest. It is 1 unless beyond chance. */
function unevenness(checks: Check[], key: (check: Check) => number): number {
  const thirdOf = thirdsOf(checks.map(key))
  const groups = [0, 1, 2]
    .map((third) => checks.filter((check) => thirdOf(key(check)) === third))
    .filter((group) => group.length >= MIN_GROUP)
    .map((group) => ({ rows: group.length, size: meanOver(group, (check) => Math.abs(check.standardised)) }))
    .sort((a, b) => a.size - b.size)
  if (groups.length < 2) return 1
  const [calm, noisy] = [groups[0], groups.at(-1)!]
  const ratio = noisy.size / calm.size
  return Math.log(ratio) > 4 * LOG_SIZE_ERROR * Math.sqrt(1 / calm.rows + 1 / noisy.rows) ? ratio : 1
}

/** The model has one noise level, so intervals mislead where the real one changes with an input or the mean. */
function unevenNoiseWarning({ model, sample, analysis }: ModelContext, checks: Check[]): Block[] {
  const { inputs } = model.problem
  const numeric = methodOf(analysis).locate ? [] : model.draws[0].inputs.filter((j) => !inputs[j].levels)
  const orders = numeric
    .slice(0, 30)
    .map((j) => ({ name: inputs[j].name, key: (check: Check) => inputs[j].values[check.row] }))
  // Where nothing is explained, a left-out prediction mostly mirrors the row's own response.
  if (accuracyOf(model, checks).explained > LITTLE) {
    orders.push({ name: `the predicted ${sample.response.name}`, key: (check) => check.predicted })
  }
  const [worst] = orders
    .map(({ name, key }) => ({ name, ratio: unevenness(checks, key) }))
    .sort((a, b) => b.ratio - a.ratio)
  if (!(worst?.ratio > UNEVEN)) return []
  const change = `The errors are ${formatNumber(worst.ratio, 2)} times as large at some values of ${worst.name} as at others.`
  return [
    warning(
      `${change} The model has one noise level, so its prediction intervals are too wide in some places and too narrow in others.`,
    ),
  ]
}

function figures(context: ModelContext, checks: Check[]): Figure[] {
  const response = context.sample.response.name
  const [nameOf, rows] = [rowNamer(context.table), tableRows(context, checks)]
  const [predicted, observed, standardised] = (['predicted', 'observed', 'standardised'] as const).map((key) =>
    Float64Array.from(checks, (check) => check[key]),
  )
  const shown = scatterIndexes(predicted, observed)
  const ends = extent(predicted)
  const fitted = `Predicted ${response}`
  return [
    {
      id: 'left-out',
      title: 'Observed against predicted',
      caption: 'Good predictions lie close to the diagonal.',
      x: { label: fitted },
      y: { label: `Observed ${response}` },
      layers: [
        { mark: 'line', x: ends, y: ends, tone: 'muted', dashed: true },
        { mark: 'points', x: pick(predicted, shown), y: pick(observed, shown), names: pick(rows, shown).map(nameOf) },
      ],
    },
    {
      ...residualFigure(predicted, standardised, {
        fitted,
        residual: 'Standardised residual',
        nameOf: (i) => nameOf(rows[i]),
      }),
      caption: 'Look for an even band, with about 95% of the rows between −2 and 2.',
    },
  ]
}

function coverageTable(model: Model, checks: Check[], level: number): Block {
  const levels = [...new Set([...LEVELS, level])].sort((a, b) => a - b)
  return {
    type: 'table',
    id: 'coverage',
    title: 'Coverage of the prediction intervals',
    caption: 'Honest intervals hold their stated share of the rows, to within about two standard errors.',
    columns: columnsFrom(levels, [
      ['Interval', 'percent', (stated) => stated],
      ['Rows inside', 'percent', (stated) => coverageOf(model, checks, stated)],
      ['Standard error', 'percent', (stated) => coverageError(stated, checks.length)],
    ]),
  }
}

function rowTable(context: ModelContext, checks: Check[]): Block {
  const rows = tableRows(context, checks)
  const order = [...checks.keys()].sort((a, b) => Math.abs(checks[b].standardised) - Math.abs(checks[a].standardised))
  return {
    type: 'table',
    id: 'left-out',
    title: 'Each row predicted from the others',
    caption: 'The most surprising rows come first. A standardised residual beyond ±3 is worth checking in the data.',
    rowLimit: 5,
    columns: columnsFrom(order, [
      ['Row', 'integer', (i) => context.table.sheetRows[rows[i]]],
      ['Observed', 'number', (i) => checks[i].observed],
      ['Predicted', 'number', (i) => checks[i].predicted],
      ['SD', 'number', (i) => checks[i].sd],
      ['Residual', 'number', (i) => checks[i].observed - checks[i].predicted],
      ['Standardised', 'number', (i) => checks[i].standardised],
    ]),
  }
}

export const checksSection: ModelSection = {
  id: 'leave-one-out',
  title: 'Leave-one-out check',
  viewKeys: ['level'],
  build(context) {
    const { model, runtime, analysis } = context
    const checks = checksOf(model, runtime)
    if (checks.length === 0) return [paragraph('No row can be predicted from the others.')]
    const { rmse } = accuracyOf(model, checks)
    const all = model.problem.y.length
    const which =
      checks.length < all ? `Each of ${formatInteger(checks.length)} of the ${formatInteger(all)} rows` : 'Each row'
    const scores = `The root mean squared error is ${formatNumber(rmse)}, and the mean log predictive density is ${formatNumber(meanOver(checks, (check) => check.logDensity))}.`
    return [
      paragraph(`${which} was predicted from all the others. ${scores}`),
      ...coverageWarning(model, checks, analysis.view.level),
      ...unevenNoiseWarning(context, checks),
      { ...figureBlock(...figures(context, checks)), title: 'Left-out predictions and their errors' },
      coverageTable(model, checks, analysis.view.level),
      rowTable(context, checks),
    ]
  },
}
