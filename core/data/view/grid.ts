import { cellText, type NumericColumn, type Table } from '../table'
import type { GridRange, GridRow } from './types'

function straysIn({ strays }: NumericColumn, from: number, to: number): [number, string][] {
  return (
    strays?.rows.flatMap((row, k): [number, string][] => (row >= from && row < to ? [[row, strays.texts[k]]] : [])) ??
    []
  )
}

export function gridRows(table: Table, range: GridRange): GridRow[] {
  const columns = table.columns.slice(range.column, range.column + range.columns)
  const end = Math.min(range.row + range.rows, table.rowCount)
  const rows: GridRow[] = []
  for (let i = range.row; i < end; i++) {
    const reason = table.excluded?.[i]
    const cells = columns.map((column) => cellText(column, i))
    rows.push({ sheetRow: table.sheetRows[i], cells, ...(reason && { excluded: table.preparation[reason - 1] }) })
  }
  for (const [j, column] of columns.entries()) {
    if (column.kind !== 'numeric') continue
    for (const [i, text] of straysIn(column, range.row, end)) {
      const row = rows[i - range.row]
      row.cells[j] = text
      ;(row.strays ??= []).push(j)
    }
  }
  return rows
}
