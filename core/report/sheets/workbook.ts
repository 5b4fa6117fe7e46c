import { strToU8, Zip, ZipDeflate } from 'fflate'
import { columnLetters } from '../../data/import/cells'
import { element, escapeMarkup } from '../markup'
import { joinBytes } from './bytes'
import { type CellStyle, STYLE_INDEXES, stylesXml } from './cell-styles'
import type { SheetCell } from './columns'

// The spreadsheet libraries hold every cell of a workbook in memory, or stream one sheet only. This streams them all.

export interface Sheet {
  name: string
  /** In characters. */
  widths: number[]
  rowCount: number
  row(index: number): SheetCell[]
  style(row: number, column: number, value: SheetCell): CellStyle
  /** The lines of text in a row that wraps. Not every spreadsheet program fits the height itself. */
  lines?(row: number): number
  /** Keeps the first row in view. */
  frozen?: boolean
  /** Cells that lead to other sheets. */
  links?: { row: number; column: number; sheet: string }[]
}

export const MAX_SHEET_ROWS = 1_048_576
const MAX_CELL_CHARACTERS = 32_767
const [LINE_POINTS, MAX_ROW_POINTS] = [15, 409]
const ROWS_AT_ONCE = 1000

const SCHEMAS = 'http://schemas.openxmlformats.org'
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`
const CONTENT = 'application/vnd.openxmlformats-officedocument.spreadsheetml'

/** Text is an inline string, which is never read as a formula. */
function cellXml(value: SheetCell, reference: string, style: number): string {
  if (value === null) return ''
  const attributes = style ? `r="${reference}" s="${style}"` : `r="${reference}"`
  if (typeof value === 'number') return `<c ${attributes}><v>${value}</v></c>`
  // Excel reads _x0041_ as an escaped character.
  const text = escapeMarkup(value.slice(0, MAX_CELL_CHARACTERS)).replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_')
  return `<c ${attributes} t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`
}

function* sheetXml({ widths, rowCount, row, style, lines, frozen, links = [] }: Sheet): Generator<string> {
  const letters = widths.map((_, column) => columnLetters(column))
  const pane = frozen ? '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>' : ''
  const columns = widths.map((width, j) => element('col', { min: j + 1, max: j + 1, width, customWidth: 1 }))
  yield `<worksheet xmlns="${MAIN}"><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>`
  yield `<sheetViews><sheetView workbookViewId="0">${pane}</sheetView></sheetViews>`
  yield `<cols>${columns.join('')}</cols><sheetData>`
  for (let start = 0; start < rowCount; start += ROWS_AT_ONCE) {
    let xml = ''
    for (let i = start; i < Math.min(rowCount, start + ROWS_AT_ONCE); i++) {
      const number = String(i + 1)
      xml += `<row r="${number}"${lines ? ` ht="${Math.min(MAX_ROW_POINTS, LINE_POINTS * lines(i))}" customHeight="1"` : ''}>`
      row(i).forEach((value, j) => (xml += cellXml(value, letters[j] + number, STYLE_INDEXES[style(i, j, value)])))
      xml += '</row>'
    }
    yield xml
  }
  const anchors = links.map((link) =>
    element('hyperlink', { ref: letters[link.column] + (link.row + 1), location: `'${link.sheet}'!A1` }),
  )
  yield `</sheetData>${anchors.length > 0 ? `<hyperlinks>${anchors.join('')}</hyperlinks>` : ''}`
  yield '<pageSetup orientation="landscape" fitToHeight="0"/></worksheet>'
}

function relationships(targets: [type: string, target: string][]): string {
  const entries = targets.map(([type, target], k) =>
    element('Relationship', { Id: `rId${k + 1}`, Type: `${RELATIONSHIPS}/${type}`, Target: target }),
  )
  return element('Relationships', { xmlns: `${SCHEMAS}/package/2006/relationships` }, entries.join(''))
}

export function packWorkbook(sheets: Sheet[]): Uint8Array {
  const chunks: Uint8Array[] = []
  const zip = new Zip((error, chunk) => {
    if (error) throw error
    chunks.push(chunk)
  })
  function add(path: string, pieces: Iterable<string>): void {
    const file = new ZipDeflate(path, { level: 1 })
    zip.add(file)
    file.push(strToU8('<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'))
    for (const piece of pieces) file.push(strToU8(piece))
    file.push(new Uint8Array(), true)
  }

  const paths = sheets.map((_, k) => `worksheets/sheet${k + 1}.xml`)
  const override = (path: string, type: string): string =>
    element('Override', { PartName: `/xl/${path}`, ContentType: `${CONTENT}.${type}+xml` })
  const types = [
    element('Default', { Extension: 'rels', ContentType: 'application/vnd.openxmlformats-package.relationships+xml' }),
    element('Default', { Extension: 'xml', ContentType: 'application/xml' }),
    override('workbook.xml', 'sheet.main'),
    override('styles.xml', 'styles'),
    ...paths.map((path) => override(path, 'worksheet')),
  ]
  const tabs = sheets.map(({ name }, k) => element('sheet', { name, sheetId: k + 1, 'r:id': `rId${k + 1}` }))
  const workbook = `<bookViews><workbookView/></bookViews><sheets>${tabs.join('')}</sheets>`
  add('[Content_Types].xml', [element('Types', { xmlns: `${SCHEMAS}/package/2006/content-types` }, types.join(''))])
  add('_rels/.rels', [relationships([['officeDocument', 'xl/workbook.xml']])])
  add('xl/workbook.xml', [element('workbook', { xmlns: MAIN, 'xmlns:r': RELATIONSHIPS }, workbook)])
  add('xl/_rels/workbook.xml.rels', [
    relationships([...paths.map((path): [string, string] => ['worksheet', path]), ['styles', 'styles.xml']]),
  ])
  add('xl/styles.xml', [element('styleSheet', { xmlns: MAIN }, stylesXml)])
  sheets.forEach((sheet, k) => add(`xl/${paths[k]}`, sheetXml(sheet)))
  zip.end()
  return joinBytes(chunks)
}
