/** A whole cell in single quotes. A quote inside it is doubled or follows a backslash. */
const QUOTED_CELL = /(?<=^|[,;\t|] ?)'((?:''|\\'|[^'\n])*)'(?=[,;\t|]|$)/gm

/** Whether the first line's names stand in single quotes, as Weka and some databases write them. */
export function hasSingleQuotes(start: string): boolean {
  const line = start.slice(0, start.indexOf('\n'))
  return !line.includes('"') && line.search(QUOTED_CELL) >= 0
}

/** Pieces of whole lines, with their quotes as usual in CSV. */
export function* withDoubleQuotes(pieces: Iterable<string>): Generator<string> {
  for (const piece of pieces) {
    yield piece.replace(QUOTED_CELL, (_, cell: string) => `"${cell.replace(/['\\]'/g, "'").replaceAll('"', '""')}"`)
  }
}
