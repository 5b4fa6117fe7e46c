import bidiFactory from 'bidi-js'
import type { Font } from 'fontkit'
import type { TextWidth } from '../drawing/draw-figure'
import { printable } from '../markup'
import type { SystemFonts } from '../options'
import { bundledFaces, fallbackFaces } from './fonts'

/** Text in one font and one direction. Its width is in ems. */
export interface Run {
  text: string
  font: Font
  width: number
}

export interface Typesetter {
  /** One line's runs, from left to right. */
  runs(text: string, bold: boolean): Run[]
  widthOf: TextWidth
  /** The files of the fonts that `text` needs. */
  filesFor(text: string): Uint8Array[]
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/
const INVISIBLE = /(?![\u200c\u200d])\p{Default_Ignorable_Code_Point}/gu

const bidi = bidiFactory()

/** A line's words, numbers and other characters in the order in which they are seen. The font turns each word round. */
function visualOrder(line: string): string[] {
  if (!RIGHT_TO_LEFT.test(line)) return [line]
  const embedding = bidi.getEmbeddingLevels(line, 'ltr')
  const place = new Map(bidi.getReorderedIndices(line, embedding).map((index, position) => [index, position]))
  return [...line.matchAll(/(?:(?=[\u0590-\u08ff\ufb1d-\ufefc])\p{L}[\p{M}\u200c\u200d]*)+|\P{M}\p{M}*/gu)]
    .sort((a, b) => place.get(a.index)! - place.get(b.index)!)
    .map(({ 0: part, index }) => (embedding.levels[index] % 2 && bidi.getMirroredCharacter(part)) || part)
}

/** `allText` holds every character that will be set, so that the system's fonts are searched once at most. */
export function createTypesetter(allText: string, systemFonts: SystemFonts): Typesetter {
  const fallbacks = fallbackFaces(allText, systemFonts)

  function splitByFont(part: string, base: Font): Omit<Run, 'width'>[] {
    const runs: Omit<Run, 'width'>[] = []
    for (const character of part) {
      const codePoint = character.codePointAt(0)!
      const last = runs.at(-1)
      const clings = last && /[\p{M}\u200c\u200d]/u.test(character) && last.font.hasGlyphForCodePoint(codePoint)
      const font = clings ? last.font : (fallbacks.get(codePoint)?.font ?? base)
      // An empty box would make different names look alike.
      const text = font.hasGlyphForCodePoint(codePoint) ? character : `[U+${codePoint.toString(16).toUpperCase()}]`
      if (last?.font === font) last.text += text
      else runs.push({ text, font })
    }
    return runs
  }

  const cache = [new Map<string, Run[]>(), new Map<string, Run[]>()]
  function runs(text: string, bold: boolean): Run[] {
    let known = cache[+bold].get(text)
    if (known) return known
    const { font: base } = bold ? bundledFaces.bold : bundledFaces.regular
    const parts = /^[ -~]*$/.test(text)
      ? [{ text, font: base }]
      : visualOrder(
          printable(text)
            .normalize()
            .replace(INVISIBLE, '')
            .replace(/[\t\n]/g, ' '),
        ).flatMap((part) => splitByFont(part, base))
    known = parts.map((run) => ({ ...run, width: run.font.layout(run.text).advanceWidth / run.font.unitsPerEm }))
    cache[+bold].set(text, known)
    return known
  }

  return {
    runs,
    widthOf: (text, size, bold) => size * runs(text, bold).reduce((total, run) => total + run.width, 0),
    filesFor(text) {
      const needed = [...fallbacks].flatMap(([codePoint, face]) =>
        text.includes(String.fromCodePoint(codePoint)) ? face : [],
      )
      return [...new Set([...Object.values(bundledFaces), ...needed].map((face) => face.file))]
    },
  }
}
