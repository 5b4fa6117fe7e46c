const fold = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()

/** A test for texts that hold every word of `query`, whatever their case and accents. */
export function textMatcher(query: string): (text: string) => boolean {
  const words = fold(query).split(/\s+/).filter(Boolean)
  return (text) => {
    const folded = words.length ? fold(text) : ''
    return words.every((word) => folded.includes(word))
  }
}
