import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js'
import isUtf8 from 'isutf8'
import { InputError } from '../../errors'
import type { Runtime } from '../../runtime'
import { FEWER, LIMITS, tooLarge } from './limits'
import type { ImportOptions } from './options'
import { records } from './records'
import { detectSeparator } from './separator'
import { headOf, mode, type Sheet } from './sheet'
import { hasSingleQuotes, withDoubleQuotes } from './single-quotes'
import type { ByteSource } from './source'

/** Strings of this size are short-lived to V8, and cost far less to free than larger ones. */
const PIECE_BYTES = 2 ** 16
const BLOCK_BYTES = 16 * PIECE_BYTES
const PREVIEW_BYTES = 2 ** 23
const LINE_FEED = 10
/** The separator is judged from this much text, and from no fewer lines. */
const START = { characters: 2 ** 17, lines: 10 }
/** Of the whole reading's time. */
const COUNTING_SHARE = 0.15
/** Excel's hint, which is not a row of the sheet. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*\n/i

/** The text of the first `size` bytes, in pieces of whole lines that each end in \n. */
function* pieces(
  source: ByteSource,
  size: number,
  decoder: InstanceType<typeof TextDecoder>,
  onProgress: (share: number) => void,
): Generator<string> {
  let rest = ''
  let block: Uint8Array = new Uint8Array()
  for (let offset = 0; offset < size; offset += PIECE_BYTES) {
    const at = offset % BLOCK_BYTES
    if (at === 0) {
      onProgress(offset / size)
      block = source.read(offset, BLOCK_BYTES)
    }
    const last = offset + PIECE_BYTES >= source.size
    let text: string
    try {
      text = decoder.decode(block.subarray(at, at + PIECE_BYTES), { stream: !last }) + (last ? '\n' : '')
    } catch {
      throw new InputError(
        `${source.name} has letters that are not UTF-8. Choose its alphabet (import option “encoding”, such as "windows-1252").`,
      )
    }
    // A \r at the very end may be half of \r\n.
    const cut = 1 + (text.includes('\n') ? text.lastIndexOf('\n') : text.lastIndexOf('\r', text.length - 2))
    if (cut > 0) {
      // A joined string is flat, and so quicker to scan than a sum of two.
      const lines = [rest, text.slice(0, cut)].join('')
      yield lines.includes('\r') ? lines.replace(/\r\n?/g, '\n') : lines
      rest = ''
    }
    rest += text.slice(cut)
    if (rest.length > LIMITS.rowCharacters) {
      throw tooLarge(source.name, LIMITS.rowCharacters, 'characters in a row', 'Check that the file is a table.')
    }
  }
}

function countLines(piece: string): number {
  let count = 0
  for (let at = 0, end; at < piece.length; at = end + 1) {
    end = piece.indexOf('\n', at)
    if (end > at) count++
  }
  return count
}

function startOf(text: Iterable<string>): string {
  let [start, lines] = ['', 0]
  for (const piece of text) {
    start += piece
    lines += countLines(piece)
    if (start.length >= (lines < START.lines ? PREVIEW_BYTES : START.characters)) break
  }
  return start
}

function requireText(start: string, file: string): void {
  const sample = start.slice(0, 2000)
  const controls = sample.match(/[^\P{Cc}\t\n]/gu)?.length ?? 0
  const isOtherFormat = /^(%PDF|\{\\rtf|<stata_dta>|\$FL[23]|\s*(\[\s*)?\{\s*")/.test(sample)
  if (controls > 2 + 0.03 * sample.length || isOtherFormat) {
    throw new InputError(`${file} is not a table that can be read, or it is damaged. Save it as CSV or xlsx.`)
  }
}

/** Reads the text once, to count its lines. */
export async function openTextFile(
  source: ByteSource,
  options: ImportOptions,
  runtime: Runtime,
  preview: boolean,
): Promise<Sheet> {
  const { name } = source
  if (source.size > LIMITS.textBytes) throw tooLarge(name, LIMITS.textBytes / 1e9, 'GB', FEWER)
  const size = preview ? Math.min(source.size, PREVIEW_BYTES) : source.size
  // Loading this adds the East Asian encodings to the decoder.
  if (options.encoding) await import('@exodus/bytes/encoding.js')
  const bytes = source.read(0, PREVIEW_BYTES)
  const lines = bytes.subarray(0, bytes.length < PREVIEW_BYTES ? undefined : bytes.lastIndexOf(LINE_FEED) + 1)
  const encoding = getBOMEncoding(bytes) ?? options.encoding ?? (isUtf8(lines) ? 'utf-8' : 'windows-1252')
  const written = (from: number, to: number): Generator<string> =>
    pieces(source, size, new TextDecoder(encoding, { fatal: encoding === 'utf-8' && !options.encoding }), (share) =>
      runtime.progress('Reading rows', from + share * (to - from)),
    )
  const [firstPiece = ''] = written(0, 0)
  const text: typeof written = hasSingleQuotes(firstPiece) ? (from, to) => withDoubleQuotes(written(from, to)) : written

  const start = startOf(text(0, 0))
  requireText(start, name)
  const hint = SEPARATOR_LINE.exec(start)
  const separator = options.separator ?? hint?.[1] ?? detectSeparator(start, name)
  const width = mode(headOf(records([start], separator, name, true)).map(({ cells }) => cells.length))
  let capacity = 0
  for (const piece of text(0, COUNTING_SHARE)) {
    capacity += countLines(piece)
    if ((capacity - 1) * width > LIMITS.cells) throw tooLarge(name, LIMITS.cells, 'cells', FEWER)
    if (capacity - 1 > LIMITS.rows) throw tooLarge(name, LIMITS.rows, 'rows', FEWER)
  }

  function* body(): Generator<string> {
    let skip = hint?.[0].length ?? 0
    for (const piece of text(COUNTING_SHARE, 1)) {
      yield skip ? piece.slice(skip) : piece
      skip = 0
    }
  }
  const partial = size < source.size ? { share: size / source.size } : undefined
  return { separator, encoding, capacity, partial, notes: [], rows: () => records(body(), separator, name, !!partial) }
}
