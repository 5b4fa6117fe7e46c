import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js'
import { InputError } from '../../errors'
import type { Runtime } from '../../runtime'
import { LIMITS, tooLarge } from './limits'
import { records } from './records'
import { detectSeparator } from './separator'
import type { Sheet } from './sheet'
import type { ByteSource } from './source'

const PIECE_BYTES = 2 ** 20
const PREVIEW_BYTES = 8 * PIECE_BYTES
/** Excel's hint, which is not a row of the sheet. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*\n/i

/** The text of the first `size` bytes, in pieces of whole lines that each end in \n. */
function* pieces(
  source: ByteSource,
  size: number,
  encoding: string,
  onProgress: (share: number) => void,
): Generator<string> {
  const decoder = new TextDecoder(encoding, { fatal: encoding === 'utf-8' })
  let rest = ''
  for (let offset = 0; offset < size; offset += PIECE_BYTES) {
    onProgress(offset / size)
    const last = offset + PIECE_BYTES >= source.size
    const text = rest + decoder.decode(source.read(offset, PIECE_BYTES), { stream: !last }) + (last ? '\n' : '')
    // A \r at the very end may be half of \r\n.
    const cut = 1 + (text.includes('\n') ? text.lastIndexOf('\n') : text.lastIndexOf('\r', text.length - 2))
    rest = text.slice(cut)
    if (rest.length > LIMITS.rowCharacters) {
      throw tooLarge(source.name, LIMITS.rowCharacters, 'characters in a row', 'Check that the file is a table.')
    }
    const lines = text.slice(0, cut)
    yield lines.includes('\r') ? lines.replace(/\r\n?/g, '\n') : lines
  }
}

/** The start of the text, and the count of lines that are not empty. */
function survey(text: Iterable<string>): { start: string; lineCount: number } {
  let [start, lineCount] = ['', 0]
  for (const piece of text) {
    if (lineCount < 10 && start.length < PREVIEW_BYTES) start += piece
    for (let at = 0; at < piece.length;) {
      const end = piece.indexOf('\n', at)
      if (end > at) lineCount++
      at = end + 1
    }
  }
  return { start, lineCount }
}

function requireText(start: string, file: string): void {
  const sample = start.slice(0, 2000)
  const controls = sample.match(/[^\P{Cc}\t\n]/gu)?.length ?? 0
  const isOtherFormat = /^(%PDF|\{\\rtf|\s*(\[\s*)?\{\s*")/.test(sample)
  if (controls > 0.1 * sample.length || isOtherFormat) {
    throw new InputError(`${file} is not a table that can be read, or it is damaged. Save it as CSV or xlsx.`)
  }
}

export function openTextFile(source: ByteSource, given: string | undefined, runtime: Runtime, preview: boolean): Sheet {
  const { name } = source
  if (source.size > LIMITS.textBytes) throw tooLarge(name, LIMITS.textBytes / 1e9, 'GB', 'Save fewer rows or columns.')
  const size = preview ? Math.min(source.size, PREVIEW_BYTES) : source.size
  let encoding: string = getBOMEncoding(source.read(0, 3)) ?? 'utf-8'
  const text = (stage: string): Generator<string> =>
    pieces(source, size, encoding, (share) => runtime.progress(stage, share))

  let surveyed: ReturnType<typeof survey>
  try {
    surveyed = survey(text('Counting rows'))
  } catch (error) {
    // The decoder's TypeError says that the bytes are not UTF-8.
    if (!(error instanceof TypeError)) throw error
    encoding = 'windows-1252'
    surveyed = survey(text('Counting rows'))
  }
  requireText(surveyed.start, name)
  const hint = SEPARATOR_LINE.exec(surveyed.start)
  const separator = given ?? hint?.[1] ?? detectSeparator(surveyed.start, name)
  function* body(): Generator<string> {
    let skip = hint?.[0].length ?? 0
    for (const piece of text('Reading rows')) {
      yield piece.slice(skip)
      skip = 0
    }
  }
  const partial = size < source.size ? { share: size / source.size } : undefined
  return {
    separator,
    capacity: surveyed.lineCount,
    partial,
    notes: [],
    rows: () => records(body(), separator, name, !!partial),
  }
}
