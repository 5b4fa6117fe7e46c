import { cellText, dateText, type Column, type LabelColumn, type Table } from '../data/table'
import { InputError } from '../errors'
import { sharedColumns } from '../numeric/shared-memory'
import type { Points } from './engine'

/** Which columns an analysis reads. */
export interface Roles {
  response?: string
  predictors?: string[]
  factors?: string[]
  weights?: string
  standardErrors?: string
}

export interface Predictor {
  name: string
  /** In shared memory, and never written to. For a factor, indexes into `levels`. */
  values: Float64Array
  /** A factor's levels. In a subset of the sample, some may have no rows. */
  levels?: string[]
  /** The values are days since 1 January 1970. */
  date?: boolean
}

/** The complete, finite rows of the columns in use: all that an engine sees of the data. */
export interface Sample {
  response: { name: string; values: Float64Array }
  predictors: Predictor[]
  /** Positive precision weights. */
  weights?: { name: string; values: Float64Array }
  /** The response's known, positive standard errors. */
  standardErrors?: { name: string; values: Float64Array }
  /** Each row's index in the table. */
  rows: Int32Array
  /** Rows left out. One with several blanks counts under each of their columns. */
  dropped: { total: number; filtered: number; zeroWeight: number; missing: { column: string; rows: number }[] }
}

type Variable = Exclude<Column, LabelColumn>

const MIN_ROWS = 3

export function columnFinder(table: Table): (name: string) => Column {
  const byName = new Map(table.columns.map((column) => [column.name, column]))
  return (name) => {
    const column = byName.get(name)
    if (column?.fault) throw new InputError(column.fault)
    if (column) return column
    const fold = (text: string): string => text.normalize().trim().toLowerCase()
    const alike = table.columns.filter((other) => fold(other.name) === fold(name))
    const shown = (alike.length ? alike : table.columns).slice(0, 12).map((other) => `“${other.name}”`)
    const remedy = alike.length ? `Did you mean ${shown.join(' or ')}?` : `Its columns include ${shown.join(', ')}.`
    throw new InputError(`${table.source.name} has no column “${name}”. ${remedy}`)
  }
}

const isBlankColumn = (column: Variable): boolean =>
  column.kind === 'numeric' ? column.values.every(Number.isNaN) : column.levels.length === 0

function predictorNames(table: Table, { response, predictors, weights }: Roles): string[] {
  if (predictors) return [...new Set(predictors)]
  const usable = table.columns.filter((column) => column.kind !== 'label' && !isBlankColumn(column))
  return usable.map((column) => column.name).filter((name) => name !== response && name !== weights)
}

function numbersOf(column: Column, role: string): Float64Array {
  if (column.kind === 'numeric') return column.values
  const example = cellText(column, 0) && ` such as “${cellText(column, 0)}”`
  throw new InputError(`The ${role} “${column.name}” holds text${example}. Choose a numeric column.`)
}

function asPredictor(column: Column): Variable {
  if (column.kind !== 'label') return column
  const remedy = 'Leave it out, or change its type to categories.'
  throw new InputError(`“${column.name}” holds labels that name the rows, so it cannot be a predictor. ${remedy}`)
}

/** Marks the rows where `column` is blank, and counts them. */
function markBlanks(column: Variable, table: Table, unusable: Uint8Array): number {
  const { excluded } = table
  const numeric = column.kind === 'numeric'
  const cells = numeric ? column.values : column.codes
  let blanks = 0
  for (let i = 0; i < cells.length; i++) {
    if ((numeric ? Number.isFinite(cells[i]) : cells[i] >= 0) || excluded?.[i]) continue
    if (Math.abs(cells[i]) === Infinity) {
      const cell = `“${column.name}” is infinite in row ${table.sheetRows[i]} of ${table.source.name}`
      throw new InputError(`${cell}. Correct or clear that cell, or leave the column out.`)
    }
    unusable[i] = 1
    blanks++
  }
  return blanks
}

function usableRows(table: Table, columns: Variable[], weights?: Column): Pick<Sample, 'rows' | 'dropped'> {
  const unusable = new Uint8Array(table.rowCount)
  const missing = columns.map((column) => ({ column: column.name, rows: markBlanks(column, table, unusable) }))
  const weightValues = weights && numbersOf(weights, 'weight')
  const rows = new Int32Array(table.rowCount)
  let [used, filtered, zeroWeight] = [0, 0, 0]
  for (let i = 0; i < table.rowCount; i++) {
    if (table.excluded?.[i]) filtered++
    else if (unusable[i]) continue
    else if (!weightValues || weightValues[i] > 0) rows[used++] = i
    else if (weightValues[i] === 0) zeroWeight++
    else {
      const cell = `The weight “${weights.name}” is ${weightValues[i]} in row ${table.sheetRows[i]}`
      throw new InputError(`${cell}. Weights must be zero or more: correct that cell or choose another column.`)
    }
  }
  const dropped = { total: table.rowCount - used, filtered, zeroWeight, missing: missing.filter((m) => m.rows > 0) }
  return { rows: rows.subarray(0, used), dropped }
}

function copyRows(source: Float64Array | Int32Array, rows: Int32Array, copy: Float64Array): Float64Array {
  for (let i = 0; i < rows.length; i++) copy[i] = source[rows[i]]
  return copy
}

