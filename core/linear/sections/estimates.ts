import { mixtureCdf, mixtureInterval, type Mixture } from '../../numeric/student-mixture'
import type { ColumnOf } from '../../report/blocks'
import { formatPercent } from '../../report/format'
import type { Estimate } from '../posterior/posterior'

/** A posterior as a table shows it. */
export interface Summary {
  mean: number
  sd: number
  lower: number
  upper: number
  /** The probability of being above zero. */
  positive: number
}

/** From the mirror image, so that a probability near zero does not round to it. */
export function probabilityPositive(mixture: Mixture): number {
  const mirrored = mixture.filter(({ centre, scale }) => scale > 0 || centre !== 0)
  return mixtureCdf(
    mirrored.map(({ weight, centre, scale, df }) => ({ weight, centre: -centre, scale, df })),
    0,
  )
}

export const summarise = ({ mean, sd, mixture }: Estimate, level: number): Summary => ({
  mean,
  sd,
  ...mixtureInterval(mixture, level),
  positive: probabilityPositive(mixture),
})

export const rescaled = ({ mean, sd, lower, upper, positive }: Summary, factor: number): Summary => ({
  mean: mean * factor,
  sd: sd * factor,
  lower: lower * factor,
  upper: upper * factor,
  positive,
})

export function summaryColumns<Row extends { summary?: Omit<Summary, 'positive'> }>(level: number): ColumnOf<Row>[] {
  const percent = formatPercent(level)
  const help = `The ${percent} equal-tailed credible interval`
  return [
    ['Mean', 'number', (row) => row.summary?.mean, { help: 'The posterior mean' }],
    ['SD', 'number', (row) => row.summary?.sd, { help: 'The posterior standard deviation' }],
    [`${percent} lower`, 'number', (row) => row.summary?.lower, { help }],
    [`${percent} upper`, 'number', (row) => row.summary?.upper, { help }],
  ]
}

export const positiveColumn = <Row extends { summary?: Summary }>(): ColumnOf<Row> => [
  'P(> 0)',
  'probability',
  (row) => row.summary?.positive,
  { help: 'The posterior probability of being above zero' },
]
