import { Calendar, Hash, Shapes, Tag } from '@lucide/vue'
import type { Component } from 'vue'
import { columnType, TYPE_NAMES, type ColumnType } from '../../core/data/import/options'
import { dateText } from '../../core/data/table'
import type { ColumnSummary } from '../../core/data/view/types'
import { formatCount, formatNumber, withTrueMinus } from '../../core/report/format'

export const TYPE_ICONS: Record<ColumnType, Component> = {
  numeric: Hash,
  date: Calendar,
  categorical: Shapes,
  label: Tag,
}

export const TYPE_OPTIONS = columnType.options.map((value) => ({ value, label: TYPE_NAMES[value] }))

/** Without thousands separators, which would spoil years and codes. */
export const shortValue = (value: number, { type }: ColumnSummary, digits = 3): string =>
  type === 'date' ? dateText(Math.floor(value)) : formatNumber(value, digits).replaceAll(',', '')

/** What fits in the narrowest heading. */
const BRIEF_LENGTH = 16

/** A line under the column's name. */
export function briefSummary(summary: ColumnSummary): string {
  const { numbers, counts, type, ambiguous } = summary
  if (ambiguous) return 'Two readings'
  if (counts) return formatCount(counts.length, 'level')
  if (!numbers) return type === 'label' ? 'Not a predictor' : 'No values'
  const ends = [...new Set([numbers.min, numbers.max])]
  const range = (write: (end: number) => string): string => ends.map(write).join(' to ')
  if (type === 'date') {
    const [first, last] = [numbers.min, numbers.max].map((end) => shortValue(end, summary))
    if (first.slice(0, 4) !== last.slice(0, 4)) return `${first.slice(0, 7)} to ${last.slice(0, 7)}`
    return first === last ? first : `${first} to ${last.slice(5)}`
  }
  const rounded = (digits: number): string => range((end) => shortValue(end, summary, digits))
  return (
    [range((end) => withTrueMinus(String(end))), rounded(3)].find((text) => text.length <= BRIEF_LENGTH) ?? rounded(2)
  )
}

/** A cell with its column's decimals, so that the points line up. One that those would hide keeps its own digits. */
export function shownCell(text: string, summary?: ColumnSummary): string {
  const value = Number(text)
  if (summary?.type !== 'numeric' || !summary.numbers || text === '' || !Number.isFinite(value)) return text
  const { decimals } = summary.numbers
  const fixed = value.toFixed(decimals)
  const hides =
    Math.abs(Number(fixed) - value) > 0.005 * Math.abs(value) || (decimals === 0 && !Number.isInteger(value))
  return withTrueMinus(hides || fixed.length > 14 ? String(Number(value.toPrecision(6))) : fixed)
}

/** Codes are set apart by spaces or semicolons, or by commas that cannot be decimal marks. */
export const splitCodes = (typed: string): string[] =>
  typed
    .split(/;|,(?!\d)|\s+(?=-?\d)/)
    .map((code) => code.trim())
    .filter(Boolean)
