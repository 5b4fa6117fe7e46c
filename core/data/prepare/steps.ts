import { z } from 'zod'
import { columnType, dateOrder, decimalMark } from '../import/options'

const column = z.string()
const name = z.string().trim().min(1)
/** A row's number in the user's own sheet. */
const row = z.int().min(1)

/** One change to a table. The list of steps is the whole preparation, so undoing one is dropping it from the list. */
export const preparationStep = z.discriminatedUnion('step', [
  /** `was` lets a reloaded file show that the cell is no longer the one that was edited. */
  z.strictObject({ step: z.literal('edit'), column, row, value: z.string(), was: z.string().optional() }),
  z.strictObject({ step: z.literal('rename'), column, name }),
  z.strictObject({
    step: z.literal('type'),
    column,
    type: columnType,
    decimal: decimalMark.optional(),
    dateOrder: dateOrder.optional(),
  }),
  /** Without `column`, in every column of the file. */
  z.strictObject({ step: z.literal('missing'), column: column.optional(), codes: z.array(z.string()).min(1) }),
  z.strictObject({ step: z.literal('strays-missing'), column }),
  z.strictObject({ step: z.literal('order'), column, levels: z.array(z.string()) }),
  z.strictObject({ step: z.literal('merge'), column, levels: z.array(z.string()).min(1), into: name }),
  z.strictObject({ step: z.literal('merge-similar'), column }),
  /** Keeps the rows where `formula` is true. */
  z.strictObject({ step: z.literal('filter'), formula: z.string() }),
  z.strictObject({ step: z.literal('exclude'), rows: z.array(row).min(1) }),
  z.strictObject({ step: z.literal('compute'), name, formula: z.string() }),
  z.strictObject({
    step: z.literal('bins'),
    name,
    column,
    bins: z.union([
      z.strictObject({ by: z.enum(['count', 'width']), count: z.int().min(2).max(100) }),
      z.strictObject({ by: z.literal('cuts'), cuts: z.array(z.number()).min(1).max(99) }),
    ]),
  }),
])

export type Step = z.infer<typeof preparationStep>

/** What came of one step. */
export interface StepOutcome {
  /** The step in a sentence. */
  text: string
  /** Why the step was skipped, as when a reloaded file no longer has its column. */
  problem?: string
  /** Such as how many values the step made undefined. */
  warning?: string
}

export type StepOf<Kind extends Step['step']> = Extract<Step, { step: Kind }>
