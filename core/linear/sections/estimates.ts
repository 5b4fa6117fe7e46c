import { mixtureCdf, mixtureInterval, mixtureMoments, type Mixture } from '../../numeric/student-mixture'
import type { ColumnOf } from '../../report/blocks'
import { decimalsBySpread } from '../../report/cells'
import { formatPercent } from '../../report/format'
import { reweighted } from '../posterior/mixture-builder'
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

/** The t distribution's tails are accurate to about a tenth of this. */
const SMALLEST_TAIL = 1e-8

/** From the mirror image, in which a small probability is a tail and so does not cancel. */
export function probabilityPositive(mixture: Mixture): number {
  const nonZero = mixture.filter(({ centre, scale }) => scale > 0 || centre !== 0)
  const tail = mixtureCdf(
    nonZero.map(({ weight, centre, scale, df }) => ({ weight, centre: -centre, scale, df })),
    0,
  )
  return tail < SMALLEST_TAIL * nonZero.reduce((sum, { weight }) => sum + weight, 0) ? 0 : Math.min(tail, 1)
}

/** The part of a posterior that is not the spike at zero, if there is any. */
export function givenNonZero({ mixture }: Estimate): Estimate | undefined {
  const slab = mixture.filter(({ scale }) => scale > 0)
  const mass = slab.reduce((sum, { weight }) => sum + weight, 0)
  if (mass === 0) return undefined
  const given = reweighted(slab, 1 / mass)
  return { ...mixtureMoments(given), mixture: given }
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

export function summaryColumns<Row extends { summary?: Omit<Summary, 'positive'> }>(
  rows: Row[],
  level: number,
): ColumnOf<Row>[] {
  const percent = formatPercent(level)
  const help = `The ${percent} equal-tailed credible interval`
  const decimals = decimalsBySpread(rows.map(({ summary }) => summary?.sd))
  return [
    ['Mean', 'number', (row) => row.summary?.mean, { decimals, help: 'The posterior mean' }],
    ['SD', 'number', (row) => row.summary?.sd, { decimals, help: 'The posterior standard deviation' }],
    [`${percent} lower`, 'number', (row) => row.summary?.lower, { decimals, help }],
    [`${percent} upper`, 'number', (row) => row.summary?.upper, { decimals, help }],
  ]
}

export const positiveColumn = <Row extends { summary?: Summary }>(): ColumnOf<Row> => [
  'P(> 0)',
  'probability',
  (row) => row.summary?.positive,
  { decimals: 3, help: 'The posterior probability of being above zero' },
]
