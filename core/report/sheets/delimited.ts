import Papa from 'papaparse'
import type { SheetCell } from './columns'

/** Text that a spreadsheet would run. A signed number is not among it, even when it comes as text. */
const FORMULA = /^(?![-+](?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|Inf)$)(?:[\t\r]|\s*[-+=@])/i

/** Lines of delimited text. A cell that looks like a formula gets a leading apostrophe. */
export const delimitedText = (rows: SheetCell[][], delimiter: ',' | '\t'): string =>
  `${Papa.unparse(rows, { delimiter, escapeFormulae: FORMULA })}\r\n`
