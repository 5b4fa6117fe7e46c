import { isNumeric, rowCount } from '../../core/report/cells'
import type { TableBlock, TableColumn } from '../../core/report/report'

export interface Sort {
  label: string
  descending: boolean
}

type Compare = (a: number, b: number) => number

const collator = new Intl.Collator('en', { numeric: true })

/** Blank cells come last in either direction, and ties keep the table's order. */
function comparator(column: TableColumn, descending: boolean): Compare {
  const { values } = column
  const sign = descending ? -1 : 1
  const blank = isNumeric(column)
    ? (row: number): boolean => typeof values[row] !== 'number' || Number.isNaN(values[row])
    : (row: number): boolean => (values[row] ?? '') === ''
  const compare: Compare = isNumeric(column)
    ? (a, b) => (values[a] as number) - (values[b] as number)
    : (a, b) => (values[a] === values[b] ? 0 : collator.compare(String(values[a]), String(values[b])))
  return (a, b) => (blank(a) || blank(b) ? +blank(a) - +blank(b) : sign * compare(a, b)) || a - b
}

/** The rows whose text holds `query`, in any case. */
export function matchingRows(table: TableBlock, query: string): Int32Array {
  const wanted = query.trim().toLowerCase()
  const count = rowCount(table)
  const searched = table.columns.filter((column) => !isNumeric(column))
  const matches = (row: number): boolean =>
    searched.some(({ values }) =>
      String(values[row] ?? '')
        .toLowerCase()
        .includes(wanted),
    )
  const rows = new Int32Array(count)
  let found = 0
  for (let row = 0; row < count; row++) if (!wanted || matches(row)) rows[found++] = row
  return rows.subarray(0, found)
}

/** The first `count` of `rows` in sorted order. Only those are sorted, so a million rows do not block the window. */
export function firstRows(table: TableBlock, rows: Int32Array, sort: Sort | undefined, count: number): number[] {
  const column = table.columns.find(({ label }) => label === sort?.label)
  if (!sort || !column) return Array.from(rows.subarray(0, count))
  const compare = comparator(column, sort.descending)
  let kept: number[] = []
  let last: number | undefined
  // In a table already sorted the other way every row would displace one, unless the rows are taken in strides.
  const stride = 1024
  for (let start = 0; start < stride; start++) {
    for (let k = start; k < rows.length; k += stride) {
      if (last !== undefined && compare(rows[k], last) > 0) continue
      if (kept.push(rows[k]) < 2 * count) continue
      kept = kept.sort(compare).slice(0, count)
      last = kept.at(-1)
    }
  }
  return kept.sort(compare).slice(0, count)
}
