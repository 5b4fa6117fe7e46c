import { sumOf } from '../../numeric/arrays'
import type { TextWidth } from '../drawing/draw-figure'
import { unbreakableParts } from '../wrap'
import { type PrintedColumn, type PrintedTable, TEXT_WIDTH } from './document'
import { CELL_PADDING, STYLES } from './style'

export type FittedColumn = PrintedColumn & { width: number }

/** Text narrower than this is never wrapped, and wider text is never squeezed below it. */
const NARROWEST_TEXT = 68
const WIDEST_HEADER_WORD = 72
const AIR = 3
/** Spare width beyond this, for each column, would only part numbers that belong together. */
const MOST_SLACK = 48

/** A column's widths, from the least that is legible to the most that is of use. */
function needs({ label, cells, numeric }: PrintedColumn, marked: Set<number>, widthOf: TextWidth): number[] {
  const inHeader = (text: string): number => widthOf(text, STYLES.header.size, true)
  const longestWord = Math.min(
    WIDEST_HEADER_WORD,
    Math.max(...unbreakableParts(label).map((part) => inHeader(part.trimEnd()))),
  )
  const body = Math.max(0, ...cells.map((cell, row) => widthOf(cell, STYLES.cell.size, marked.has(row))))
  const least = Math.max(longestWord, Math.min(body, numeric ? TEXT_WIDTH / 3 : NARROWEST_TEXT), inHeader(label) / 6)
  const airy = Math.max(least, 0.4 * inHeader(label), Math.min(body, TEXT_WIDTH / 3)) + AIR
  const headed = Math.max(airy, Math.min(inHeader(label), WIDEST_HEADER_WORD) + AIR)
  const unwrapped = Math.max(headed, body + AIR)
  const roomy = Math.max(unwrapped, inHeader(label) + AIR)
  const levels = [Math.min(least, TEXT_WIDTH / 3), airy, headed, unwrapped, roomy, roomy + MOST_SLACK]
  // The half point absorbs the rounding of widths in Word.
  return levels.map((width) => width + 2 * CELL_PADDING.x + 0.5)
}

/** Meets each level of need in turn. Where the width runs out, the columns that ask for least are served first. */
function shareWidth(columns: number[][]): number[] {
  const widths = columns.map(([least]) => least)
  for (let level = 1; level < columns[0].length; level++) {
    const wants = columns.map((need, j) => ({ j, extra: need[level] - widths[j] })).sort((a, b) => a.extra - b.extra)
    wants.forEach(({ j, extra }, served) => {
      widths[j] += Math.min(extra, (TEXT_WIDTH - sumOf(widths)) / (wants.length - served))
    })
  }
  return widths
}

/** Column indexes after the first, in the fewest runs that fit beside it. */
function splitColumns(least: number[], room: number): number[][] {
  const parts: number[][] = [[]]
  for (let j = 1; j < least.length; j++) {
    const part = parts.at(-1)!
    if (part.length > 0 && sumOf([0, ...part, j].map((k) => least[k])) > room) parts.push([j])
    else part.push(j)
  }
  return parts
}

/** A table as one or more parts that each fit the page's width. Every part repeats the first column. */
export function fitTable({ columns, marked }: PrintedTable, widthOf: TextWidth): FittedColumn[][] {
  const need = columns.map((column) => needs(column, marked, widthOf))
  const least = need.map(([width]) => width)
  const count = splitColumns(least, TEXT_WIDTH).length
  // The least room that needs no more parts evens them out, so that the last is not a lone column.
  let room = TEXT_WIDTH
  while (count > 1 && room > 0 && splitColumns(least, room - 10).length === count) room -= 10
  return splitColumns(least, room).map((part) => {
    const indexes = [0, ...part]
    const widths = shareWidth(indexes.map((j) => need[j]))
    return indexes.map((j, k) => ({ ...columns[j], width: widths[k] }))
  })
}

export const continued = (title: string): string => title.replace(/( \(continued\))?$/, ' (continued)')
