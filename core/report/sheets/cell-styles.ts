import { element } from '../markup'

interface Look {
  /** Indexes into the fonts and fills below. */
  font?: number
  fill?: number
  /** One of Excel's built-in number formats, or `FOUR_DECIMALS`. */
  format?: number
  align?: Record<string, string | number>
}

const FOUR_DECIMALS = 164
const WRAPPED = { horizontal: 'left', indent: 1, vertical: 'top', wrapText: 1 }

const LOOKS = {
  plain: {},
  decimal: { format: FOUR_DECIMALS },
  scientific: { format: 11 },
  percent: { format: 10 },
  text: { format: 49, align: { horizontal: 'left', indent: 1 } },
  right: { align: { horizontal: 'right' } },
  header: { font: 1, fill: 2, align: { horizontal: 'left', indent: 1, wrapText: 1 } },
  numberHeader: { font: 1, fill: 2, align: { horizontal: 'right', wrapText: 1 } },
  wrapped: { align: WRAPPED },
  label: { font: 1, align: WRAPPED },
  link: { font: 2, align: WRAPPED },
} satisfies Record<string, Look>

export type CellStyle = keyof typeof LOOKS

export const STYLE_INDEXES = Object.fromEntries(Object.keys(LOOKS).map((name, k) => [name, k])) as Record<
  CellStyle,
  number
>

const list = (name: string, entries: string[]): string => element(name, { count: entries.length }, entries.join(''))
const font = (weight = '', colour = ''): string => `<font>${weight}<sz val="11"/>${colour}<name val="Calibri"/></font>`
const fill = (patternType: string, colour = ''): string =>
  `<fill>${element('patternFill', { patternType }, colour)}</fill>`

function cellFormat({ font = 0, fill = 0, format = 0, align }: Look): string {
  const applied = { applyNumberFormat: 1, applyFont: 1, applyFill: 1, applyAlignment: 1 }
  const ids = { numFmtId: format, fontId: font, fillId: fill, borderId: 0, xfId: 0 }
  return element('xf', { ...ids, ...applied }, align && element('alignment', align))
}

/** The contents of a workbook's style sheet. Excel reserves the first two fills. */
export const stylesXml = [
  list('numFmts', [element('numFmt', { numFmtId: FOUR_DECIMALS, formatCode: '0.0000' })]),
  list('fonts', [font(), font('<b/>'), font('<u/>', '<color rgb="FF1F62AD"/>')]),
  list('fills', [fill('none'), fill('gray125'), fill('solid', '<fgColor rgb="FFE5EEF9"/>')]),
  list('borders', ['<border><left/><right/><top/><bottom/><diagonal/></border>']),
  list('cellStyleXfs', ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>']),
  list('cellXfs', Object.values(LOOKS).map(cellFormat)),
  list('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
].join('')
