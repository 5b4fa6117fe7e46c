import type { GpAnalysis } from './analysis'
import { compressionMethod } from './compression/method'
import type { Method } from './method'
import { processMethod } from './process/method'

// prettier-ignore
export const methods: Method[] = [
  compressionMethod,

  processMethod,
]

/** The first method that applies. The last always does. */
export const methodOf = (analysis: GpAnalysis): Method => methods.find((method) => method.applies(analysis))!
