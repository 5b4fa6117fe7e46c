import { listNames } from '../../report/format'
import { columnLetters, quoted } from './cells'
import { isUnits } from './header'
import { isNumberText } from './numbers'
import type { HeadRow } from './sheet'

const hasRepeats = (cells: string[]): boolean => new Set(cells.filter(Boolean)).size < cells.filter(Boolean).length

/** Whether `names` has a blank or a repeated name that `other` could tell apart. */
const needs = (names: string[], other: string[]): boolean =>
  hasRepeats(names) || other.some((cell, j) => cell !== '' && !names[j])

/** “Before” and “After” merged above “mean, sd, mean, sd” give “Before mean” and so on. */
function stack(upper: string[], lower: string[]): string[] {
  const groups: string[] = []
  const width = Math.max(upper.length, lower.length)
  for (let j = 0; j < width; j++) groups.push(upper[j] || (lower[j] && groups[j - 1]) || '')
  return groups.map((group, j) => {
    const spans = group !== '' && (group === groups[j - 1] || group === groups[j + 1])
    return spans && lower[j] && lower[j] !== group ? `${group} ${lower[j]}` : group || lower[j] || ''
  })
}

/** The header's names, completed from the row above or below it if that is the other half of a two-row header. */
export function joinedNames(header: HeadRow, above?: HeadRow, below?: HeadRow): { names: string[]; from?: HeadRow } {
  const names = header.cells
  if (below && !isUnits(below) && needs(names, below.cells)) return { names: stack(names, below.cells), from: below }
  const groups = above?.number === header.number - 1 ? above.cells : []
  const areGroups = groups.filter(Boolean).length > 1 && !groups.some((cell) => /:$|: /.test(cell))
  if (!areGroups || !needs(names, groups)) return { names }
  if (hasRepeats(names)) return { names: stack(groups, names), from: above }
  return groups.some(isNumberText) ? { names } : { names: names.map((name, j) => name || groups[j] || ''), from: above }
}

/** Blank names become “Column B”, and repeats are numbered. */
export function uniqueNames(written: string[], notes: string[]): string[] {
  const taken = new Set(written)
  const repeats = new Map<string, number>()
  const renamed: string[] = []
  const names = written.map((text, j) => {
    const base = text || `Column ${columnLetters(j)}`
    let [name, repeat] = [base, repeats.get(base) ?? 0]
    if (repeat > 0 || (!text && taken.has(base))) {
      repeat = Math.max(repeat, 1)
      do name = `${base} (${++repeat})`
      while (taken.has(name))
      renamed.push(quoted(name))
    }
    repeats.set(base, Math.max(repeat, 1))
    taken.add(name)
    return name
  })
  if (renamed.length) notes.push(`Repeated column names were numbered: ${listNames(renamed, 5)}.`)
  return names
}
