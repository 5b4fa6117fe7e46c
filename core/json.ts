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
  // This walk is several times as quick as a reviver, which is called for every number too.
  function revive(value: unknown): unknown {
    if (typeof value !== 'object' || !value) return value
    if (Array.isArray(value)) {
      for (let i = 0; i < value.length; i++) if (typeof value[i] === 'object') value[i] = revive(value[i])
      return value
    }
    const item = value as Tagged & Record<string, unknown>
    if (item.$number !== undefined) return Number(item.$number)
    if (fetch && item.$array !== undefined) return fetch(item.$array)
    for (const key of Object.keys(item)) if (typeof item[key] === 'object') item[key] = revive(item[key])
    return item
  }
  return revive(JSON.parse(text))
}
