import { createHash } from 'node:crypto'

/** A short key that is the same for equal plain data. */
export const keyOf = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('base64url').slice(0, 22)

/** A map in order of use, the least recently used first. */
export class Recency<Value> extends Map<string, Value> {
  use(key: string, create: () => Value): Value {
    const value = this.get(key) ?? create()
    this.delete(key)
    this.set(key, value)
    return value
  }

  /** Drops all but the `count` most recent, not counting those that are still `wanted`. */
  trim(count: number, wanted: (key: string) => boolean = () => false): void {
    const spare = [...this.keys()].filter((key) => !wanted(key))
    for (const key of spare.slice(0, Math.max(spare.length - count, 0))) this.delete(key)
  }
}

/** Roughly the memory that plain data keeps alive, leaving out the buffers in `counted` and adding to them. */
export function bytesOf(value: unknown, counted = new Set<unknown>()): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? 16 + value.length : 8
  const owner = ArrayBuffer.isView(value) || value instanceof WebAssembly.Memory ? value.buffer : value
  if (counted.has(owner)) return 0
  counted.add(owner)
  if (owner !== value) return (owner as ArrayBufferLike).byteLength
  let bytes = 32
  const items = Array.isArray(value) || value instanceof Map ? value.values() : Object.values(value)
  for (const item of items) bytes += bytesOf(item, counted)
  return bytes
}
