import { z } from 'zod'
import { formatNumber } from '../report/format'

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

/**
 * The schema of a choice from `registry`, whose `kind` is `usual` if left out.
 * `extras` adds or replaces fields of single entries.
 */
export function choiceSchema<Registry extends Record<string, Choice>, Output = Chosen<Registry>>(
  registry: Registry,
  usual: keyof Registry,
  extras: Partial<Record<keyof Registry, z.ZodRawShape>> = {},
): z.ZodType<Output> {
  const [first, ...others] = Object.entries(registry).map(([kind, { parameters }]) => {
    const fields = Object.entries(parameters).map(([name, parameter]) => [name, parameterSchema(parameter)] as const)
    return z.strictObject({ kind: z.literal(kind), ...Object.fromEntries(fields), ...extras[kind] })
  })
  const withKind = (given: unknown): unknown =>
    given instanceof Object && !Array.isArray(given) ? { kind: usual, ...given } : given
  return z.preprocess(withKind, z.discriminatedUnion('kind', [first, ...others])) as z.ZodType as z.ZodType<Output>
}

/** Without trailing zeros. */
export const plainNumber = (value: number): string => formatNumber(value, 4).replace(/(\.\d*[1-9])0+$/, '$1')

/** “Hyper-g (a = 3)” */
export function withParameters({ label, parameters }: Choice, values: object): string {
  const settings = Object.entries(parameters).map(([name, parameter]) => {
    const value = (values as Record<string, number>)[name]
    return `${parameter.label.replace(/^[A-Z]/, (letter) => letter.toLowerCase())} = ${plainNumber(value)}`
  })
  return settings.length > 0 ? `${label} (${settings.join(', ')})` : label
}
