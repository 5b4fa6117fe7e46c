import { formatCount, formatInteger, listNames } from '../../report/format'
import { quoted } from '../import/cells'
import { TYPE_NAMES } from '../import/options'
import { cellText, type Column, type Table } from '../table'
import { typeOf } from '../view/summary'

/** Past this many, changes in single columns are only counted. */
const COLUMNS_DESCRIBED = 8

const absentFrom = (names: string[], others: string[]): string[] => {
  const present = new Set(others)
  return names.filter((name) => !present.has(name)).map(quoted)
}

function columnChange(before: Column, after: Column): string | undefined {
  if (after.fault && after.fault !== before.fault) return after.fault
  const [was, is] = [before, after].map((column) => TYPE_NAMES[typeOf(column)].toLowerCase())
  if (was !== is) return `“${after.name}” now holds ${is} instead of ${was}.`
  if (before.kind !== 'categorical' || after.kind !== 'categorical') return undefined
  const [gained, lost] = [absentFrom(after.levels, before.levels), absentFrom(before.levels, after.levels)]
  const parts = [gained.length && `gained ${listNames(gained)}`, lost.length && `lost ${listNames(lost)}`].filter(
    Boolean,
  )
  return parts.length ? `The levels of “${after.name}” have ${parts.join(', and ')}.` : undefined
}

function hasSameCells(before: Column, after: Column, rowCount: number): boolean {
  if (before.kind === 'numeric' && after.kind === 'numeric')
    return before.values.every((value, i) => Object.is(value, after.values[i]))
  for (let i = 0; i < rowCount; i++) if (cellText(before, i) !== cellText(after, i)) return false
  return true
}

/** How a reloaded file differs, in sentences. Steps that no longer fit say so in their own outcomes. */
export function describeChanges(before: Table, after: Table): string[] {
  const [oldNames, newNames] = [before, after].map((table) => table.columns.map((column) => column.name))
  const [gone, added] = [absentFrom(oldNames, newNames), absentFrom(newNames, oldNames)]
  const byName = new Map(before.columns.map((column) => [column.name, column]))
  const pairs = after.columns.filter(({ name }) => byName.has(name)).map((column) => [byName.get(column.name)!, column])

  const changes: string[] = []
  if (gone.length)
    changes.push(
      `No longer in the file: ${listNames(gone)}. Steps and analyses that use ${gone.length === 1 ? 'it' : 'them'} must be changed.`,
    )
  if (added.length) changes.push(`New in the file: ${listNames(added)}.`)
  if (after.rowCount !== before.rowCount) {
    changes.push(`The file now has ${formatCount(after.rowCount, 'row')} instead of ${formatInteger(before.rowCount)}.`)
  } else {
    const altered = pairs
      .filter(([old, column]) => !hasSameCells(old, column, after.rowCount))
      .map(([{ name }]) => quoted(name))
    if (altered.length) changes.push(`Values have changed in ${listNames(altered)}.`)
  }
  const details = pairs.flatMap(([old, column]) => columnChange(old, column) ?? [])
  changes.push(...details.slice(0, COLUMNS_DESCRIBED))
  if (details.length > COLUMNS_DESCRIBED)
    changes.push(`Types or levels changed in ${formatCount(details.length - COLUMNS_DESCRIBED, 'more column')}.`)
  return changes
}
