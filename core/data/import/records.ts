import Papa from 'papaparse'
import { InputError } from '../../errors'
import { LIMITS } from './limits'
import { Row } from './row'

/** A quoted cell that is still open after this many more lines with quotes was never meant to span them. */
const MAX_QUOTED_LINES = 200
const QUOTED_OR_GAP = /(?<!\S)("[^"]*(?:""[^"]*)*")|[ \t]+/g

/** One space stands for any run of spaces and tabs, and two for the gaps between aligned cells that hold spaces. */
export const isSpaces = (separator?: string): boolean => separator === ' ' || separator === '  '

/** Splits single records that hold quotes. */
function quotedSplitter(separator: string): (record: string) => string[] | 'open' | 'malformed' {
  const spaced = separator === ' '
  const parser = new Papa.Parser({ delimiter: spaced ? '\t' : separator, newline: '\n' })
  // Papa Parse sees a quote only as the first character of its cell.
  const code = `\\u{${separator.codePointAt(0)!.toString(16)}}`
  const quotedAfterGap = new RegExp(`(?<=^|${code}) *("[^"]*(?:""[^"]*)*"?)`, 'gu')
  return function split(record) {
    let text = record
    if (spaced) text = record.trim().replace(QUOTED_OR_GAP, (_, quoted?: string) => quoted ?? '\t')
    else if (record.includes(' "') || record.endsWith(' '))
      text = record.replace(quotedAfterGap, '$1').replace(/" +$/, '"')
    const { data, errors }: Papa.ParseResult<string[]> = parser.parse(text, 0, false)
    // R's write.table escapes a quote with a backslash.
    if (errors.length && record.includes('\\"')) return split(record.replaceAll('\\"', '""'))
    if (errors.length === 0) return data.length === 1 ? data[0] : 'malformed'
    return errors[0].code === 'MissingQuotes' ? 'open' : 'malformed'
  }
}

/** For a line such as `"Big" Jim,3`, whose quotes are only text. */
const splitLiterally = (line: string, separator: string): string[] =>
  (isSpaces(separator) ? line.trim().split(separator === ' ' ? /[ \t]+/ : /[ \t]{2,}|\t/) : line.split(separator)).map(
    (cell) => cell.replace(/^ *"([^"]*)" *$/, '$1'),
  )

/**
 * The rows of text that comes in pieces of whole lines, each ended by \n. Papa Parse splits every record that holds a
 * quote. With `cutShort`, the text is only the start of a file, and may end inside a record.
 */
export function* records(pieces: Iterable<string>, separator: string, file: string, cutShort = false): Generator<Row> {
  const row = new Row()
  const splitQuoted = quotedSplitter(separator)
  const separatorCode = separator.charCodeAt(0)
  let number = 0
  let unfinished = ''
  const unclosed = (): InputError =>
    new InputError(
      `Row ${number + 1} of ${file} opens a quotation mark that is never closed. Close or remove it, or get the file again if it was cut short.`,
    )

  for (const piece of pieces) {
    const text = unfinished + piece
    let at = 0
    let quote = text.indexOf('"')
    lines: while (at < text.length) {
      const lineEnd = text.indexOf('\n', at)
      let end = lineEnd
      if (quote >= 0 && quote < end && separator !== '  ') {
        let cells = splitQuoted(text.slice(at, end))
        for (let tries = 0; cells === 'open'; tries++) {
          if (tries === MAX_QUOTED_LINES) throw unclosed()
          const next = text.indexOf('"', end)
          if (next < 0) break lines
          end = text.indexOf('\n', next)
          cells = splitQuoted(text.slice(at, end))
        }
        if (cells === 'malformed') cells = splitLiterally(text.slice(at, (end = lineEnd)), separator)
        yield row.setCells(++number, cells)
        quote = text.indexOf('"', end)
      } else if (isSpaces(separator)) yield row.setCells(++number, splitLiterally(text.slice(at, end), separator))
      else yield row.setLine(++number, text, at, end, separatorCode)
      at = end + 1
    }
    unfinished = text.slice(at)
    if (unfinished.length > LIMITS.rowCharacters) throw unclosed()
  }
  if (unfinished && !cutShort) throw unclosed()
}
