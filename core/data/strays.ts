import { formatCount, listNames } from '../report/format'
import { quoted } from './import/cells'
import type { NumericColumn, Table } from './table'

/** Where a column lies, for messages. */
export type Place = Pick<Table, 'source' | 'sheetRows'>

const STRAYS_NAMED = 5

/** The column with just these strays, and the fault that names them. */
export function withStrays(column: NumericColumn, rows: number[], texts: string[], place: Place): NumericColumn {
  const { name, kind, values, date } = column
  const clean = { name, kind, values, ...(date && { date }) }
  if (rows.length === 0) return clean
  const cells = rows.slice(0, STRAYS_NAMED).map((row, k) => `${quoted(texts[k])} in row ${place.sheetRows[row]}`)
  if (rows.length > STRAYS_NAMED) cells.push(formatCount(rows.length - STRAYS_NAMED, 'more cell'))
  const them = rows.length === 1 ? 'it' : 'them'
  const fault =
    `“${name}” in ${place.source.name} holds ${date ? 'dates' : 'numbers'}, but also ${listNames(cells)}. ` +
    `Correct ${them}, treat ${them} as missing (import option “missing”), or change the column's type (import option “types”).`
  return { ...clean, strays: { rows, texts }, fault }
}
