import { dot } from '../numeric/dense'
import { normalQuantile } from '../numeric/normal'
import type { Figure } from '../report/figure'
import { formatInteger } from '../report/format'
import { pick, scatterIndexes, tailIndexes } from '../report/thin'

const thinningNote = (shown: number, total: number): string =>
  shown < total
    ? ` ${formatInteger(shown)} of ${formatInteger(total)} rows are drawn, the extreme ones among them.`
    : ''

/** `nameOf` names a row by its position. */
export function residualFigure(
  fitted: Float64Array,
  residuals: Float64Array,
  labels: { fitted: string; residual: string; nameOf(position: number): string },
): Figure {
  const shown = scatterIndexes(fitted, residuals)
  return {
    id: 'residuals-against-fit',
    title: 'Residuals against fit',
    caption: `Look for an even band around zero. A curve suggests a missing power or interaction, and a funnel suggests unequal errors.${thinningNote(shown.length, fitted.length)}`,
    x: { label: labels.fitted },
    y: { label: labels.residual },
    layers: [
      { mark: 'rule', axis: 'y', at: 0 },
      { mark: 'points', x: pick(fitted, shown), y: pick(residuals, shown), names: shown.map(labels.nameOf) },
    ],
  }
}

export function quantileFigure(residuals: Float64Array): Figure {
  const count = residuals.length
  const sd = Math.sqrt(dot(residuals, residuals) / count)
  const sorted = residuals.toSorted()
  const shown = tailIndexes(count)
  const x = shown.map((rank) => normalQuantile((rank + 0.5) / count))
  const ends = [x[0], x.at(-1)!]
  return {
    id: 'normal-quantiles',
    title: 'Normal Q-Q plot',
    caption: `Normal errors fall along the line. Ends that bend away from it mean skew, heavy tails or outliers.${thinningNote(shown.length, count)}`,
    x: { label: 'Normal quantile' },
    y: { label: 'Standardised residual' },
    layers: [
      { mark: 'line', x: ends, y: ends, dashed: true, tone: 'muted' },
      { mark: 'points', x, y: shown.map((rank) => sorted[rank] / sd) },
    ],
  }
}
