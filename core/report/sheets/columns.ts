import { formatBayesFactorBound, splitLog } from '../format'
import type { Format, TableBlock, TableColumn } from '../report'

export type SheetCell = string | number | null

/** A column as a spreadsheet gets it: every row, at full precision. */
export interface SheetColumn {
  label: string
  format: Format
  cell(row: number): SheetCell
}

/** The log of the largest number that spreadsheets hold, 1e307. */
const LARGEST_LOG = 307 * Math.LN10

function plainCell(value: SheetCell): SheetCell {
  if (typeof value !== 'number' || Number.isFinite(value)) return value
  return Number.isNaN(value) ? null : value > 0 ? 'Inf' : '-Inf'
}

function bayesFactorCell(log: SheetCell, isBound: boolean): SheetCell {
  if (typeof log !== 'number') return log
  if (isBound || !Number.isFinite(log)) return formatBayesFactorBound(log) || null
  if (Math.abs(log) < LARGEST_LOG) return Math.exp(log)
  const { mantissa, exponent } = splitLog(log)
  return `${mantissa.toPrecision(10)}e${exponent > 0 ? '+' : ''}${exponent}`
}

/** A Bayes factor can be too large for a spreadsheet's numbers, so its log stands beside it. */
function expand({ label, format, values, bounded }: TableColumn): SheetColumn[] {
  if (format !== 'bayes-factor') return [{ label, format, cell: (row) => plainCell(values[row]) }]
  const bounds = new Set(bounded)
  const isKnown = (row: number): boolean => Number.isFinite(values[row]) && !bounds.has(row)
  return [
    { label, format, cell: (row) => bayesFactorCell(values[row], bounds.has(row)) },
    { label: `ln(${label})`, format: 'number', cell: (row) => (isKnown(row) ? values[row] : null) },
  ]
}

export const sheetColumns = (table: TableBlock): SheetColumn[] => table.columns.flatMap(expand)
