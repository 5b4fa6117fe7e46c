import { isUsualMissing } from './cells'
import { isDateText } from './dates'
import { isNumberText } from './numbers'
import { mode, type HeadRow } from './sheet'

/** Where a sheet's table starts. */
export interface TableStart {
  /** Absent if the first row is data already. */
  header?: HeadRow
  /** The rows between the names and the data: units, a survey's questions, or the names' second half. */
  captions: HeadRow[]
  /** Whether names stand above some rows with a column of numbers, unlike on a cover sheet. */
  holdsTable: boolean
}

type Kind = 'blank' | 'value' | 'text'

/** Enough to tell names from data, however wide the table. */
const COLUMNS_JUDGED = 60
const MAX_CAPTIONS = 3
const UNIT =
  /^([([].*[)\]]|units?|[%‰]|\p{Sc}|°.?|[nµμumcdk]?(m|g|l|s|mol|pa|w|wh|j|v|hz)[23²³]?(\/\S+)?|h|min|sec|days?|years?|yrs?|in|ft|lbs?|mph|mpg|pp[mb]|usd|eur|gbp|count|<\w+>|double|numeric|(float|int)(32|64|eger)?)$/iu
const ROW_HEADING = /^(samples?|names?|id|subject|group|country|region|site|gene|item|label|species|treatment)\b/i
const DASH = /^[-–—]$/
/** A measurement beyond an instrument's range, such as <0.5. */
const CENSORED = /^[<>≤≥]/

const kindOf = (cell: string): Kind =>
  isUsualMissing(cell) ? 'blank' : isNumberText(cell) || isDateText(cell) ? 'value' : 'text'

const count = <Item>(items: Item[], test: (item: Item, index: number) => unknown): number => items.filter(test).length

const judged = (row: HeadRow): string[] => row.cells.slice(0, COLUMNS_JUDGED)

const filled = (row: HeadRow): number => count(judged(row), Boolean)

export function isUnits(row: HeadRow): boolean {
  const cells = judged(row).filter((cell) => cell !== '' && !DASH.test(cell))
  if (cells.some((cell) => kindOf(cell) === 'value' && !cell.startsWith('('))) return false
  return count(cells, (cell) => UNIT.test(cell)) >= 0.5 * cells.length
}

/** Printed tables number their columns 1, 2, 3 and so on, even those that hold no whole numbers. */
const numbersTheColumns = ({ cells }: HeadRow, below: HeadRow[]): boolean =>
  cells.length >= 4 &&
  cells.every((cell, j) => cell === String(j + 1)) &&
  below.length >= 5 &&
  cells.some((_, j) => below.every((row) => row.cells[j] && !/^-?\d+$/.test(row.cells[j])))

