/** The width of one line of text. */
export type Measure = (text: string) => number

const IDEOGRAPHS = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}'

/** A line may break after a space, around an ideograph, and after the punctuation that joins the parts of a name. */
const BREAKS = new RegExp(
  `(?<= )(?! )|(?<=\\S[_:=/–-])(?=\\p{L})|(?<=[${IDEOGRAPHS}、。，])(?=[\\p{L}\\p{N}])|(?<=[\\p{L}\\p{N}])(?=[${IDEOGRAPHS}])`,
  'u',
)

export const unbreakableParts = (text: string): string[] => text.split(BREAKS)

const characters = (text: string): string[] => text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? []

/** Lines of at most `width`. A word is broken only if it is wider than a whole line. */
export function wrapText(text: string, width: number, measure: Measure): string[] {
  return text.split(/\r\n?|\n/).flatMap((paragraph) => {
    if (measure(paragraph) <= width) return [paragraph]
    const parts = unbreakableParts(paragraph).flatMap((part) =>
      measure(part.trimEnd()) > width ? characters(part) : [part],
    )
    const lines = ['']
    let used = 0
    for (const part of parts) {
      if (used > 0 && part !== ' ' && used + measure(part.trimEnd()) > width) {
        lines.push('')
        used = 0
      }
      lines[lines.length - 1] += part
      used += measure(part)
    }
    return lines.map((line) => line.trimEnd())
  })
}

/** One line of at most `width`. The middle gives way, because names that begin alike tend to differ at the end. */
export function shorten(text: string, width: number, measure: Measure): string {
  const line = text.replace(/[\r\n]+/g, ' ')
  if (measure(line) <= width) return line
  const all = characters(line)
  const keeping = (count: number): string =>
    `${all.slice(0, Math.ceil(count / 2)).join('')}…${all.slice(all.length - Math.floor(count / 2)).join('')}`
  let count = Math.min(all.length - 1, Math.ceil((all.length * width) / measure(line)))
  while (count > 1 && measure(keeping(count)) > width) count--
  return keeping(count)
}

/** As `wrapText`, with whatever exceeds `maxLines` shortened into the last line. */
export function fitLines(text: string, width: number, measure: Measure, maxLines = 2): string[] {
  const flat = text.replace(/\s*[\r\n]\s*/g, ' ')
  const lines = wrapText(flat, width, measure)
  if (lines.length <= maxLines) return lines
  const kept = lines.slice(0, maxLines - 1)
  const rest = kept.reduce((remaining, line) => remaining.slice(line.length).trimStart(), flat)
  return [...kept, shorten(rest, width, measure)]
}
