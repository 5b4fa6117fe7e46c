import { formatCount, formatInteger } from '../../core/report/format'
import { latexTable } from '../../core/report/latex'
import type { TableBlock } from '../../core/report/report'
import { sheetColumns } from '../../core/report/sheets/columns'
import { delimitedText } from '../../core/report/sheets/delimited'
import { notify } from '../ui'

export const MAX_COPIED_ROWS = 50_000

function spreadsheetCells(table: TableBlock, rows: number[]): string {
  const columns = sheetColumns(table)
  return delimitedText(
    [columns.map(({ label }) => label), ...rows.map((row) => columns.map(({ cell }) => cell(row)))],
    '\t',
  )
}

/** Through the copy event, which unlike `navigator.clipboard` needs no permission. */
function writeClipboard(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text)
    event.preventDefault()
    event.stopImmediatePropagation()
  }
  window.addEventListener('copy', fill, { capture: true })
  const copied = document.execCommand('copy')
  window.removeEventListener('copy', fill, { capture: true })
  return copied
}

export function copyTable(table: TableBlock, rows: number[], format: 'cells' | 'latex'): void {
  if (rows.length > MAX_COPIED_ROWS) {
    const limit = formatInteger(MAX_COPIED_ROWS)
    return notify(`At most ${limit} rows can be copied. Export the report as CSV or Excel to get them all.`, 'warning')
  }
  const copied = writeClipboard(format === 'cells' ? spreadsheetCells(table, rows) : latexTable(table, rows))
  if (copied) notify(`Copied ${formatCount(rows.length, 'row')}${format === 'latex' ? ' as LaTeX' : ''}.`)
  else notify('The clipboard could not be written to.', 'error')
}
