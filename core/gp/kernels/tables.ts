import { tabulate } from '../../numeric/dense'
import { BoundedCache } from '../../remember'
import { kernelShape, type Kernel, type Shape } from './kernels'

const MAX_CACHED = 24
const cache = new BoundedCache<string, Float64Array>(MAX_CACHED)

/** A kernel's correlation or slope, ready for `applyTable`. */
export function kernelTable(kernel: Kernel, part: keyof Shape): Float64Array {
  return cache.get(part + Object.values(kernel).join(), () => {
    const f = kernelShape(kernel)[part]
    // A rough kernel's slope is infinite at 0, where it only ever multiplies a distance of 0.
    return tabulate((s) => (s === 0 && !Number.isFinite(f(0)) ? 0 : f(s)))
  })
}
