export type NumberArray = Float64Array | Int32Array | Uint16Array

interface Tagged {
  $number?: string
  $array?: unknown
}

/**
 * JSON that keeps NaN and the infinities, as `{"$number": "NaN"}`. A typed array becomes a list, unless `setAside`
 * stores it elsewhere and returns a reference to it.
 */
export function toJson(value: unknown, setAside?: (array: NumberArray) => unknown): string {
  return JSON.stringify(value ?? null, (_, item: unknown) => {
    if (typeof item === 'number') return Number.isFinite(item) ? item : { $number: String(item) }
    if (!ArrayBuffer.isView(item)) return item
    return setAside ? { $array: setAside(item as NumberArray) } : Array.from(item as NumberArray)
  })
}

export function fromJson(text: string, fetch?: (reference: unknown) => NumberArray): unknown {
  // A reviver makes parsing several times slower.
  if (!fetch && !text.includes('"$number"')) return JSON.parse(text)
  return JSON.parse(text, (_, item: Tagged | null) => {
    if (item?.$number !== undefined) return Number(item.$number)
    return fetch && item?.$array !== undefined ? fetch(item.$array) : item
  })
}
