import { InputError } from '../../errors'
import { quoted } from '../import/cells'
import { parseNumber } from '../import/numbers'
import { relevel, SHORTEST_MISSPELT, spellingKey } from '../levels'
import type { CategoricalColumn, Column, NumericColumn, Table } from '../table'
import { binnedColumn, computedColumn } from './derive'
import { evaluate } from './formula'
import { planSteps, type Slot } from './plan'
import { columnFromTexts, repair, shownTexts } from './repair'

/** The names that the second file lacks, as the first file has them. */
export class AbsentColumns {
  constructor(readonly names: string[]) {}
}

/** One file may read “01” or “5%” as a number while the other keeps it as text. */
function levelKey(text: string): string {
  const number = parseNumber(text, '.') ?? parseNumber(text, ',')
  if (number) return String(number.value)
  return text.length < SHORTEST_MISSPELT ? text : spellingKey(text)
}

/** Finds a text among `known`: as it is, or else as the only one with the same key. */
function matcher(known: string[], keyOf: (text: string) => string): (text: string) => string | undefined {
  const exact = new Set(known)
  let byKey: Map<string, string | undefined> | undefined
  return (text) => {
    if (exact.has(text)) return text
    if (!byKey) {
      byKey = new Map()
      for (const candidate of exact) byKey.set(keyOf(candidate), byKey.has(keyOf(candidate)) ? undefined : candidate)
    }
    return byKey.get(keyOf(text))
  }
}

/** With the `known` levels first and spelt as they are there. */
function asCategories(column: Column, known: string[], file: Table, keyOf = levelKey): CategoricalColumn {
  const { name, codes, levels } = (
    column.kind === 'categorical'
      ? column
      : columnFromTexts(column.name, shownTexts(column), { type: 'categorical' }, file)
  ) as CategoricalColumn
  const find = matcher(known, keyOf)
  const spelt = (level: string): string => find(level) ?? level
  return relevel({ name, kind: 'categorical', codes, levels }, [...new Set([...known, ...levels.map(spelt)])], spelt)
}

function asNumeric(column: Column, { date }: NumericColumn, file: Table): Column {
  if (column.kind === 'numeric' && (!date || column.date)) return column
  return columnFromTexts(column.name, shownTexts(column), { type: date ? 'date' : 'numeric' }, file)
}

/** The column in the type that the first file gave it. A few rows say little about a column's type. */
function conform(column: Column, model: Column, file: Table): Column {
  if (model.kind === 'label') return column
  if (model.kind === 'categorical') return asCategories(column, model.levels, file)
  const numeric = asNumeric(column, model, file)
  if (numeric.fault) throw new InputError(numeric.fault)
  if (numeric.kind !== 'numeric' || !numeric.date === !model.date) return numeric
  const held = `${quoted(column.name)} in ${file.source.name} holds dates, but the analysis was fitted to plain numbers`
  throw new InputError(`${held}. Write it in the same way in both files.`)
}

/** Edits of single cells belong to the first file's rows, and are not repeated. */
function withRepairs(found: Column, { changes }: Slot, model: Column, file: Table): Column {
  const merged = changes.flatMap((step) => (step.step === 'merge' ? step.levels : []))
  const known = [...merged, ...(model.kind === 'categorical' ? model.levels : [])]
  return changes.reduce((column, step) => {
    if (step.step === 'merge-similar') return asCategories(column, known, file, spellingKey)
    if (step.step === 'merge') return repair(asCategories(column, known, file), step, file).column
    if (step.step === 'strays-missing' && model.kind === 'numeric') {
      return repair(asNumeric(column, model, file), step, file).column
    }
    return step.step === 'missing' || step.step === 'type' ? repair(column, step, file).column : column
  }, found)
}

/**
 * Finds a table's columns in a second file by name, through the table's preparation: renamed, repaired and computed
 * alike, with the first file's means, standard deviations and cut points.
 */
export function counterparts(table: Table, file: Table): (name: string) => Column | AbsentColumns {
  const { columns, steps } = table.origin ?? { columns: table.columns, steps: [] }
  const { slots, readings } = planSteps(columns, steps, (_, place) => {
    try {
      place()
    } catch (error) {
      if (!(error instanceof InputError)) throw error
    }
  })
  const slotOf = new Map(slots.map((slot) => [slot.name, slot]))
  const [models, given] = [table, file].map((of) => new Map(of.columns.map((column) => [column.name, column])))
  const taken = new Set([...columns.map(({ name }) => name), ...models.keys()])
  const findLoosely = matcher(
    [...given.keys()].filter((name) => !taken.has(name)),
    spellingKey,
  )
  const inFile = (name: string): Column | undefined => given.get(given.has(name) ? name : findLoosely(name)!)
  const made = new Map<Slot, Column | AbsentColumns>()

  function derive(step: Exclude<Slot['origin'], Column>): Column | AbsentColumns {
    const { node, inputs } = readings.get(step.index)!
    const absent = [...inputs.values()].map(counterpart).filter((input) => input instanceof AbsentColumns)
    if (absent.length > 0) return new AbsentColumns([...new Set(absent.flatMap(({ names }) => names))])
    const column = (name: string): Column => counterpart(inputs.get(name)!) as Column
    const model = (name: string): Column => models.get(inputs.get(name)!.name)!
    if (step.step === 'bins')
      return binnedColumn(column(step.column), step, (model(step.column) as NumericColumn).values)
    const reference = { rowCount: table.rowCount, column: model }
    return computedColumn(step.name, evaluate(node, { rowCount: file.rowCount, column, reference }), file)
  }

  function make(slot: Slot): Column | AbsentColumns {
    const { origin, name } = slot
    const fromOrigin = 'kind' in origin ? (inFile(origin.name) ?? new AbsentColumns([origin.name])) : derive(origin)
    const found = fromOrigin instanceof AbsentColumns ? (inFile(name) ?? fromOrigin) : fromOrigin
    if (found instanceof AbsentColumns) return found
    const model = models.get(name)
    if (!model) throw new InputError(`${quoted(name)} could not be computed.`)
    return conform(withRepairs(found, slot, model, file), model, file)
  }

  function counterpart(slot: Slot): Column | AbsentColumns {
    if (!made.has(slot)) made.set(slot, make(slot))
    return made.get(slot)!
  }
  return (name) => counterpart(slotOf.get(name)!)
}
