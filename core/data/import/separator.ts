import { isNumberText } from './numbers'
import { isSpaces, records } from './records'
import { headOf, mode } from './sheet'

/** In order of preference. */
const CANDIDATES = ['\t', ';', ',', '|', ' ', '  ']
/** Spaces also stand between words, so they must fit clearly better. */
const SPACE_HANDICAP = 0.85
const CELLS_JUDGED = 20
/** A reading in which the rows have names above them is the likelier. */
const NAMES_BONUS = 1.25
/** Comments, and details such as “Operator: Kim” above a table. */
const DETAIL = /^# |^[\p{L}\d ]+:( |$)/u

/** How like a table the text looks: rows of one length, in which no cell holds what looks like separators or loose quotes. */
function tableLikeness(text: string, separator: string, file: string): number {
  const rows = headOf(records([text], separator, file, true)).filter(({ cells }) => !DETAIL.test(cells[0]))
  const split = rows.map(({ cells }) => cells).filter((cells) => cells.length > 1)
  if (split.length === 0 || split.length <= rows.length * (isSpaces(separator) ? 0.5 : 0.2)) return 0
  const width = mode(split.map((cells) => cells.length))
  const regular = split.filter((cells) => cells.length === width)
  const others = CANDIDATES.filter((other) => other !== separator && !isSpaces(other))
  const judged = regular.slice(0, 50).flatMap((cells) => cells.slice(0, CELLS_JUDGED))
  const isTorn = (cell: string): boolean => /^"|" "|"$/.test(cell) || others.some((other) => cell.includes(other))
  const whole = judged.filter((cell) => !isTorn(cell) || isNumberText(cell))
  const likeness = ((split.length + regular.length) / rows.length) * (0.1 + whole.length / judged.length)
  const hasNames = regular[0].every((cell) => !/^[-+]?\d/.test(cell)) && !!regular.at(-1)?.some(isNumberText)
  return likeness * (isSpaces(separator) ? SPACE_HANDICAP : 1) * (hasNames ? NAMES_BONUS : 1)
}

/** One name above numbers such as 1,5, whose commas separate nothing. */
function isOneColumn(text: string): boolean {
  const [name, ...lines] = text.trim().split('\n', 50)
  const numbers = lines.filter((line) => !line.trim().includes(' ') && isNumberText(line.trim()))
  const hasSeparator = (line: string): boolean => /[,;\t|]/.test(line) && !numbers.includes(line)
  return numbers.length > 0.8 * lines.length && ![name, ...lines].some(hasSeparator)
}

/** From whole lines at the start of a file. */
export function detectSeparator(text: string, file: string): string {
  // A spreadsheet that took each line for one cell has padded them with its own separator.
  if (/^([^;\n]*;+\n+)+$/.test(text.slice(0, text.indexOf('\n', 2000) + 1 || undefined))) return ';'
  const present = CANDIDATES.filter(
    (separator) => text.includes(separator) || (separator === ' ' && text.includes('\t\t')),
  )
  const scores = isOneColumn(text) ? [] : present.map((separator) => tableLikeness(text, separator, file))
  const best = Math.max(0, ...scores)
  return best > 0 ? present[scores.indexOf(best)] : (CANDIDATES.find((unused) => !present.includes(unused)) ?? '\t')
}
