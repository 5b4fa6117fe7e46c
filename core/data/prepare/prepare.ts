import { InputError } from '../../errors'
import { sharedInt32 } from '../../numeric/shared-memory'
import { formatCount, listNames } from '../../report/format'
import { quoted } from '../import/cells'
import { withSpellingFault } from '../levels'
import type { CategoricalColumn, Column, Table } from '../table'
import { binnedColumn, computedColumn, undefinedRows } from './derive'
import { describeStep } from './describe'
import { enteredNumber, enteredText } from './entry'
import { asNumbers, evaluate, type Values } from './formula'
import { planSteps, type Plan, type Slot } from './plan'
import { repair, shownTexts, withEdits } from './repair'
import type { Step, StepOf, StepOutcome } from './steps'

class Preparation {
  readonly outcomes: StepOutcome[]
  private readonly plan: Plan
  private readonly finished = new Map<Slot, Column>()

  constructor(
    private readonly base: Table,
    steps: Step[],
  ) {
    this.outcomes = steps.map((step) => ({ text: describeStep(step) }))
    this.plan = planSteps(base.columns, steps, (index, work) => this.attempt(index, work))
  }

  run(): Table {
    for (const slot of this.plan.slots) {
      const { origin } = slot
      const first = 'kind' in origin ? origin : this.attempt(origin.index, () => this.derive(origin))
      if (first)
        this.finished.set(slot, this.change(first.name === slot.name ? first : renamed(first, slot.name), slot))
    }
    const excluded = this.plan.filters.length ? sharedInt32(this.base.rowCount) : undefined
    for (const filter of this.plan.filters) this.attempt(filter.index, () => this.exclude(filter, excluded!))
    const sentences = this.outcomes.map(({ text, problem, warning }) =>
      problem ? `Not applied: ${text} ${problem}` : [text, warning].filter(Boolean).join(' '),
    )
    // Stray text harms no analysis once its rows are left out.
    const isExcused = (column: Column): boolean =>
      column.kind === 'numeric' && !!column.strays?.rows.every((row) => excluded?.[row])
    const columns = [...this.finished.values()].map((column) =>
      isExcused(column) ? { ...column, fault: undefined } : column,
    )
    return { ...this.base, columns, excluded, preparation: [...this.base.preparation, ...sentences] }
  }

  /** A step that cannot be applied is skipped, and its outcome says why. */
  private attempt<Result>(index: number, work: () => Result): Result | undefined {
    try {
      return work()
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      this.outcomes[index].problem = error.message
    }
  }

  private inputsOf(index: number): Map<string, Column> {
    const inputs = [...this.plan.readings.get(index)!.inputs].map(([name, slot]): [string, Column] => {
      const column = this.finished.get(slot)
      if (!column || column.fault) throw new InputError(column?.fault ?? `“${slot.name}” could not be computed.`)
      return [name, column]
    })
    return new Map(inputs)
  }

  private valuesOf(index: number, inputs = this.inputsOf(index)): Values {
    return evaluate(this.plan.readings.get(index)!.node, {
      rowCount: this.base.rowCount,
      column: (name) => inputs.get(name)!,
    })
  }

  private derive(step: Exclude<Slot['origin'], Column>): Column {
    const inputs = this.inputsOf(step.index)
    if (step.step === 'bins') return binnedColumn(inputs.get(step.column)!, step)
    const column = computedColumn(step.name, this.valuesOf(step.index, inputs), this.base)
    const rows = undefinedRows(column, [...inputs.values()], this.base.rowCount)
    if (rows.length) {
      const where = listNames(
        rows.map((row) => String(this.base.sheetRows[row])),
        5,
      )
      const count = formatCount(rows.length, 'value is', 'values are')
      this.outcomes[step.index].warning =
        `${count} undefined, and so missing: ${rows.length === 1 ? 'row' : 'rows'} ${where}.`
    }
    return column
  }

  private change(first: Column, { changes }: Slot): Column {
    let column = first
    const edits = new Map<number, string>()
    for (const step of changes) {
      if (step.step === 'edit') {
        this.attempt(step.index, () => edits.set(this.editedRow(column, step, edits), step.value))
        continue
      }
      column = withEdits(column, edits, this.base)
      edits.clear()
      // Text that was made from numbers has decimal points.
      const wanted = step.step === 'type' && first.kind === 'numeric' ? { decimal: '.' as const, ...step } : step
      const repaired = this.attempt(step.index, () => repair(column, wanted, this.base))
      column = repaired?.column ?? column
      if (repaired?.warning) this.outcomes[step.index].warning = repaired.warning
    }
    column = withEdits(column, edits, this.base)
    const wasMisspelt = column.kind === 'categorical' && column.fault && !column.ambiguous
    return wasMisspelt && changes.length
      ? withSpellingFault(column as CategoricalColumn, this.base.source.name)
      : column
  }

  /** The index of the row that an edit may change. */
  private editedRow(column: Column, { row, value, was }: StepOf<'edit'>, earlier: Map<number, string>): number {
    const index = this.base.sheetRows.indexOf(row)
    if (index < 0) throw new InputError(`Row ${row} holds no data.`)
    if (column.kind === 'numeric') enteredNumber(value, !!column.date)
    const now = earlier.has(index) ? was : shownTexts(column)(index)
    if (was !== undefined && now !== was && now !== enteredText(value)) {
      throw new InputError(`That cell now holds ${now ? quoted(now) : 'nothing'}, so it was left as it is.`)
    }
    return index
  }

  private exclude(step: Plan['filters'][number], excluded: Int32Array): void {
    const { sheetRows, preparation } = this.base
    const listed = new Set(step.step === 'exclude' ? step.rows : [])
    const keeps =
      step.step === 'filter'
        ? asNumbers(this.valuesOf(step.index))
        : (i: number) => Number(!listed.delete(sheetRows[i]))
    let [count, untold] = [0, 0]
    for (let i = 0; i < excluded.length; i++) {
      const kept = keeps(i)
      if (kept || excluded[i]) continue
      excluded[i] = preparation.length + step.index + 1
      count++
      if (Number.isNaN(kept)) untold++
    }
    const outcome = this.outcomes[step.index]
    if (step.step === 'filter') outcome.text += ` That leaves out ${formatCount(count, 'row')}.`
    if (untold) outcome.warning = `In ${formatCount(untold, 'of them', 'of them')} the test is missing or undefined.`
    if (listed.size) outcome.warning = `No data in row ${listNames([...listed].map(String))}.`
  }
}

/** A fault begins with the column's name. */
function renamed(column: Column, name: string): Column {
  const fault = column.fault && `“${name}”${column.fault.slice(column.name.length + 2)}`
  return { ...column, name, ...(fault && { fault }) }
}

/** Applies the steps to the table as imported, and gives one outcome for each. */
export function prepare(base: Table, steps: Step[]): { table: Table; outcomes: StepOutcome[] } {
  if (steps.length === 0) return { table: base, outcomes: [] }
  const preparation = new Preparation(base, steps)
  return { table: { ...preparation.run(), origin: { columns: base.columns, steps } }, outcomes: preparation.outcomes }
}
