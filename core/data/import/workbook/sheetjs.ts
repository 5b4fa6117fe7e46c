import { read, type CellObject } from '@e965/xlsx'
import type { Cell } from '../row'
import { dateCell, showsDate, type Book, type Worksheet } from './book'

/** Hidden rows come only with the styles, which add a quarter to the time. Past this size only the preview counts them. */
const STYLED_BYTES = 2 ** 23

/** xls and xlsb, and the HTML or XML that some systems export under the name of xls. */
export function openOtherWorkbook(bytes: Uint8Array, zipped: boolean, maxRows?: number): Book {
  const book = read(bytes, {
    dense: true,
    // Keeps HTML cells as text.
    raw: true,
    sheetRows: maxRows,
    cellNF: true,
    cellStyles: zipped || maxRows !== undefined || bytes.length < STYLED_BYTES,
    cellFormula: zipped,
    cellText: false,
    cellHTML: false,
  })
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
    const rows = [...(sheet['!data'] ?? [])].map((row: CellObject[] = []) => [...row].map(toCell))
    return {
      rows,
      partial: maxRows !== undefined && rows.length >= maxRows,
      hiddenRows: sheet['!rows']?.filter((row) => row?.hidden).length ?? 0,
      hasFilter: !!sheet['!autofilter'],
      uncomputed: zipped
        ? (sheet['!data'] ?? []).flat().filter((cell) => cell?.f && (cell.t === 'z' || cell.v === undefined)).length
        : 0,
      merges: (sheet['!merges'] ?? [])
        .filter(({ s, e }) => s.c === e.c)
        .map(({ s, e }) => ({ column: s.c, from: s.r, to: e.r })),
    }
  }
  const sheets = book.SheetNames.map((name, index) => ({ name, hidden: !!book.Workbook?.Sheets?.[index]?.Hidden }))
  return { sheets, read: readSheet }
}
