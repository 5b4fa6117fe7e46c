import { isUsualMissing } from './cells'
import { isDateText } from './dates'
import { isNumberText } from './numbers'
import { mode, type HeadRow } from './sheet'

/** Where a sheet's table starts. */
export interface TableStart {
  /** Absent if the first row is data already. */
  header?: HeadRow
  /** A row of units under the names. */
  units?: HeadRow
  /** Whether there are some rows with a column of numbers, unlike on a cover sheet. */
  holdsNumbers: boolean
}

type Kind = 'blank' | 'value' | 'text'

/** Enough to tell names from data, however wide the table. */
const COLUMNS_JUDGED = 60
const UNIT =
  /^([([].*[)\]]|units?|[-–%‰]|\p{Sc}|°.?|[nµμumcdk]?(m|g|l|s|mol|pa|w|wh|j|v|hz)[23²³]?(\/\S+)?|h|min|sec|days?|years?|yrs?|in|ft|lbs?|mph|mpg|pp[mb]|usd|eur|gbp|count)$/iu

const kindOf = (cell: string): Kind =>
  isUsualMissing(cell) ? 'blank' : isNumberText(cell) || isDateText(cell) ? 'value' : 'text'

const count = <Item>(items: Item[], test: (item: Item, index: number) => unknown): number => items.filter(test).length

const judged = (row: HeadRow): string[] => row.cells.slice(0, COLUMNS_JUDGED)

const filled = (row: HeadRow): number => count(judged(row), Boolean)

const isUnits = (row: HeadRow): boolean =>
  count(judged(row), (cell) => UNIT.test(cell)) > 0.5 * filled(row) &&
  judged(row).every((cell) => kindOf(cell) !== 'value' || cell.startsWith('('))

/** Titles have few cells, groups repeat theirs, and export details look like “Author:”. */
const nameCount = (row: HeadRow): number =>
  new Set(judged(row).filter((cell) => cell !== '' && !/^# |:$|: /.test(cell) && kindOf(cell) !== 'value')).size

/** Names such as years or wavelengths, which run in order. */
function isSeries(row: HeadRow): boolean {
  const cells = judged(row).filter((cell) => kindOf(cell) === 'value')
  if (cells.length >= 3 && cells.every(isDateText)) return true
  const steps = cells.slice(1).map((cell, j) => Number(cell) - Number(cells[j]))
  const years = cells.length >= 2 && cells.every((cell) => /^(19|20)\d\d$/.test(cell))
  const ordered = steps.every((step) => step > 0) || steps.every((step) => step < 0)
  return ordered && (years || steps.length >= 9)
}

/** The best of the rows above the data. Of equals it is the first in their last block, unless they are very narrow. */
function bestHeader(above: HeadRow[], width: number): HeadRow | undefined {
  let best: HeadRow | undefined
  for (const [i, row] of above.entries()) {
    if (filled(row) < width / 2 || (best && isUnits(row) && nameCount(best) >= Math.min(2, width))) continue
    const gain = best ? nameCount(row) - nameCount(best) : 1
    const afterGap = i > 0 && row.number > above[i - 1].number + 1
    if (gain > 0 || (gain === 0 && (afterGap || width < 3) && !judged(row).some((cell) => /^[<>≤≥]/.test(cell))))
      best = row
  }
  return best
}

/** Works back from the first row that has numbers where the later rows do. `headerRow` overrides that. */
export function findTableStart(head: HeadRow[], headerRow?: number): TableStart {
  const kinds = head.map((row) => judged(row).map(kindOf))
  const later = kinds.slice(Math.floor(head.length / 3) || 1)
  const width = mode(head.filter((_, i) => kinds[i].includes('value')).map(filled)) || mode(head.map(filled))
  const numeric = Array.from({ length: COLUMNS_JUDGED }, (_, j) => j).filter(
    (j) => count(later, (row) => row[j] === 'value') > count(later, (row) => row[j] === 'text'),
  )
  const tally = (i: number, kind: Kind): number => count(numeric, (j) => kinds[i][j] === kind)
  const isData = (i: number): boolean => tally(i, 'value') > tally(i, 'text') && filled(head[i]) > width / 2
  // A lone row with a number, such as “Rows, 32”, is an export detail if names follow it.
  const namesFollow = (i: number): boolean =>
    i + 1 < head.length && tally(i + 1, 'value') === 0 && nameCount(head[i + 1]) > filled(head[i])
  const first = head.findIndex((_, i) => isData(i) && !namesFollow(i))

  let header: HeadRow | undefined
  if (headerRow !== undefined) header = head.find((row) => row.number === headerRow)
  else if (first < 0) header = head.find((row) => filled(row) >= 0.75 * width)
  else {
    header = bestHeader(head.slice(0, first), width)
    const numbersAreNames =
      tally(first, 'text') > 0 || (isSeries(head[first]) && !(head[first + 1] && isSeries(head[first + 1])))
    if (numbersAreNames && (!header || filled(header) <= width / 2)) header = head[first]
    // Names that are partly numbers or mostly blank are still names.
    header ??=
      first > 0 && head[first - 1].cells.length >= width && filled(head[first - 1]) > 1 ? head[first - 1] : undefined
  }
  const next = header && head[head.indexOf(header) + 1]
  return {
    header,
    units:
      next && numeric.length > 0 && isUnits(next) && judged(next).some((cell) => /[^-–]/.test(cell)) ? next : undefined,
    holdsNumbers: count(head, (_, i) => isData(i)) >= 3,
  }
}
