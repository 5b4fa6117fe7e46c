import type { SectionDefinition } from '../../../analysis/engine'
import { columnsFrom } from '../../../report/blocks'
import type { GpAnalysis } from '../../analysis'
import type { SelectionFit } from '../fit'
import { namesOf } from './wording'

export const setsSection: SectionDefinition<GpAnalysis, SelectionFit> = {
  id: 'input-sets',
  title: 'Sets of predictors',
  applies: ({ fit }) => fit.sets !== undefined,
  build(context) {
    const { sets, relevance } = context.fit
    const byShare = (inputs: number[]): number[] => inputs.toSorted((a, b) => relevance.shares[b] - relevance.shares[a])
    let total = 0
    return [
      {
        type: 'table',
        id: 'input-sets',
        title: 'The most probable sets of predictors',
        caption:
          'The probability that exactly these predictors matter, which is their share of the draws. Predictions average over the sets.',
        rowLimit: 8,
        columns: columnsFrom(sets!, [
          ['Rank', 'integer', (_, rank) => rank + 1],
          ['Predictors', 'text', ({ inputs }) => namesOf(context, byShare(inputs)).join(', ') || 'None'],
          ['Size', 'integer', ({ inputs }) => inputs.length],
          ['Probability', 'probability', ({ probability }) => probability, { bar: true }],
          [
            'MC error',
            'number',
            ({ error }) => error,
            { decimals: 4, help: 'The Monte Carlo standard error of the probability.' },
          ],
          ['Cumulative', 'probability', ({ probability }) => Math.min((total += probability), 1)],
        ]),
      },
    ]
  },
}
