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

/** A number that the user can set on a prior or a kernel. Forms and validation both derive from it. */
export interface Parameter {
  label: string
  default: number
  /** Exclusive bounds. */
  above: number
  below?: number
  help?: string
}

/** The user-facing half of an entry in a registry of priors or kernels. */
export interface Choice {
  label: string
  /** One or two sentences on when to use it. */
  help: string
  /** A full reference, for the report. */
  citation?: string
  parameters: Record<string, Parameter>
}

/** An entry without parameters. */
export const plainChoice = (label: string, help: string, citation?: string): Choice => ({
  label,
  help,
  citation,
  parameters: {},
})

/** One registry entry with its parameters filled in, such as `{ kind: 'hyper-g', a: 3 }`. */
export type Chosen<Registry extends Record<string, Choice>> = {
  [Kind in keyof Registry]: { kind: Kind } & Record<keyof Registry[Kind]['parameters'], number>
}[keyof Registry]

function parameterSchema({ above, below, default: value }: Parameter): z.ZodDefault<z.ZodNumber> {
  const bounded = z.number().gt(above)
  return (below === undefined ? bounded : bounded.lt(below)).default(value)
}

/** The schema of a choice from `registry`. `extras` adds or replaces fields of single entries. */
export function choiceSchema<Registry extends Record<string, Choice>, Output = Chosen<Registry>>(
  registry: Registry,
  extras: Partial<Record<keyof Registry, z.ZodRawShape>> = {},
): z.ZodType<Output> {
  const [first, ...others] = Object.entries(registry).map(([kind, { parameters }]) => {
    const fields = Object.entries(parameters).map(([name, parameter]) => [name, parameterSchema(parameter)] as const)
    return z.strictObject({ kind: z.literal(kind), ...Object.fromEntries(fields), ...extras[kind] })
  })
  return z.discriminatedUnion('kind', [first, ...others]) as z.ZodType as z.ZodType<Output>
}
