import { parseIsoDate } from './dates'
import { LIMITS } from './limits'
import { parseNumber, provenMark } from './numbers'
import type { ColumnType, DecimalMark } from './options'
import { Form } from './row'

/** Which numbers a column converts as they come: any once its decimal mark is proven, those without a mark, or none. */
export type Eagerness = 'proven' | 'certain' | 'none'

export const eagernessFor = (type?: ColumnType): Eagerness =>
  type === 'categorical' || type === 'label' ? 'none' : 'proven'

/** A column that has shown no decimal mark in this many different texts is not searched further while it is read. */
const TEXTS_SEARCHED = 1000
/** V8 keeps a longer slice as a view, which would hold the whole piece of the file in memory. */
const LONGEST_COPIED_SLICE = 12

/** More cells such as 1,234 than this are no slips of the hand. */
export const MAX_SLIPS = 20
const THOUSANDS = { '.': /^-?\d+,\d{3}$/, ',': /^-?\d+\.\d{3}$/ }

/** Gathers one column's cells: numbers that are beyond doubt as values, and all else as text to judge at the end. */
export class Collector {
  /** The forms of cell whose value can be stored without a call to `addText`. */
  direct: number
  /** The mark under which numbers have been converted. */
  mark?: DecimalMark
  /** Its first texts were all ISO dates, so later ones are converted as they come, and plain numbers are not. */
  dated = false
  /** A number such as 3.50- was converted. */
  hasTrailingMinus = false
  readonly texts: string[] = []
  /** The rows whose value is an index into `texts`. */
  readonly textRows: number[] = []
  /** For each percent or currency sign: a cell that has it, and how many that are not zero do. */
  readonly signs = new Map<string, { example: string; count: number }>()
  /** By row, the first cells that were read as thousands and would be decimals under the other mark. */
  readonly thousands = new Map<number, string>()
  private readonly indexes = new Map<string, number>()

  constructor(
    public values: Float64Array,
    readonly eagerness: Eagerness,
  ) {
    this.direct = Form.blank | (eagerness === 'none' ? 0 : Form.certain)
  }

  has(text: string): boolean {
    return this.indexes.has(text)
  }

  addText(row: number, text: string): void {
    if (this.dated && !Number.isNaN((this.values[row] = parseIsoDate(text)))) return
    let index = this.indexes.size < LIMITS.levels ? this.indexes.get(text) : undefined
    if (index === undefined) {
      if (!this.mark && !this.dated && this.eagerness === 'proven' && this.texts.length < TEXTS_SEARCHED) {
        this.mark = provenMark(text.trim())
        if (this.mark) this.direct |= this.mark === '.' ? Form.point : Form.comma
      }
      if (this.mark && this.convert(row, text.trim(), this.mark)) return
      const copy = text.length > LONGEST_COPIED_SLICE ? ` ${text}`.slice(1) : text
      index = this.texts.push(copy) - 1
      if (this.indexes.size < LIMITS.levels) this.indexes.set(copy, index)
    }
    this.values[row] = index
    this.textRows.push(row)
    if (this.textRows.length === TEXTS_SEARCHED && this.holdsOnlyDates(row)) {
      this.dated = true
      this.direct = Form.blank
    }
  }

  private holdsOnlyDates(lastRow: number): boolean {
    if (this.eagerness !== 'proven' || this.mark) return false
    const filled = this.values.subarray(0, lastRow + 1).filter((value) => !Number.isNaN(value))
    const dates = this.texts.filter((text) => !Number.isNaN(parseIsoDate(text)))
    return filled.length === this.textRows.length && dates.length > 0.9 * this.texts.length
  }

  /** Stores the text's value, if it is a number under `mark`. */
  convert(row: number, text: string, mark: DecimalMark): boolean {
    const quantity = parseNumber(text, mark)
    if (!quantity) return false
    this.values[row] = quantity.value
    if (!quantity.sign && this.thousands.size <= MAX_SLIPS && THOUSANDS[mark].test(text)) this.thousands.set(row, text)
    if (quantity.value < 0 && text.endsWith('-')) this.hasTrailingMinus = true
    if (quantity.sign && quantity.value !== 0) {
      const seen = this.signs.get(quantity.sign)
      if (seen) seen.count++
      else this.signs.set(quantity.sign, { example: text, count: 1 })
    }
    return true
  }
}
