import Papa from 'papaparse'
import { enteredNumber } from '../../../core/data/prepare/entry'
import type { Step } from '../../../core/data/prepare/steps'
import { InputError } from '../../../core/errors'
import { formatCount } from '../../../core/report/format'
import type { ActiveCell, CellPlace, GridSource } from '../grid/source'

/** Each pasted cell is a step in the report, so more than this belong in the file itself. */
const MAX_PASTED = 500

/** The step that puts `value` in the cell, if that changes it. It throws if the value does not fit the column. */
export function cellEdit({ column, sheetRow, text }: ActiveCell, value: string): Step[] {
  if (value === text) return []
  if (column.kind === 'numeric') enteredNumber(value, column.type === 'date')
  return [{ step: 'edit', column: column.name, row: sheetRow, value, was: text }]
}

/** The steps that put a block of cells, as a spreadsheet copies it, at `place`. If one cell does not fit, none goes in. */
export async function pastedEdits(source: GridSource, place: CellPlace, copied: string): Promise<Step[]> {
  const block = Papa.parse<string[]>(copied.replace(/\r?\n$/, ''), { delimiter: '\t', preview: MAX_PASTED + 1 }).data
  const range = { ...place, rows: block.length, columns: Math.max(0, ...block.map((cells) => cells.length)) }
  if (range.rows * range.columns > MAX_PASTED) {
    throw new InputError(
      `Paste at most ${MAX_PASTED} cells here. To open more as a table, paste them on the start screen.`,
    )
  }
  if (place.row + range.rows > source.rowCount || place.column + range.columns > source.columns.length) {
    const size = `${formatCount(range.rows, 'row')} by ${formatCount(range.columns, 'column')}`
    throw new InputError(`A block of ${size} does not fit in the table from this cell on.`)
  }
  const rows = await source.rows(range)
  return rows.flatMap(({ sheetRow, cells }, i) =>
    block[i].flatMap((value, j) =>
      cellEdit({ column: source.columns[place.column + j], sheetRow, text: cells[j] }, value),
    ),
  )
}
