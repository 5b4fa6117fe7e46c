import type { GpAnalysis } from './analysis'
import { compressionMethod } from './compression/method'
import type { GpFitted, Method } from './method'
import { processMethod } from './process/method'
import { sharesOf } from './sections/summaries'
import { selectionMethod } from './selection/method'

export const methods: Method[] = [compressionMethod, selectionMethod, processMethod]

/** The first method that applies. The last always does. */
export const methodOf = (analysis: GpAnalysis): Method => methods.find((method) => method.applies(analysis))!

export function sharesIn(fitted: GpFitted): Float64Array {
  const method = methodOf(fitted.analysis)
  return method.shares?.(fitted) ?? sharesOf(method.model(fitted), fitted.runtime)
}
