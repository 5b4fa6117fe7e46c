export interface ChapterOutline {
  id: string
  title: string
  /** Empty where they are not known, and the chapter can only be taken whole. */
  sections: { id: string; title: string }[]
  /** What to know before ticking it. A chapter that has one starts unticked. */
  caution?: string
}

/** For each chapter that the user has touched, the ids of the sections left out; or true for the whole chapter. */
export type Omissions = Map<string, string[] | true>

export const omissionOf = (omissions: Omissions, { id, caution }: ChapterOutline): string[] | true =>
  omissions.get(id) ?? (caution ? true : [])
