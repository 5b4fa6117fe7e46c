import { InputError } from '../errors'
import { quoted } from './import/cells'
import type { Column, Table } from './table'

/** Finds columns by name, and refuses one that is absent or still has a fault. */
export function columnFinder(table: Table): (name: string) => Column {
  const byName = new Map(table.columns.map((column) => [column.name, column]))
  return (name) => {
    const column = byName.get(name)
    if (column?.fault) throw new InputError(column.fault)
    if (column) return column
    const fold = (text: string): string => text.normalize().trim().toLowerCase()
    const alike = table.columns.filter((other) => fold(other.name) === fold(name))
    const shown = (alike.length ? alike : table.columns).slice(0, 12).map((other) => quoted(other.name))
    const remedy = alike.length ? `Did you mean ${shown.join(' or ')}?` : `Its columns include ${shown.join(', ')}.`
    throw new InputError(`${table.source.name} has no column ${quoted(name)}. ${remedy}`)
  }
}
