import type { SectionContext } from '../analysis/engine'
import { labelColumn, rowNamer } from '../analysis/rows'
import { cellText } from '../data/table'
import { byLargest } from '../numeric/arrays'
import type { Figure, Layer } from '../report/figure'
import { extent, pick, scatterIndexes } from '../report/thin'
import type { JamesSteinAnalysis } from './analysis'
import type { JamesSteinFit } from './shrink'

type Context = SectionContext<JamesSteinAnalysis, JamesSteinFit>

/** Up to this many estimates get a line each in the plot. */
const NAMED_IN_PLOT = 40

function lineForEach({ table, sample, fit }: Context): Pick<Figure, 'caption' | 'x' | 'y' | 'layers'> {
  const raw = sample.response.values
  const order = byLargest(raw)
  const places = [...order.keys()]
  const labels = labelColumn(table)
  const nameOf = (row: number): string => (labels && cellText(labels, row)) || `Row ${table.sheetRows[row]}`
  const moves = order.map((i, y): Layer => ({ mark: 'line', x: [raw[i], fit.shrunk[i]], y: [y, y], thin: true }))
  return {
    caption: 'Each line runs from an estimate as it was given to its shrunk value.',
    x: { label: sample.response.name },
    y: { categories: order.map((i) => nameOf(sample.rows[i])) },
    layers: [
      { mark: 'rule', axis: 'x', at: fit.centre, label: 'Target' },
      ...moves,
      { mark: 'points', x: pick(raw, order), y: places, label: 'Before', hollow: true, tone: 'muted' },
      { mark: 'points', x: pick(fit.shrunk, order), y: places, label: 'After' },
    ],
  }
}

function scatter({ table, sample, fit }: Context): Pick<Figure, 'caption' | 'x' | 'y' | 'layers'> {
  const raw = sample.response.values
  const shown = scatterIndexes(raw, fit.shrunk)
  const names = pick(sample.rows, shown).map(rowNamer(table))
  return {
    caption: 'Each point is an estimate. The farther it lies from the diagonal, the more it was shrunk.',
    x: { label: `${sample.response.name} before` },
    y: { label: 'After' },
    layers: [
      { mark: 'line', x: extent(raw), y: extent(raw), thin: true, tone: 'muted', label: 'No shrinkage' },
      { mark: 'rule', axis: 'y', at: fit.centre, label: 'Target' },
      { mark: 'points', x: pick(raw, shown), y: pick(fit.shrunk, shown), names },
    ],
  }
}

export const shrinkageFigure = (context: Context): Figure => ({
  id: 'before-and-after',
  title: 'Before and after shrinkage',
  ...(context.sample.rows.length <= NAMED_IN_PLOT ? lineForEach(context) : scatter(context)),
})
