/** The author-date form of a full reference, for brackets in a sentence: “Zellner and Siow 1980”, “Liang et al. 2008”. */
export function cite(reference: string): string {
  const [, authors, year] = /^(.*?) \((\d{4})\)/.exec(reference)!
  const surnames = authors.split(/, (?:\p{Lu}\.[ -]?)+(?:, |and )?/u).filter(Boolean)
  return `${surnames.length > 2 ? `${surnames[0]} et al.` : surnames.join(' and ')} ${year}`
}
