import { read, type CellObject, type WorkBook } from '@e965/xlsx'
import type { Cell } from '../row'
import { dateCell, showsDate, type Book, type Worksheet } from './book'
import type { OdsSurvey } from './ods'

function readQuietly(bytes: Uint8Array, sheetRows?: number): WorkBook {
  // SheetJS complains on the console of number formats that LibreOffice puts in most files.
  const { error } = console
  console.error = () => {}
  try {
    // `raw` keeps HTML cells as text, and only `cellStyles` brings the hidden rows.
    const cells = { cellNF: true, cellStyles: true, cellText: false, cellHTML: false, cellFormula: false }
    return read(bytes, { dense: true, raw: true, sheetRows, ...cells })
  } finally {
    console.error = error
  }
}

/** xls, xlsb and ods, and the HTML or XML that some systems export under the name of xls. */
export function openOtherWorkbook(bytes: Uint8Array, maxRows?: number, surveys?: OdsSurvey[]): Book {
  const book = readQuietly(bytes, maxRows)
  const from1904 = !!book.Workbook?.WBProps?.date1904
  const dateFormats = new Map<unknown, boolean>()
  function toCell(cell?: CellObject): Cell {
    if (cell?.v === undefined || cell.t === 'z' || cell.t === 'e') return ''
    if (cell.v instanceof Date) return cell.v.toISOString()
    if (typeof cell.v !== 'number') return String(cell.v)
    if (!dateFormats.has(cell.z)) dateFormats.set(cell.z, typeof cell.z === 'string' && showsDate(cell.z))
    return dateFormats.get(cell.z) ? dateCell(cell.v, from1904) : cell.v
  }
  async function readSheet(index: number): Promise<Worksheet> {
    const sheet = book.Sheets[book.SheetNames[index]]
    const rows = Array.from(sheet['!data'] ?? [], (row: CellObject[] = []) => Array.from(row, toCell))
    return {
      rows,
      partial: maxRows !== undefined && rows.length >= maxRows,
      hiddenRows: surveys?.[index]?.hiddenRows ?? sheet['!rows']?.filter((row) => row?.hidden).length ?? 0,
      hasFilter: !!sheet['!autofilter'],
      uncomputed: 0,
      merges: (sheet['!merges'] ?? [])
        .filter(({ s, e }) => s.c === e.c)
        .map(({ s, e }) => ({ column: s.c, from: s.r, to: e.r })),
    }
  }
  const sheets = book.SheetNames.map((name, index) => ({ name, hidden: !!book.Workbook?.Sheets?.[index]?.Hidden }))
  return { sheets, read: readSheet }
}