/** Titles have few cells, groups repeat theirs, and export details look like “Author:”. */
const nameCount = (row: HeadRow): number =>
  new Set(judged(row).filter((cell) => cell !== '' && !/^# |:$|: /.test(cell) && kindOf(cell) !== 'value')).size

/** Names such as years, wavelengths or 0, 1, 2 and 3, which run in order. */
function isSeries(row?: HeadRow): boolean {
  const cells = row ? judged(row).filter((cell) => kindOf(cell) === 'value') : []
  if (cells.length >= 3 && cells.every(isDateText)) return true
  const steps = cells.slice(1).map((cell, j) => Number(cell) - Number(cells[j]))
  const years = cells.length >= 2 && cells.every((cell) => /^(19|20)\d\d$/.test(cell))
  const ordered = steps.every((step) => step > 0) || steps.every((step) => step < 0)
  const counts = steps.length >= 3 && /^[01]$/.test(cells[0]) && steps.every((step) => step === 1)
  return ordered && (years || counts || steps.length >= 9)
}

/** Whether a row of numbers starts with the name of the column below it, as in “sample, 0.1, 0.5, 1”. */
function startsWithName({ cells: [corner] }: HeadRow, below: HeadRow[]): boolean {
  const firsts = below.map(({ cells }) => cells[0])
  if (below.length < 2 || kindOf(corner) === 'value' || firsts.includes(corner)) return false
  if (!firsts.every((cell) => kindOf(cell) === 'text')) return false
  if (corner === '' || ROW_HEADING.test(corner)) return true
  const areNumbered = firsts.every((cell) => /\d/.test(cell))
  const areLevels = firsts.every((cell, i) => firsts.indexOf(cell) < i || firsts.lastIndexOf(cell) > i)
  return areNumbered ? !/\d/.test(corner) : areLevels && below.length >= 10
}

const isTitle = (row: HeadRow): boolean => judged(row).some((cell) => cell.split(' ').length > 2)

/** The row with the most names. Of equals it is the first in their last block, or the one below a narrow title. */
function bestHeader(candidates: HeadRow[], width: number): HeadRow | undefined {
  let best: HeadRow | undefined
  for (const [i, row] of candidates.entries()) {
    if (filled(row) < width / 2) continue
    best ??= row
    const afterGap = i > 0 && row.number > candidates[i - 1].number + 1
    const belongsToBest = isUnits(row) || judged(row).some((cell) => CENSORED.test(cell))
    if (belongsToBest && !afterGap && nameCount(best) >= Math.min(2, filled(row))) continue
    // The column that names the rows often has no name itself.
    const lacksOnlyFirst = !afterGap && best.cells[0] === '' && filled(best) === width - 1 && width > 2
    const gain = nameCount(row) - nameCount(best) - Number(lacksOnlyFirst)
    if (gain > 0 || (gain === 0 && (afterGap || (width < 3 && isTitle(best))))) best = row
  }
  return best
}

/** Whether a row under the names describes the `numeric` columns, rather than being a case whose numbers are absent. */
function isCaption(row: HeadRow, header: HeadRow, below: HeadRow[], numeric: number[]): boolean {
  const words = numeric.map((j) => row.cells[j] ?? '').filter((cell) => kindOf(cell) !== 'blank')
  if (words.length === 0) return false
  if (numbersTheColumns(row, below)) return true
  const recurs = judged(row).some((cell, j) => kindOf(cell) === 'text' && below.some(({ cells }) => cells[j] === cell))
  if (isUnits(row)) return !recurs
  if (recurs || words.some((cell) => kindOf(cell) === 'value' || CENSORED.test(cell))) return false
  // SurveyMonkey writes “Response” under each question.
  return (
    new Set(words).size > 1 || words[0].endsWith('Response') || numeric.some((j) => row.cells[j] && !header.cells[j])
  )
}

/** Works back from the first row that has numbers where the later rows do. `headerRow` overrides that. */
export function findTableStart(head: HeadRow[], headerRow?: number): TableStart {
  const kinds = head.map((row) => judged(row).map(kindOf))
  const firstValue = kinds.findIndex((row) => row.includes('value'))
  const later = kinds.slice(Math.max(1, firstValue, Math.floor(head.length / 3)))
  const width = mode(head.filter((_, i) => kinds[i].includes('value')).map(filled)) || mode(head.map(filled))
  const numeric = Array.from({ length: COLUMNS_JUDGED }, (_, j) => j).filter(
    (j) => count(later, (row) => row[j] === 'value') > count(later, (row) => row[j] === 'text'),
  )
  const tally = (i: number, kind: Kind): number => count(numeric, (j) => kinds[i][j] === kind)
  const hasNumbers = (i: number): boolean => tally(i, 'value') > tally(i, 'text')
  const isData = (i: number): boolean =>
    hasNumbers(i) && filled(head[i]) > width / 2 && !numbersTheColumns(head[i], head.slice(i + 1))
  // A lone row with a number, such as “Rows, 32”, is an export detail if names follow it.
  const namesFollow = (i: number): boolean =>
    head
      .slice(i + 1, i + 1 + (filled(head[i]) < width ? 10 : 1))
      .some((row, k) => tally(i + 1 + k, 'text') === numeric.length && nameCount(row) > filled(head[i]))
  const first = head.findIndex((_, i) => isData(i) && !namesFollow(i))

  let header: HeadRow | undefined
  if (headerRow !== undefined) header = head.find((row) => row.number === headerRow)
  else if (first < 0) header = head.find((row) => filled(row) >= 0.75 * width)
  else {
    // A case that has a label and words for numbers, such as “P01, control, absent”, is no candidate.
    const isCase = (row: HeadRow, i: number): boolean =>
      head[i - 1]?.number === row.number - 1 &&
      !isTitle(head[i - 1]) &&
      filled(head[i - 1]) >= width &&
      (tally(i, 'text') < numeric.length / 2 ||
        judged(row).some((cell, j) => cell && head.slice(first).some(({ cells }) => cells[j] === cell)))
    const candidates = head.slice(0, first).filter((row, i) => !isCase(row, i))
    // Split at its spaces, a title can have more cells than the table.
    const longest = Math.max(...head.slice(first).map(({ cells }) => cells.length))
    const fitting = candidates.filter((row) => filled(row) <= longest)
    header = bestHeader(fitting.some((row) => filled(row) === longest) ? fitting : candidates, width)
    const numbersAreNames =
      tally(first, 'text') > 0 ||
      startsWithName(head[first], head.slice(first + 1)) ||
      (isSeries(head[first]) && !isSeries(head[first + 1]))
    if (numbersAreNames && (!header || filled(header) <= width / 2)) header = head[first]
    // Names that are partly numbers or mostly blank are still names.
    const above = head[first - 1]
    header ??= above && above.cells.length >= width && filled(above) > 1 ? above : undefined
  }

  const captions: HeadRow[] = []
  const after = header ? head.slice(head.indexOf(header) + 1) : []
  for (const [k, row] of after.slice(0, Math.min(MAX_CAPTIONS, after.length - 1)).entries()) {
    if (!isCaption(row, header!, after.slice(k + 1), numeric)) break
    captions.push(row)
  }
  const hasRows = count(head, (_, i) => isData(i)) >= Math.max(3, after.length / 2)
  return { header, captions, holdsTable: hasRows && !!header && filled(header) > width / 2 }
}
