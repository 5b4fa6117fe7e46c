/** Text as a file name that every system accepts, without its extension. */
export function fileStem(text: string, fallback: string): string {
  const words = text.normalize().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [fallback]
  const stem = [...words.join('-')].slice(0, 60).join('').replace(/-$/, '')
  // Windows keeps these names for devices.
  return /^(con|prn|aux|nul|com\d|lpt\d)$/i.test(stem) ? `${stem}-${fallback}` : stem
}

/** Returns a function that numbers a name if it was given before. Case does not count, as in Excel and on Windows. */
export function uniqueNamer(numbered: (name: string, count: number) => string): (name: string) => string {
  const taken = new Set<string>()
  return (name) => {
    let candidate = name
    for (let count = 2; taken.has(candidate.toLowerCase()); count++) candidate = numbered(name, count)
    taken.add(candidate.toLowerCase())
    return candidate
  }
}
