import { describeRows } from '../../analysis/rows'
import { note, warning } from '../../report/blocks'
import { formatCount, listNames } from '../../report/format'
import type { Block } from '../../report/report'
import type { GpContext } from '../method'
import { methodOf } from '../methods'
import type { GpSection } from './context'

function copiesWarning({ sample, fit: { distinctRows } }: GpContext): Block[] {
  if (!distinctRows) return []
  const copies = formatCount(sample.rows.length - distinctRows.length, 'row repeats another', 'rows repeat others')
  return [warning(`${copies} exactly, which would suggest that there is no noise. Each distinct row was counted once.`)]
}

function constantsNote({ sample }: GpContext): Block[] {
  const names = sample.predictors
    .filter(({ values }) => values.every((value) => value === values[0]))
    .map(({ name }) => name)
  if (names.length === 0) return []
  return [note(`${listNames(names)} ${names.length > 1 ? 'do' : 'does'} not vary in these rows, and played no part.`)]
}

export const findingSection: GpSection = {
  id: 'finding',
  title: 'Finding',
  viewKeys: ['level'],
  build: (context) => [
    ...methodOf(context.analysis).finding(context),
    ...copiesWarning(context),
    note(describeRows(context.sample)),
    ...constantsNote(context),
  ],
}
