import { InputError } from '../../errors'
import type { Column } from '../table'
import type { Repair } from './repair'
import type { Step, StepOf } from './steps'
import { namesIn, parseFormula, type Node } from './syntax'

/** A step with its place in the list. */
export type Numbered<Kind> = Kind & { index: number }

/** One column through all its renamings. */
export interface Slot {
  name: string
  origin: Column | Numbered<StepOf<'compute' | 'bins'>>
  changes: Numbered<Repair | StepOf<'edit'>>[]
}

export interface Plan {
  /** A computed column comes after all that it reads. */
  slots: Slot[]
  filters: Numbered<StepOf<'filter' | 'exclude'>>[]
  /** By a step's index: its formula, and the columns that its names meant when it was written. */
  readings: Map<number, { node: Node; inputs: Map<string, Slot> }>
}

/**
 * Sorts the steps by the column that they change. Each column is then finished before any formula reads it, so a
 * corrected cell also reaches the columns and filters that were made from it earlier.
 */
export function planSteps(columns: Column[], steps: Step[], attempt: (index: number, work: () => void) => void): Plan {
  const slots = columns.map((column): Slot => ({ name: column.name, origin: column, changes: [] }))
  const plan: Plan = { slots, filters: [], readings: new Map() }
  const byName = new Map(slots.map((slot) => [slot.name, slot]))

  function find(name: string): Slot {
    const slot = byName.get(name)
    if (slot) return slot
    throw new InputError(`There is no column “${name}”.`)
  }
  function requireFree(name: string): void {
    if (byName.has(name)) throw new InputError(`There is already a column “${name}”. Choose another name.`)
  }
  function bind(index: number, node: Node): void {
    plan.readings.set(index, { node, inputs: new Map(namesIn(node).map((name) => [name, find(name)])) })
  }

  function place(step: Numbered<Step>): void {
    if (step.step === 'rename') {
      const slot = find(step.column)
      if (step.name !== slot.name) requireFree(step.name)
      byName.delete(slot.name)
      byName.set((slot.name = step.name), slot)
    } else if (step.step === 'compute' || step.step === 'bins') {
      requireFree(step.name)
      bind(step.index, step.step === 'bins' ? { type: 'Identifier', name: step.column } : parseFormula(step.formula))
      const slot: Slot = { name: step.name, origin: step, changes: [] }
      slots.push(slot)
      byName.set(slot.name, slot)
    } else if (step.step === 'filter' || step.step === 'exclude') {
      if (step.step === 'filter') bind(step.index, parseFormula(step.formula))
      plan.filters.push(step)
    } else {
      const targets = step.column === undefined ? slots.slice(0, columns.length) : [find(step.column)]
      for (const slot of targets) slot.changes.push(step)
    }
  }
  for (const [index, step] of steps.entries()) attempt(index, () => place({ ...step, index }))
  return plan
}
