import { dateText } from '../../data/table'
import { medianInPlace } from '../../numeric/median'
import { meanAndNorm } from '../../numeric/moments'
import { columnsFrom, note, type ColumnOf } from '../../report/blocks'
import type { TableBlock } from '../../report/report'
import { extent } from '../../report/thin'
import type { Runtime } from '../../runtime'
import { decimalsAt } from '../digits'
import { describeRows } from '../rows'
import type { Predictor, Sample } from '../sample'
import type { SharedSection } from './shared'

const ROWS_SHOWN = 40

type Summary = Pick<Predictor, 'name' | 'date'> &
  Record<'mean' | 'sd' | 'min' | 'median' | 'max' | 'correlation', number>

type LevelSummary = Record<'name' | 'level', string> & Record<'count' | 'mean' | 'norm', number>

function summarise(variables: Predictor[], y: Float64Array, runtime: Runtime): Summary[] {
  const response = meanAndNorm(y)
  const unitResponse = y.map((value) => (value - response.mean) / response.norm)
  const scratch = new Float64Array(y.length)
  return variables.map(({ name, date, values }, index) => {
    runtime.progress('Descriptives', index / variables.length)
    const { mean, norm } = meanAndNorm(values)
    const [min, max] = extent(values)
    let product = 0
    for (let i = 0; i < y.length; i++) product += (values[i] - mean) * unitResponse[i]
    const correlation = index === 0 ? NaN : product / norm
    scratch.set(values)
    return {
      name,
      date,
      mean,
      sd: norm / Math.sqrt(y.length - 1),
      min,
      median: medianInPlace(scratch),
      max,
      correlation,
    }
  })
}

function numberTable({ response, predictors, weights }: Sample, runtime: Runtime): TableBlock {
  const variables = [response, ...predictors.filter(({ levels }) => !levels), ...(weights ? [weights] : [])]
  const rows = summarise(variables, response.values, runtime)
  const decimals = rows.map(({ sd }) => decimalsAt([sd]))
  const position = (label: string, field: 'mean' | 'min' | 'median' | 'max'): ColumnOf<Summary> => [
    label,
    'number',
    (row) => (row.date ? dateText(Math.floor(row[field])) : row[field]),
    { decimals },
  ]
  return {
    type: 'table',
    id: 'descriptives',
    title: 'Numeric columns',
    caption:
      `Over the rows used${weights ? ', without weighting' : ''}. Correlation is Pearson’s, with ${response.name}.` +
      (rows.some(({ date }) => date) ? ' The SD of a date is in days.' : ''),
    columns: columnsFrom(rows, [
      ['Column', 'text', ({ name }) => name],
      position('Mean', 'mean'),
      ['SD', 'number', ({ sd }) => sd, { decimals }],
      position('Minimum', 'min'),
      position('Median', 'median'),
      position('Maximum', 'max'),
      ['Correlation', 'number', ({ correlation }) => correlation, { decimals: 3 }],
    ]),
    rowLimit: ROWS_SHOWN,
  }
}

function levelSummaries({ name, values, levels }: Predictor, y: Float64Array): LevelSummary[] {
  const groups = levels!.map((level) => ({ name, level, count: 0, mean: 0, norm: 0 }))
  for (let i = 0; i < y.length; i++) {
    const group = groups[values[i]]
    const deviation = y[i] - group.mean
    group.mean += deviation / ++group.count
    group.norm = Math.hypot(group.norm, deviation * Math.sqrt(1 - 1 / group.count))
  }
  return groups
}

function levelTable({ response }: Sample, factors: Predictor[]): TableBlock {
  return {
    type: 'table',
    id: 'descriptives-of-factors',
    title: 'Factors',
    caption: `The rows used at each level, with their mean and SD of ${response.name}. These are not adjusted for the other predictors.`,
    columns: columnsFrom(
      factors.flatMap((factor) => levelSummaries(factor, response.values)),
      [
        ['Factor', 'text', ({ name }) => name],
        ['Level', 'text', ({ level }) => level],
        ['Rows', 'integer', ({ count }) => count],
        ['Share', 'percent', ({ count }) => count / response.values.length],
        ['Mean', 'number', ({ mean }) => mean],
        ['SD', 'number', ({ norm, count }) => norm / Math.sqrt(count - 1)],
      ],
    ),
    rowLimit: ROWS_SHOWN,
  }
}

export const descriptivesSection: SharedSection = {
  id: 'descriptives',
  title: 'Descriptives',
  onDemand: 'Means, spreads, ranges and level counts of the rows used.',
  build({ sample, runtime }) {
    const factors = sample.predictors.filter(({ levels }) => levels)
    const tables = [numberTable(sample, runtime), ...(factors.length > 0 ? [levelTable(sample, factors)] : [])]
    return [note(describeRows(sample)), ...tables]
  },
}
