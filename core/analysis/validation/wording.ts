import { note, warning } from '../../report/blocks'
import { formatCount, formatInteger } from '../../report/format'
import type { Block } from '../../report/report'
import { MAX_SCORED, type HeldOut } from './held-out'

export const MEAN_ONLY = 'Mean only'

export const SCORE_HELP = {
  logScore: 'The mean log predictive density of the held-out rows. Higher is better.',
  rmse: 'Root mean squared error, in the response’s units. Lower is better.',
  coverage: 'The share of held-out rows inside their interval for a new observation.',
  error: 'The standard error of the column to the left',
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
