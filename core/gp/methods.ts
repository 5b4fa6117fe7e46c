import type { GpAnalysis } from './analysis'
import type { Method } from './method'
import { processMethod } from './process/method'

// prettier-ignore
export const methods: Method[] = [

  processMethod,
]

/** The first method that applies. The last always does. */
export const methodOf = (analysis: GpAnalysis): Method => methods.find((method) => method.applies(analysis))!
