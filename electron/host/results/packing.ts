import { deserialize, serialize } from 'node:v8'
import type { Block, Section, TableBlock } from '../../../core/report/report'
import type { ShownSection } from '../../api'

/** The window gets no more of a long table, unless its row limit asks for more. */
const SHOWN_ROWS = 5000
/** A table of up to this many rows goes whole: it may list the widest data's predictors, which the user searches. */
const WHOLE_ROWS = 25_000

/** A section as the main thread keeps it, at a cost to that thread which does not grow with the data. */
export interface PackedSection {
  shown: Omit<ShownSection, 'key'>
  /** If a table was clipped: the whole section, serialised into shared memory. */
  whole?: Uint8Array
}

const rowsOf = (table: TableBlock): number => table.columns[0]?.values.length ?? 0
const rowsShown = (table: TableBlock): number => Math.max(SHOWN_ROWS, table.rowLimit ?? 0)
const isLong = (block: Block): block is TableBlock =>
  block.type === 'table' && rowsOf(block) > Math.max(WHOLE_ROWS, rowsShown(block))

function clip(table: TableBlock): TableBlock {
  const rows = rowsShown(table)
  const { columns, marked, selection } = table
  return {
    ...table,
    columns: columns.map((column) => ({ ...column, values: column.values.slice(0, rows) })),
    marked: marked?.filter((row) => row < rows),
    selection: selection && { ...selection, ids: selection.ids.slice(0, rows) },
  }
}

/** Typed arrays are serialised and saved by copying, and lists number by number. */
function withTypedColumns(table: TableBlock): TableBlock {
  const columns = table.columns.map((column) => {
    const { values } = column
    if (!Array.isArray(values) || values.some((value) => typeof value === 'string')) return column
    return { ...column, values: new Float64Array(values.length).map((_, row) => (values[row] as number) ?? NaN) }
  })
  return { ...table, columns }
}

export function pack(section: Section): PackedSection {
  const long = section.blocks.filter(isLong)
  if (long.length === 0) return { shown: section }
  const changeLong = (change: (table: TableBlock) => TableBlock): Section => ({
    ...section,
    blocks: section.blocks.map((block) => (isLong(block) ? change(block) : block)),
  })
  const bytes = serialize(changeLong(withTypedColumns))
  const whole = new Uint8Array(new SharedArrayBuffer(bytes.length))
  whole.set(bytes)
  return {
    shown: { ...changeLong(clip), clipped: long.map((table) => ({ id: table.id, rows: rowsOf(table) })) },
    whole,
  }
}

export const unpack = ({ shown, whole }: PackedSection): Section => (whole ? deserialize(whole) : shown)
