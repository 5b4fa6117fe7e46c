import { longDecimal, shortDecimal } from './decimal'

/** A workbook's stored number, or text. */
export type Cell = string | number

/** What a cell is at first sight. They are bits, so that a column can say in one mask which it takes as they are. */
export const Form = { text: 0, blank: 1, certain: 2, point: 4, comma: 8 } as const
const { text: TEXT, blank: BLANK, certain: CERTAIN, point: POINT, comma: COMMA } = Form

const [SPACE, PLUS, COMMA_CODE, MINUS, POINT_CODE, ZERO, LOWER_E] = [...' +,-.0e'].map((c) => c.charCodeAt(0))
const LOWER_CASE_BIT = 32
const NO_SEPARATOR = -1
/** One more digit after this still stays below 2^53. */
const HEAD_LIMIT = 9e14

/**
 * One row of a sheet, reused for the next. Plain numbers, which are nearly all cells of a large file, are read here
 * without making a string of each.
 */
export class Row {
  /** In the user's sheet, from 1. */
  number = 0
  length = 0
  forms = new Uint8Array(0)
  /** NaN where the form is blank, and undefined in meaning where it is text. */
  values = new Float64Array(0)
  private ends = new Int32Array(0)
  private cells?: Cell[]
  private line = ''
  private start = 0

  /** From a line without quotes, which runs from `start` to `end` in `text`. */
  setLine(number: number, text: string, start: number, end: number, separator: number): this {
    this.number = number
    this.cells = undefined
    this.line = text
    this.start = start
    let count = 0
    for (let at = start; at <= end; count++) {
      if (count === this.ends.length) this.grow(2 * count + 16)
      at = this.scan(count, text, at, end, separator)
      this.ends[count] = at++
    }
    this.length = count
    return this
  }

  setCells(number: number, cells: Cell[]): this {
    this.number = number
    this.cells = cells
    this.length = cells.length
    if (cells.length > this.ends.length) this.grow(cells.length)
    for (let j = 0; j < cells.length; j++) {
      const cell = cells[j]
      if (typeof cell === 'string') this.scan(j, cell, 0, cell.length, NO_SEPARATOR)
      else {
        this.forms[j] = CERTAIN
        this.values[j] = cell
      }
    }
    return this
  }

  /** Whether a text file's line had to be split beforehand, because of its quotation marks. */
  get quoted(): boolean {
    return this.cells !== undefined
  }

  text(j: number): string {
    if (j >= this.length) return ''
    if (this.cells) return String(this.cells[j])
    return this.line.slice(j === 0 ? this.start : this.ends[j - 1] + 1, this.ends[j])
  }

  toCells(): Cell[] {
    return this.cells ?? Array.from({ length: this.length }, (_, j) => this.text(j))
  }

  private grow(size: number): void {
    const { forms, values, ends } = this
    ;(this.forms = new Uint8Array(size)).set(forms)
    ;(this.values = new Float64Array(size)).set(values)
    ;(this.ends = new Int32Array(size)).set(ends)
  }

  /** Finds the form and value of cell j, which starts at `at`, and returns where it ends. */
  private scan(j: number, text: string, at: number, end: number, separator: number): number {
    let code = at < end ? text.charCodeAt(at) : separator
    while (code === SPACE) code = ++at < end ? text.charCodeAt(at) : separator
    if (code === separator) {
      this.forms[j] = BLANK
      this.values[j] = NaN
      return at
    }
    const start = at
    const negative = code === MINUS
    if (negative) code = ++at < end ? text.charCodeAt(at) : separator

    const firstDigit = at
    let head = 0
    let tail = 0
    let tailLength = 0
    let markAt = -1
    let form: number = CERTAIN
    for (; code !== separator; code = ++at < end ? text.charCodeAt(at) : separator) {
      const digit = code - ZERO
      if (digit >= 0 && digit <= 9) {
        if (head < HEAD_LIMIT) head = 10 * head + digit
        else {
          tail = 10 * tail + digit
          tailLength++
        }
      } else if (markAt < 0 && (code === POINT_CODE || code === COMMA_CODE)) {
        markAt = at
        form = code === POINT_CODE ? POINT : COMMA
      } else break
    }
    let exponent = markAt < 0 ? 0 : markAt + 1 - at
    if (at === firstDigit || markAt === at - 1) form = TEXT
    const mayBeCode = markAt < 0 && (tailLength > 0 || (at > firstDigit + 2 && text.charCodeAt(firstDigit) === ZERO))

    if (code !== separator && (code | LOWER_CASE_BIT) === LOWER_E) {
      code = ++at < end ? text.charCodeAt(at) : separator
      const sign = code === MINUS ? -1 : 1
      if (code !== separator && (code === MINUS || code === PLUS)) code = ++at < end ? text.charCodeAt(at) : separator
      const powerAt = at
      let power = 0
      for (; code >= ZERO && code <= ZERO + 9; code = ++at < end ? text.charCodeAt(at) : separator) {
        power = 10 * power + code - ZERO
      }
      if (at === powerAt || at > powerAt + 4) form = TEXT
      exponent += sign * power
    }
    const numberEnd = at
    for (; code !== separator; code = ++at < end ? text.charCodeAt(at) : separator) if (code !== SPACE) form = TEXT

    this.forms[j] = mayBeCode ? TEXT : form
    if (form === TEXT) return at
    const size = tailLength === 0 ? shortDecimal(head, exponent) : longDecimal(head, tail, tailLength, exponent)
    if (Number.isNaN(size)) this.values[j] = Number(text.slice(start, numberEnd).replace(',', '.'))
    else this.values[j] = negative ? -size : size
    return at
  }
}
