const fold = (text: string): string =>
  (/[^ -~]/.test(text) ? text.normalize('NFKD').replace(/\p{M}/gu, '') : text).toLowerCase()

/** A test for texts that hold every word of `query`, whatever their case and accents. */
export function textMatcher(query: string): (text: string) => boolean {
  const words = fold(query).split(/\s+/).filter(Boolean)
  return (text) => {
    const folded = words.length ? fold(text) : ''
    return words.every((word) => folded.includes(word))
  }
}
