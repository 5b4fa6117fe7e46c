/** Computes a value once for each owner, and keeps it for as long as the owner lives. */
export function oncePer<Args extends unknown[], Value>(
  ownerOf: (...args: Args) => object,
  compute: (...args: Args) => Value,
): (...args: Args) => Value {
  const known = new WeakMap<object, Value>()
  return (...args) => {
    const owner = ownerOf(...args)
    if (!known.has(owner)) known.set(owner, compute(...args))
    return known.get(owner)!
  }
}

/** Keeps one value for each owner: the one that was last asked for. */
export class LatestPer<Value> {
  private readonly known = new WeakMap<object, { key: unknown[]; value: Value }>()

  get(owner: object, key: unknown[], compute: () => Value): Value {
    const latest = this.known.get(owner)
    if (latest?.key.every((part, i) => part === key[i])) return latest.value
    const value = compute()
    this.known.set(owner, { key, value })
    return value
  }
}

/** A cache that empties itself when full, which costs less than tracking what was used last. */
export class BoundedCache<Key, Value extends object | number> {
  private readonly known = new Map<Key, Value>()

  constructor(private readonly capacity: number) {}

  get(key: Key, compute: (key: Key) => Value): Value {
    let value = this.known.get(key)
    if (value === undefined) {
      if (this.known.size >= this.capacity) this.known.clear()
      this.known.set(key, (value = compute(key)))
    }
    return value
  }
}
