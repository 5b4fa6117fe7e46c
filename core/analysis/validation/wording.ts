import { note, warning } from '../../report/blocks'
import { formatCount, formatInteger } from '../../report/format'
import type { Block, TableColumn } from '../../report/report'
import { decimalsAt } from '../digits'
import { MAX_SCORED, type HeldOut } from './held-out'
import type { Estimate, Scores } from './scores'

export const MEAN_ONLY = 'Mean only'

const HELP = {
  logScore: 'The mean log predictive density of the held-out rows. Higher is better.',
  rmse: 'Root mean squared error, in the response’s units. Lower is better.',
  coverage: 'The share of held-out rows inside their interval for a new observation.',
}

/** Which rows were not scored, and why. `subject` names the analysis where there are several. */
export function unscoredRows({ failures, unknownLevels }: HeldOut, subject = ''): Block[] {
  const blocks: Block[] = []
  if (failures.length > 0) {
    const folds = formatCount(failures.length, 'fold')
    blocks.push(
      warning(`${subject}${folds} could not be scored, because the fit to the other rows failed. ${failures[0]}`),
    )
  }
  if (unknownLevels > 0) {
    const rows = formatCount(unknownLevels, 'row was', 'rows were')
    blocks.push(note(`${subject}${rows} not scored, having a factor level that occurs in no other fold.`))
  }
  return blocks
}

export const thinningNotes = (rows: number): Block[] =>
  rows > MAX_SCORED
    ? [
        note(
          `Each fit used all rows of the other folds. About ${formatInteger(MAX_SCORED)} rows, spread evenly, were scored.`,
        ),
      ]
    : []

/** An estimate and its standard error, to the same decimals. */
export function estimateColumns(label: string, estimates: Estimate[], help?: string): TableColumn[] {
  const errors = estimates.map(({ error }) => error)
  const look = { format: 'number', decimals: decimalsAt(errors, 2) } as const
  return [
    { label, ...look, values: estimates.map(({ value }) => value), help },
    { label: `${label} SE`, ...look, values: errors, help: 'The standard error of the column to the left' },
  ]
}

export function scoreColumns(heading: string, rows: ({ name: string } & Scores)[]): TableColumn[] {
  const estimates = (score: keyof Scores): Estimate[] => rows.map((row) => row[score])
  return [
    { label: heading, format: 'text', values: rows.map(({ name }) => name) },
    ...estimateColumns('Log score', estimates('logScore'), HELP.logScore),
    ...estimateColumns('RMSE', estimates('rmse'), HELP.rmse),
    { label: 'Coverage', format: 'percent', values: rows.map(({ coverage }) => coverage.value), help: HELP.coverage },
    { label: 'Coverage SE', format: 'percent', values: rows.map(({ coverage }) => coverage.error) },
  ]
}
