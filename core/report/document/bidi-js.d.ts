declare module 'bidi-js' {
  interface EmbeddingLevels {
    levels: Uint8Array
  }
  export default function bidiFactory(): {
    getEmbeddingLevels(text: string, direction?: 'ltr' | 'rtl'): EmbeddingLevels
    getReorderedIndices(text: string, levels: EmbeddingLevels): number[]
    getMirroredCharacter(character: string): string | null
  }
}
