import { byLargest, sumOf } from '../../../numeric/arrays'
import { columnsFrom, figureBlock } from '../../../report/blocks'
import type { Figure } from '../../../report/figure'
import type { TableBlock } from '../../../report/report'
import type { CompressionSection } from './wording'

const MAX_STRETCHES = 250
const SHOWN = 10
/** With fewer predictors, or less relevance outside the table's first page, that page says it all. */
const PROFILE_NEEDS = { predictors: 50, share: 0.3 }

/** Summed over stretches of neighbouring columns, so that the figure stays small and loses no peak. */
function profileFigure(shares: Float64Array): Figure {
  const size = Math.ceil(shares.length / MAX_STRETCHES)
  const starts = Array.from({ length: Math.ceil(shares.length / size) }, (_, k) => k * size)
  return {
    id: 'relevance-profile',
    title: 'Relevance along the predictors',
    caption: `In the order of the columns${size > 1 ? `, summed over each run of ${size}` : ''}. For a spectrum or a series, peaks mark the stretches that matter.`,
    x: { label: 'Position among the predictors', integer: true },
    y: { label: 'Relevance, %', min: 0 },
    layers: [
      {
        mark: 'line',
        x: starts.map((start) => (start + 1 + Math.min(start + size, shares.length)) / 2),
        y: starts.map((start) => 100 * sumOf(shares.subarray(start, start + size))),
      },
    ],
  }
}

export const predictorsSection: CompressionSection = {
  id: 'compression-predictors',
  title: 'Predictors behind the predictions',
  build({ fit, sample }) {
    const shares = fit.relevance.ofPredictors
    const ranked = byLargest(shares)
    const table: TableBlock = {
      type: 'table',
      id: 'predictor-relevance',
      title: 'Relevance of each predictor',
      caption:
        'Its approximate share of the variation in the predictions. Predictors that vary together share the credit, so a small share does not show that one has no effect.',
      rowLimit: SHOWN,
      columns: columnsFrom(ranked, [
        ['Predictor', 'text', (j) => sample.predictors[j].name],
        ['Relevance', 'percent', (j) => shares[j], { bar: true }],
      ]),
    }
    const unseen = ranked.slice(SHOWN).reduce((sum, j) => sum + shares[j], 0)
    const isSpread = shares.length >= PROFILE_NEEDS.predictors && unseen >= PROFILE_NEEDS.share
    return isSpread ? [figureBlock(profileFigure(shares)), table] : [table]
  },
}