/** The given rows, in ascending order, of each array. One that is already just that is shared rather than copied. */
export function gather(sources: (Float64Array | Int32Array)[], rows: Int32Array): Float64Array[] {
  const isReady = (source: Float64Array | Int32Array): source is Float64Array =>
    source instanceof Float64Array && source.length === rows.length && source.buffer instanceof SharedArrayBuffer
  const copies = sharedColumns(sources.filter((source) => !isReady(source)).length, rows.length)
  let next = 0
  return sources.map((source) => (isReady(source) ? source : copyRows(source, rows, copies[next++])))
}

/** The name of the level that a column's code or number stands for. */
export function levelText(column: Column, cell: number): string {
  if (column.kind === 'categorical') return column.levels[cell]
  return column.kind === 'numeric' && column.date ? dateText(cell) : String(cell)
}

/** Recodes values to the levels that occur, in the column's order. */
function toFactor(column: Variable, values: Float64Array): Predictor {
  const present = [...new Set(values)].sort((a, b) => a - b)
  const codeOf = new Map(present.map((value, code) => [value, code]))
  const [codes] = sharedColumns(1, values.length)
  for (let i = 0; i < values.length; i++) codes[i] = codeOf.get(values[i])!
  const levels = present.map((value) => levelText(column, value))
  return { name: column.name, values: codes, levels }
}

function requireEnoughRows(table: Table, { rows, dropped }: Pick<Sample, 'rows' | 'dropped'>): void {
  if (rows.length >= MIN_ROWS) return
  const [worst] = dropped.missing.toSorted((a, b) => b.rows - a.rows)
  const remedy = worst
    ? `“${worst.column}” is blank in ${worst.rows} of ${table.rowCount} rows: fill it in or leave it out.`
    : `Add rows${dropped.filtered ? ' or loosen the filter' : ''}.`
  throw new InputError(
    `Too few rows: ${table.source.name} has ${rows.length} complete, and at least ${MIN_ROWS} are needed. ${remedy}`,
  )
}

function requirePositiveErrors(table: Table, column: Column, rows: Int32Array): void {
  const errors = numbersOf(column, 'standard error')
  const row = rows.find((i) => errors[i] <= 0)
  if (row === undefined) return
  const cell = `The standard error “${column.name}” is ${errors[row]} in row ${table.sheetRows[row]}`
  throw new InputError(`${cell}. Standard errors must be above zero: correct that cell or exclude the row.`)
}

export function takeSample(table: Table, roles: Roles): Sample {
  if (roles.response === undefined) throw new InputError('Choose a response: the numeric column to explain.')
  const find = columnFinder(table)
  const response = find(roles.response)
  const weights = roles.weights === undefined ? undefined : find(roles.weights)
  const errors = roles.standardErrors === undefined ? undefined : find(roles.standardErrors)
  const predictors = predictorNames(table, roles).map(find).map(asPredictor)
  const factors = new Set(roles.factors?.map(find))
  if (predictors.some((column) => column === response)) {
    throw new InputError(`“${response.name}” is the response, so it cannot also be a predictor. Remove it from one.`)
  }
  numbersOf(response, 'response')
  if (weights) numbersOf(weights, 'weight')
  if (errors) numbersOf(errors, 'standard error')

  const columns = [response, ...predictors, weights, errors].filter((column) => column !== undefined).map(asPredictor)
  const { rows, dropped } = usableRows(table, [...new Set(columns)], weights)
  requireEnoughRows(table, { rows, dropped })
  if (errors) requirePositiveErrors(table, errors, rows)
  const [y, ...others] = gather(
    columns.map((column) => (column.kind === 'numeric' ? column.values : column.codes)),
    rows,
  )
  if (y.every((value) => value === y[0])) {
    throw new InputError(
      `The response “${response.name}” is constant: it is ${y[0]} in all ${y.length} rows used. Choose a column that varies.`,
    )
  }
  return {
    response: { name: response.name, values: y },
    predictors: predictors.map((column, j) =>
      column.kind !== 'numeric' || factors.has(column)
        ? toFactor(column, others[j])
        : { name: column.name, values: others[j], ...(column.date && { date: true }) },
    ),
    weights: weights && { name: weights.name, values: others[predictors.length] },
    standardErrors: errors && { name: errors.name, values: others.at(-1)! },
    rows,
    dropped,
  }
}

/** The sample at the given positions, as for one fold. Factors keep all their levels. It overwrites `room`, if given. */
export function subsample(sample: Sample, positions: Int32Array, room?: Float64Array[]): Sample {
  const { response, predictors, weights } = sample
  const sources = [response, ...predictors, ...(weights ? [weights] : [])].map((variable) => variable.values)
  const copies = room ?? sharedColumns(sources.length, positions.length)
  const [y, ...others] = sources.map((source, j) =>
    copyRows(source, positions, copies[j].subarray(0, positions.length)),
  )
  return {
    ...sample,
    response: { ...response, values: y },
    predictors: predictors.map((predictor, j) => ({ ...predictor, values: others[j] })),
    weights: weights && { ...weights, values: others[predictors.length] },
    rows: positions.map((position) => sample.rows[position]),
  }
}

export const meanWeightOf = ({ weights }: Sample): number =>
  weights ? weights.values.reduce((sum, weight) => sum + weight, 0) / weights.values.length : 1

/** The sample's own rows, as places to predict at. */
export const pointsOf = ({ rows, predictors, weights }: Sample): Points => ({
  count: rows.length,
  values: predictors.map(({ values }) => values),
  weights: weights?.values,
})
