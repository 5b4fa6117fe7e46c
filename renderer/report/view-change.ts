/** What a control or a table's selection asks of an analysis's `view`. */
export interface ViewChange {
  key: string
  /** Names one pair in `view[key]`, which is then a list of pairs. */
  entry?: string
  value: string | number | boolean | number[]
}

export function applyViewChange<View extends object>(view: View, { key, entry, value }: ViewChange): View {
  if (entry === undefined) return { ...view, [key]: value }
  const pairs = (view as Record<string, [string, unknown][] | undefined>)[key]
  return { ...view, [key]: [...new Map(pairs).set(entry, value)] }
}
