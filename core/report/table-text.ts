import { InputError } from '../errors'
import { rowCount, rowRange } from './cells'
import { formatInteger } from './format'
import { latexTable } from './latex'
import type { TableBlock } from './report'
import { sheetColumns } from './sheets/columns'
import { delimitedText } from './sheets/delimited'

const MAX_COPIED_ROWS = 100_000

/** A table for the clipboard: all of its rows, unless some are given. */
export function tableText(table: TableBlock, format: 'cells' | 'latex', rows = rowRange(0, rowCount(table))): string {
  if (rows.length > MAX_COPIED_ROWS) {
    const limit = formatInteger(MAX_COPIED_ROWS)
    throw new InputError(`“${table.title}” has more than the ${limit} rows that can be copied. Save it as CSV instead.`)
  }
  if (format === 'latex') return latexTable(table, rows)
  const columns = sheetColumns(table)
  const body = rows.map((row) => columns.map(({ cell }) => cell(row)))
  return delimitedText([columns.map(({ label }) => label), ...body], '\t')
}
