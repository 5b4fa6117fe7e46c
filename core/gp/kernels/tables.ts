import { tabulate } from '../../numeric/dense'
import { kernelShape, type Kernel, type Shape } from './kernels'

const MAX_CACHED = 24
const cache = new Map<string, Float64Array>()

/** A kernel's correlation or slope, ready for `applyTable`. */
export function kernelTable(kernel: Kernel, part: keyof Shape): Float64Array {
  const key = part + Object.values(kernel).join()
  let table = cache.get(key)
  if (table) return table
  if (cache.size >= MAX_CACHED) cache.clear()
  const f = kernelShape(kernel)[part]
  // A rough kernel's slope is infinite at 0, where it only ever multiplies a distance of 0.
  table = tabulate((s) => (s === 0 && !Number.isFinite(f(0)) ? 0 : f(s)))
  cache.set(key, table)
  return table
}
