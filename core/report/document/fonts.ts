import regularUrl from '@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf?inline'
import boldUrl from '@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf?inline'
import { create, type Font, type GlyphRun } from 'fontkit'
import type { SystemFonts } from '../options'
import { inlinedBytes } from './inlined'

export interface Face {
  font: Font
  file: Uint8Array
}

/** Latin, Greek, Cyrillic, CJK and symbols, without combining marks: scripts whose letters need no shaping. */
const UNSHAPED =
  /^[ -\u02ff\u0370-\u0482\u048a-\u052f\u1d00-\u1dbf\u1e00-\u200a\u2010-\u2027\u2030-\u205f\u2070-\u20cf\u2100-\u2bff\u3000-\u3029\u3041-\u3096\u30a0-\u30ff\u3400-\u9fff\uac00-\ud7a3\uff01-\uff60]*$/

const needsShaping = (text: string): boolean => !UNSHAPED.test(text)

/**
 * Sets plain text one glyph after another. That is many times as fast as shaping it, and it leaves out the kerning
 * that would pull “11” out of line in a column of numbers.
 */
function withPlainLayout(font: Font): Font {
  const shape = font.layout.bind(font)
  font.layout = (text: string): GlyphRun => {
    if (needsShaping(text)) return shape(text, { kern: false })
    const glyphs = font.glyphsForString(text)
    const positions = glyphs.map((glyph) => ({ xAdvance: glyph.advanceWidth, yAdvance: 0, xOffset: 0, yOffset: 0 }))
    return {
      glyphs,
      positions,
      // PDFKit rescales the positions before it reads this.
      get advanceWidth() {
        return positions.reduce((total, position) => total + position.xAdvance, 0)
      },
    } as GlyphRun
  }
  return font
}

function bundled(url: string): Face {
  const file = inlinedBytes(url)
  return { font: withPlainLayout(create(file) as Font), file }
}

export const bundledFaces = { regular: bundled(regularUrl), bold: bundled(boldUrl) }

/** A font with plain outlines that its maker allows in documents, and those of `wanted` that it has. */
function usableFont(file: Uint8Array, wanted: number[]): { font: Font; found: number[] } | undefined {
  try {
    const opened = create(file)
    const font = 'fonts' in opened ? opened.fonts[0] : opened
    const { tables } = (font as unknown as { directory: { tables: Record<string, object> } }).directory
    const hasPlainOutlines = (tables.glyf || tables['CFF ']) && !tables.sbix && !tables.COLR
    if (!hasPlainOutlines || font['OS/2']?.fsType.noEmbedding || font.postscriptName === 'LastResort') return
    return { font, found: wanted.filter((codePoint) => font.hasGlyphForCodePoint(codePoint)) }
  } catch {
    // A font that cannot be read is passed over for the next.
  }
}

/** For each character of `text` that the bundled font lacks, the first of the system's fonts that has it. */
export function fallbackFaces(text: string, systemFonts: SystemFonts): Map<number, Face> {
  const faces = new Map<number, Face>()
  let wanted = [...new Set(text.normalize().match(/[^ -~\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cs}]/gu))]
    .map((character) => character.codePointAt(0)!)
    .filter((codePoint) => !bundledFaces.regular.font.hasGlyphForCodePoint(codePoint))
  if (wanted.length === 0) return faces
  for (const file of systemFonts()) {
    const usable = usableFont(file, wanted)
    if (!usable) continue
    const face = { font: usable.font, file }
    for (const codePoint of usable.found) faces.set(codePoint, face)
    wanted = wanted.filter((codePoint) => !faces.has(codePoint))
    if (wanted.length === 0) break
  }
  return faces
}
