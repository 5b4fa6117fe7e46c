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
/** The rows of a long table that are seen first. */
const LEADING_ROWS = 25
/** Padding widens no column past this many characters. */
const MOST_PADDED = 9

export const rowCount = (table: TableBlock): number => table.columns[0]?.values.length ?? 0

export const rowRange = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, k) => from + k)

export const isNumeric = (column: TableColumn): boolean => column.format !== 'text'

/** A formatted cell without its padding. */
export const unpadded = (cell: string): string => cell.replace(/[\u2007\u2008]+$/, '')

/** Always one of the values, since counts of decimals cannot be interpolated. */
const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]

/** Enough decimals for values that differ only in their later digits. */
function decimalsToTellApart(values: number[]): number {
  const [low, high] = extent(values)
  return high - low > Math.abs(high) * 1e-7 ? Math.min(MAX_DECIMALS, decimalsFor(high - low, 2)) : 0
}

/** The decimals that suit a column's larger values, as many may be all but zero. Whole numbers want none. */
function wantedDecimals(values: number[]): number | undefined {
  const sizes = values.filter((value) => value !== 0).map(Math.abs)
  if (sizes.every(Number.isInteger)) return undefined
  return Math.min(MAX_DECIMALS, Math.max(decimalsFor(quantile(sizes, 0.75), 3), decimalsToTellApart(values)))
}

/** Columns that want nearly the same decimals get the same, since a mean and its interval are read together. */
function evenedOut(wanted: (number | undefined)[]): number[] {
  const levels: number[] = []
  for (let decimals = MAX_DECIMALS; decimals >= 0; decimals--) {
    if (wanted.includes(decimals) && !levels.includes(decimals + 1)) levels.push(decimals)
  }
  return wanted.map((decimals) => (decimals === undefined ? 0 : levels.findLast((level) => level >= decimals)!))
}

/** By row: two significant digits of its uncertainty, or three where that matches most other rows. */
export function decimalsBySpread(spreads: (number | undefined)[]): (number | undefined)[] {
  const wanted = spreads.map((spread) => (spread && spread < Infinity ? decimalsFor(spread, 2) : undefined))
  const leading = wanted.slice(0, LEADING_ROWS).filter((decimals) => decimals !== undefined)
  const usual = quantile(leading, 0.7)
  return wanted.map((own) => (own === undefined || own > MAX_DECIMALS ? undefined : own + +(own < usual)))
}

function numberFormatter(values: number[], decimals: number): (value: number) => string {
  // Measurements with few decimals gain no zeros.
  const isExact = (count: number): boolean => values.every((value) => +value.toFixed(count) === value)
  const shared = rowRange(0, decimals).find(isExact) ?? decimals
  const least = Math.min(shared, decimalsToTellApart(values))
  const hasPlain = values.some((value) => Math.abs(value) >= PLAIN_RANGE.from)
  return (value) => {
    const size = Math.abs(value)
    if (size === 0) return formatFixed(0, Math.min(shared, 3))
    if (!(size >= PLAIN_RANGE.from && size < PLAIN_RANGE.below))
      return formatNumber(value, size < 1 && hasPlain ? 2 : 3)
    // Every value keeps two significant digits, and none is stretched past four or five to match smaller ones.
    const own = +value.toFixed(shared) === value ? 0 : decimalsFor(value, 2)
    return formatFixed(value, Math.max(least, own, Math.min(shared, decimalsFor(value, size < 10 ? 4 : 5))))
  }
}

/** Where most probabilities are tiny, as among millions of models, a bound would hide their differences. */
function probabilityFormatter(values: number[]): (value: number) => string {
  const positive = values.filter((value) => value > 0)
  const mostlyTiny = quantile(positive, 0.5) < 0.01
  return (value) => {
    if (!mostlyTiny || !(value > 0 && value < 0.01)) return formatProbability(value)
    return value < PLAIN_RANGE.from ? formatScientific(value, 2) : formatFixed(value, decimalsFor(value, 2))
  }
}

const formatters: Record<Format, (finiteValues: number[], decimals: number) => (value: number) => string> = {
  text: () => String,
  integer: () => formatInteger,
  number: numberFormatter,
  probability: probabilityFormatter,
  percent: () => (share) => formatPercent(share).replace(/^([^.]*)%$/, '$1.0%'),
  'bayes-factor': () => formatBayesFactor,
}

/** Numbers with an exponent, and words, stay flush right. So do all, where aligned points would scatter them. */
function alignDecimals(cells: string[]): string[] {
  const fractions = cells.map((cell) => /^(?:[<>]\u00a0)?−?[\d,]+(\.\d+)?$/.exec(cell)).map((m) => m && (m[1] ?? ''))
  const lengths = fractions.flatMap((fraction) => fraction?.length ?? [])
  // A row in far smaller units would push all the others aside, so it stays flush right too.
  const limit = (quantile(lengths, 0.7) || Infinity) + 2
  const longest = extent(lengths.filter((length) => length <= limit))[1]
  if (!(longest > 0)) return cells
  const padded = cells.map((cell, k) => {
    const fraction = fractions[k]
    if (fraction === null || fraction.length > longest) return cell
    return cell + (fraction ? '' : POINT_SPACE) + DIGIT_SPACE.repeat(longest - (fraction.length || 1))
  })
  const width = (texts: string[]): number => extent(texts.map((text) => text.length))[1]
  return width(padded) > Math.max(width(cells), MOST_PADDED) ? cells : padded
}

function formatCells(column: TableColumn, rows: number[], format: (value: number) => string): string[] {
  const [certain, bounded] = [new Set(column.certain), new Set(column.bounded)]
  const cells = rows.map((row) => {
    const value = (column.brief ?? column.values)[row]
    if (typeof value !== 'number') return value ?? ''
    if (Number.isNaN(value)) return ''
    if (bounded.has(row)) return formatBayesFactorBound(value)
    const decimals = Array.isArray(column.decimals) ? column.decimals[row] : column.decimals
    if (decimals !== undefined && column.format === 'probability') return formatProbability(value, decimals)
    if (decimals !== undefined && Math.abs(value) < PLAIN_RANGE.below) return formatFixed(value, decimals)
    return certain.has(row) && (value === 0 || value === 1) ? value.toFixed(3) : format(value)
  })
  return isNumeric(column) && column.format !== 'bayes-factor' ? alignDecimals(cells) : cells
}

/** The text of each column's cells in the given rows, with digits chosen for those rows together. */
export function formatColumns(columns: TableColumn[], rows: number[]): string[][] {
  const finite = columns.map(({ values }) => rows.map((row) => values[row] as number).filter(Number.isFinite))
  const decimals = evenedOut(
    columns.map(({ format }, j) => (format === 'number' ? wantedDecimals(finite[j]) : undefined)),
  )
  return columns.map((column, j) => formatCells(column, rows, formatters[column.format](finite[j], decimals[j])))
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
