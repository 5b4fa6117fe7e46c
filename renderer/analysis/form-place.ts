interface FormPlace {
  unfolded: Set<string>
  scrollTop: number
}

const places = new Map<string, FormPlace>()

/** Where the user left an analysis's options, for coming back from another analysis or screen. */
export function formPlaceOf(id: string): FormPlace {
  if (!places.has(id)) places.set(id, { unfolded: new Set(), scrollTop: 0 })
  return places.get(id)!
}
