import { sharedInt32 } from '../numeric/shared-memory'
import { listNames } from '../report/format'
import { quoted } from './import/cells'
import type { CategoricalColumn, LabelColumn } from './table'

let collator: Intl.Collator | undefined

/** Alphabetical with “dose 2” before “dose 10”, or by value if all are numbers. The same on every computer. */
export function sortLevels(levels: string[]): string[] {
  if (levels.every((level) => Number.isFinite(Number(level)))) return levels.toSorted((a, b) => Number(a) - Number(b))
  const { compare } = (collator ??= new Intl.Collator('en', { numeric: true }))
  return levels.toSorted((a, b) => compare(a, b) || (a < b ? -1 : 1))
}

export function packLabels(name: string, rowCount: number, labelAt: (row: number) => string): LabelColumn {
  const starts = sharedInt32(rowCount + 1)
  for (let i = 0; i < rowCount; i++) starts[i + 1] = starts[i] + labelAt(i).length
  const units = new Uint16Array(new SharedArrayBuffer(2 * starts[rowCount]))
  for (let i = 0; i < rowCount; i++) {
    const label = labelAt(i)
    for (let k = 0; k < label.length; k++) units[starts[i] + k] = label.charCodeAt(k)
  }
  return { name, kind: 'label', units, starts }
}

/** The column with new `levels`, where `rename` gives each old level's new one. Any that is not listed is missing. */
export function relevel(
  column: CategoricalColumn,
  levels: string[],
  rename = (level: string) => level,
): CategoricalColumn {
  const codeOf = new Map(levels.map((level, code) => [level, code]))
  const recoded = column.levels.map((level) => codeOf.get(rename(level)) ?? -1)
  const codes = sharedInt32(column.codes.length)
  for (let i = 0; i < codes.length; i++) codes[i] = column.codes[i] < 0 ? -1 : recoded[column.codes[i]]
  return { ...column, levels, codes }
}

export function levelCounts({ levels, codes }: CategoricalColumn): number[] {
  const counts = levels.map(() => 0)
  for (let i = 0; i < codes.length; i++) if (codes[i] >= 0) counts[codes[i]]++
  return counts
}

/** Spaces between digits are kept, since “1 2” is not “12”. */
export const spellingKey = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<!\d)\s|\s(?!\d)|\.$/g, '')

/** Groups of levels that differ only by case, spacing or a final full stop, with the most frequent first. */
export function similarLevels(column: CategoricalColumn): string[][] {
  const groups = new Map<string, number[]>()
  for (const [code, level] of column.levels.entries()) {
    const key = spellingKey(level)
    groups.set(key, [...(groups.get(key) ?? []), code])
  }
  if (groups.size === column.levels.length) return []
  const counts = levelCounts(column)
  return [...groups.values()]
    .filter((codes) => codes.length > 1)
    .map((codes) => codes.sort((a, b) => counts[b] - counts[a]).map((code) => column.levels[code]))
}

/** Shorter levels that differ by case, such as the genotypes AA and Aa, are often meant to. */
export const SHORTEST_MISSPELT = 3
const SHORT_ANSWER = /^(no|ja|[ynmf])$/i

/** The column with a fault if it has one level in several spellings, and otherwise without. */
export function withSpellingFault({ name, kind, codes, levels }: CategoricalColumn, file: string): CategoricalColumn {
  const column = { name, kind, codes, levels }
  const groups = similarLevels(column).filter((group) =>
    group.some((level) => level.length >= SHORTEST_MISSPELT || SHORT_ANSWER.test(level)),
  )
  if (groups.length === 0) return column
  const spellings = listNames(
    groups.map((group) => group.map(quoted).join(' / ')),
    3,
  )
  const fault =
    `“${name}” in ${file} has levels that differ only by case or spacing: ${spellings}. ` +
    'Merge them (import option “mergeSimilar”), or keep them apart as categories (import option “types”).'
  return { ...column, fault }
}

export function mergeSimilarLevels(column: CategoricalColumn): CategoricalColumn {
  const into = new Map(similarLevels(column).flatMap(([kept, ...others]) => others.map((other) => [other, kept])))
  const levels = column.levels.filter((level) => !into.has(level))
  return relevel({ ...column, fault: undefined }, levels, (level) => into.get(level) ?? level)
}
