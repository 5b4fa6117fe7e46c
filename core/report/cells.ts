import {
  decimalsFor,
  formatBayesFactor,
  formatBayesFactorBound,
  formatCount,
  formatFixed,
  formatInteger,
  formatNumber,
  formatPercent,
  formatProbability,
  formatScientific,
  PLAIN_RANGE,
} from './format'
import type { Format, TableBlock, TableColumn } from './report'
import { extent } from './thin'

/** As wide as a digit and as a point, so that padding with them lines up the decimals of right-aligned numbers. */
const [DIGIT_SPACE, POINT_SPACE] = ['\u2007', '\u2008']

const MAX_DECIMALS = 6

export const rowCount = (table: TableBlock): number => table.columns[0]?.values.length ?? 0

export const rowRange = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, k) => from + k)

export const isNumeric = (column: TableColumn): boolean => column.format !== 'text'

/** A formatted cell without its padding. */
export const unpadded = (cell: string): string => cell.replace(/[\u2007\u2008]+$/, '')

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1]

/** The decimals that suit a column's typical value, or more if its values differ only in later digits. */
function sharedDecimals(values: number[]): number {
  const sizes = values.filter((value) => value !== 0).map(Math.abs)
  if (sizes.every(Number.isInteger)) return 0
  const [low, high] = extent(values)
  const typical = median(sizes)
  const toTellApart = high - low > typical * 1e-7 ? decimalsFor(high - low, 2) : 0
  // Columns that are read together, such as an interval's ends, then agree from 0.1 to 10.
  const usual = decimalsFor(typical, typical >= 1 && typical < 10 ? 4 : 3)
  const wanted = Math.min(MAX_DECIMALS, Math.max(usual, toTellApart))
  return rowRange(1, wanted).find((decimals) => sizes.every((size) => +size.toFixed(decimals) === size)) ?? wanted
}

function numberFormatter(values: number[]): (value: number) => string {
  const shared = sharedDecimals(values)
  return (value) => {
    const size = Math.abs(value)
    if (size === 0) return formatFixed(0, Math.min(shared, 3))
    if (!(size >= PLAIN_RANGE.from && size < PLAIN_RANGE.below)) return formatNumber(value)
    // Every value keeps two significant digits, and none is stretched past seven to match smaller ones.
    return formatFixed(value, Math.max(decimalsFor(value, 2), Math.min(shared, decimalsFor(value, 7))))
  }
}

/** Where most probabilities are tiny, as among millions of models, a bound would hide their differences. */
function probabilityFormatter(values: number[]): (value: number) => string {
  const mostlyTiny = median(values.filter((value) => value > 0)) < 0.01
  return (value) => {
    if (!mostlyTiny || !(value > 0 && value < 0.01)) return formatProbability(value)
    return value < PLAIN_RANGE.from ? formatScientific(value, 2) : formatFixed(value, decimalsFor(value, 2))
  }
}

const formatters: Record<Format, (finiteValues: number[]) => (value: number) => string> = {
  text: () => String,
  integer: () => formatInteger,
  number: numberFormatter,
  probability: probabilityFormatter,
  percent: () => (share) => formatPercent(share).replace(/^([^.]*)%$/, '$1.0%'),
  'bayes-factor': () => formatBayesFactor,
}

/** Numbers with an exponent, and words, stay flush right. */
function alignDecimals(cells: string[]): string[] {
  const fractions = cells.map((cell) => /^(?:[<>]\u00a0)?−?[\d,]+(\.\d+)?$/.exec(cell)).map((m) => m && (m[1] ?? ''))
  const longest = fractions.reduce((length, fraction) => Math.max(length, fraction?.length ?? 0), 0)
  if (longest === 0) return cells
  return cells.map((cell, k) => {
    const fraction = fractions[k]
    if (fraction === null) return cell
    return cell + (fraction ? '' : POINT_SPACE) + DIGIT_SPACE.repeat(longest - (fraction.length || 1))
  })
}

/** The text of a column's cells in the given rows, with digits chosen for those rows together. */
export function formatCells(column: TableColumn, rows: number[]): string[] {
  const values = rows.map((row) => column.values[row])
  const format = formatters[column.format](values.filter((value): value is number => Number.isFinite(value)))
  const certain = new Set(column.certain)
  const bounded = new Set(column.bounded)
  const cells = values.map((value, k) => {
    if (typeof value !== 'number') return value ?? ''
    if (Number.isNaN(value)) return ''
    if (bounded.has(rows[k])) return formatBayesFactorBound(value)
    return certain.has(rows[k]) && (value === 0 || value === 1) ? value.toFixed(3) : format(value)
  })
  // Bayes factors span so many powers of ten that aligned points would scatter them across the column.
  return isNumeric(column) && column.format !== 'bayes-factor' ? alignDecimals(cells) : cells
}

export const omittedRowsNote = (shown: number, total: number): string =>
  `The first ${formatInteger(shown)} of ${formatCount(total, 'row')} are shown; the CSV and Excel exports hold all.`

/** A cell's padding as characters to hide, for pages, whose fonts may lack the spaces or size them wrongly. */
export const hiddenPadding = (cell: string): string =>
  cell.slice(unpadded(cell).length).replace(POINT_SPACE, '.').replaceAll(DIGIT_SPACE, '0')

/** The share of a cell that its bar fills, if it has one. */
export function barShare(column: TableColumn, row: number): number | undefined {
  const value = column.values[row]
  return column.bar && typeof value === 'number' && value >= 0 ? Math.min(1, value) : undefined
}
