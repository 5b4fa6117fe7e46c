import { InputError } from '../../errors'
import type { Axis, Figure, Layer } from '../../report/figure'
import { formatCount, formatFixed, formatInteger } from '../../report/format'
import { MAX_POINTS, pick, scatterIndexes } from '../../report/thin'
import { columnFinder } from '../find-column'
import type { Column, NumericColumn, Table } from '../table'
import type { FirstLookRequest } from './types'

const MAX_CATEGORIES = 30
const MAX_COLOURS = 7
const MAP_COLUMNS = 24
/** The correlation map reads at most this many rows, and the search for its columns at most this many cells. */
const MAP_ROWS = 50_000
const SEARCH_CELLS = 4e7
const GOLDEN = (Math.sqrt(5) - 1) / 2

function keptRows({ rowCount, excluded }: Table, isComplete: (row: number) => boolean = () => true): number[] {
  const rows: number[] = []
  for (let i = 0; i < rowCount; i++) if (!excluded?.[i] && isComplete(i)) rows.push(i)
  return rows
}

/** One row from each of `count` equal stretches, at places that cannot fall in step with a period in the rows. */
const spread = (rows: number[], count: number): number[] =>
  rows.length <= count
    ? rows
    : Array.from({ length: count }, (_, k) => rows[Math.floor(((k + ((k * GOLDEN) % 1)) * rows.length) / count)])

/** Pearson's, over the rows where both are finite. */
function correlation(x: Float64Array, y: Float64Array, rows: number[]): number {
  let [count, sumX, sumY, xx, xy, yy] = [0, 0, 0, 0, 0, 0]
  // Sums about one of the points lose no digits to a large mean.
  const origin = rows.find((row) => Number.isFinite(x[row] + y[row])) ?? 0
  for (let k = 0; k < rows.length; k++) {
    const a = x[rows[k]] - x[origin]
    const b = y[rows[k]] - y[origin]
    if (!Number.isFinite(a + b)) continue
    count++
    sumX += a
    sumY += b
    xx += a * a
    xy += a * b
    yy += b * b
  }
  const r = (xy - (sumX * sumY) / count) / Math.sqrt(xx - sumX ** 2 / count) / Math.sqrt(yy - sumY ** 2 / count)
  return count < 3 ? NaN : Math.max(-1, Math.min(1, r))
}

function requireFewLevels(column: Column, most: number): string[] {
  if (column.kind === 'categorical' && column.levels.length <= most) return column.levels
  throw new InputError(
    `“${column.name}” has too many different values to show like this. Choose a column with at most ${most} categories.`,
  )
}

/** Categories are drawn with a little jitter. */
function axisOf(column: Column, step: number): { axis: Axis; at(row: number): number } {
  if (column.kind === 'numeric')
    return { axis: { label: column.name, date: column.date }, at: (row) => column.values[row] }
  const categories = requireFewLevels(column, MAX_CATEGORIES)
  const codes = column.kind === 'categorical' ? column.codes : []
  return {
    axis: { label: column.name, categories },
    at: (row) => (codes[row] < 0 ? NaN : codes[row] + 0.4 * (((row * step) % 1) - 0.5)),
  }
}

function scatter(table: Table, request: Extract<FirstLookRequest, { plot: 'scatter' }>): Figure {
  const find = columnFinder(table)
  const [across, up] = [find(request.x), find(request.y)]
  const [x, y] = [axisOf(across, GOLDEN), axisOf(up, Math.SQRT2)]
  const colour = request.colour === undefined ? undefined : find(request.colour)
  const groups = colour ? requireFewLevels(colour, MAX_COLOURS) : [undefined]
  const groupAt = (row: number): number => (colour?.kind === 'categorical' ? colour.codes[row] : 0)
  const rows = keptRows(table, (row) => Number.isFinite(x.at(row) + y.at(row)) && groupAt(row) >= 0)
  const shown = pick(rows, scatterIndexes(rows.map(x.at), rows.map(y.at), 2 * MAX_POINTS))
  const layers = groups.map((label, group): Layer => {
    const members = shown.filter((row) => groupAt(row) === group)
    const names = members.map((row) => `Row ${table.sheetRows[row]}`)
    return { mark: 'points', label, tone: colour ? group : 'accent', x: members.map(x.at), y: members.map(y.at), names }
  })
  const r = across.kind === 'numeric' && up.kind === 'numeric' ? correlation(across.values, up.values, rows) : NaN
  const count = `${shown.length < rows.length ? `${formatInteger(shown.length)} of ` : ''}${formatCount(rows.length, 'complete row')}.`
  const caption = Number.isNaN(r) ? count : `${count} The correlation is ${formatFixed(r, 2)}.`
  return { id: 'scatter', title: `${up.name} against ${across.name}`, caption, x: x.axis, y: y.axis, layers }
}

function correlationMap(table: Table, around?: string): Figure {
  const numeric = table.columns.filter((column): column is NumericColumn => column.kind === 'numeric' && !column.fault)
  if (numeric.length < 2) throw new InputError('A correlation map needs at least two numeric columns.')
  const kept = keptRows(table)
  const centre = numeric.find((column) => column.name === around)
  let shown = numeric.slice(0, MAP_COLUMNS)
  if (centre) {
    const rows = spread(kept, Math.min(MAP_ROWS, Math.floor(SEARCH_CELLS / numeric.length)))
    const strength = new Map(
      numeric.map((column) => [
        column,
        column === centre ? 2 : Math.abs(correlation(centre.values, column.values, rows)) || 0,
      ]),
    )
    shown = numeric.toSorted((a, b) => strength.get(b)! - strength.get(a)!).slice(0, MAP_COLUMNS)
  }
  const rows = spread(kept, MAP_ROWS)
  const lower = shown.map((a, i) => shown.slice(0, i + 1).map((b) => correlation(a.values, b.values, rows)))
  const values = shown.map((_, i) =>
    shown.map((_, j) => lower[Math.max(i, j)][Math.min(i, j)]).map((r) => (Number.isNaN(r) ? null : r)),
  )
  const which = centre ? `the ${shown.length} most correlated with ${centre.name}` : `the first ${shown.length}`
  const caption = [
    'Pearson correlations, each over the rows where both columns have a value.',
    shown.length < numeric.length && `Of ${formatInteger(numeric.length)} numeric columns, these are ${which}.`,
    rows.length < kept.length && `From a sample of ${formatInteger(rows.length)} rows.`,
  ]
  const axis = { categories: shown.map((column) => column.name) }
  const layers: Layer[] = [{ mark: 'heatmap', values, scale: 'diverging', valueLabel: 'Correlation', range: [-1, 1] }]
  return {
    id: 'correlations',
    title: 'Correlations',
    caption: caption.filter(Boolean).join(' '),
    x: axis,
    y: axis,
    layers,
  }
}

export const firstLook = (table: Table, request: FirstLookRequest): Figure =>
  request.plot === 'scatter' ? scatter(table, request) : correlationMap(table, request.around)
