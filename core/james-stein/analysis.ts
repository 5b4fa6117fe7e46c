import { z } from 'zod'
import { commonFields, commonViewFields } from '../analysis/common'

/** Where the estimates are pulled. Estimating that point costs `estimated` degrees of freedom. */
export const targets = {
  mean: {
    label: 'Their mean',
    help: 'For estimates of the same kind of thing, such as the rates of several hospitals. Needs four or more.',
    estimated: 1,
  },
  zero: {
    label: 'Zero',
    help: 'For effects or differences, where zero means “nothing there”. Needs three or more.',
    estimated: 0,
  },
}

export const jamesSteinAnalysis = z.strictObject({
  analysis: z.literal('james-stein'),
  ...commonFields,
  /** One for all estimates, or the column that holds each one's. */
  standardError: z.union([z.number().gt(0), z.string()]).optional(),
  towards: z.enum(['mean', 'zero']).default('mean'),
  view: z.strictObject(commonViewFields).prefault({}),
})

export type JamesSteinAnalysis = z.output<typeof jamesSteinAnalysis>
