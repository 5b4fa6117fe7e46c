import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ImportOptions } from '../../../core/data/import/options'
import { readTable } from '../../../core/data/import/read'
import type { ByteSource } from '../../../core/data/import/source'
import { cellText, type Column, type Table } from '../../../core/data/table'
import { typeOf } from '../../../core/data/view/summary'
import { inlineRuntime } from '../../../core/runtime'

export function sourceOf(content: string | Uint8Array, name = 'file.csv'): ByteSource {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content
  return { name, size: bytes.length, checksum: '', read: (offset, length) => bytes.subarray(offset, offset + length) }
}

export const read = (content: string | Uint8Array, options: ImportOptions = {}) =>
  readTable(sourceOf(content), options, inlineRuntime())

export const fixture = (path: string) => readFileSync(join(import.meta.dirname, '../../fixtures', path))

/** Numbers as numbers, and all else as text, with null for missing. */
const cellsOf = (column: Column, rowCount: number) =>
  Array.from({ length: rowCount }, (_, row) => {
    const text = cellText(column, row)
    return text === '' ? null : typeOf(column) === 'numeric' ? Number(text) : text
  })

export const contents = (table: Table) =>
  Object.fromEntries(table.columns.map((column) => [column.name, cellsOf(column, table.rowCount)]))

export const types = (table: Table) => table.columns.map(typeOf)

export const faults = (table: Table) => table.columns.flatMap((column) => column.fault ?? [])

export const notes = (table: Table) => table.preparation.join(' ')

/** A tab-separated table of one column `x` beside whole numbers, which say nothing of the decimal mark. */
export async function readColumn(cells: string[], options: ImportOptions = {}) {
  const table = await read(['x\tn', ...cells.map((cell, i) => `${cell}\t${(i * 7) % 5}`)].join('\n'), options)
  const [column] = table.columns
  return { cells: cellsOf(column, table.rowCount), type: typeOf(column), fault: column.fault, notes: notes(table) }
}
