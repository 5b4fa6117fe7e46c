import { z } from 'zod'

/** Of the intervals in the command line's JSON. */
export const RESULT_LEVEL = 0.95

/** The fields of every kind of analysis. A missing `response` is an analysis that the user is still setting up. */
export const commonFields = {
  title: z.string().optional(),
  response: z.string().optional(),
  seed: z.int().default(1),
}

export const regressionFields = {
  ...commonFields,
  /** Every other column but labels and weights, if absent. */
  predictors: z.array(z.string()).optional(),
  /** Numeric columns to treat as categories. */
  factors: z.array(z.string()).default([]),
}

/** `view` holds the choices that change how a fit is shown, and never the fit itself. */
export const commonViewFields = {
  level: z.number().min(0.5).max(0.999).default(0.95),
  /** Ids of the on-demand sections that the user has opened. They are part of the exported report. */
  open: z.array(z.string()).default([]),
}

export const regressionViewFields = {
  ...commonViewFields,
  /** Typed predictor values, as pairs because a column may have any name. */
  whatIf: z.array(z.tuple([z.string(), z.union([z.number(), z.string()])])).default([]),
  /** The predictor along which the what-if plot runs. */
  whatIfAxis: z.string().optional(),
  folds: z.int().min(2).max(50).default(10),
}

/** What the shared sections read of any analysis that predicts. */
export interface RegressionAnalysis {
  analysis: string
  seed: number
  view: z.output<z.ZodObject<typeof regressionViewFields>>
}

/** What a fit depends on: all of an analysis but how it is named and shown. */
export const fitSettings = (analysis: object): object => ({ ...analysis, title: undefined, view: undefined })
