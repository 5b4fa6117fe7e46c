import { columnFinder } from '../data/find-column'
import { isNumberText } from '../data/import/numbers'
import { cellText, type Column, type LabelColumn, type NumericColumn, type Table } from '../data/table'
import { InputError } from '../errors'
import { sharedColumns } from '../numeric/shared-memory'
import { gather, levelText, MIN_ROWS, requireVariation, type Predictor, type Roles, type Sample } from './sample'

type Variable = Exclude<Column, LabelColumn>

const isBlankColumn = (column: Variable): boolean =>
  column.kind === 'numeric' ? column.values.every(Number.isNaN) : column.levels.length === 0

function predictorNames(table: Table, { response, predictors, weights }: Roles): string[] {
  if (predictors) return [...new Set(predictors)]
  const usable = table.columns.filter((column) => column.kind !== 'label' && (column.fault || !isBlankColumn(column)))
  return usable.map((column) => column.name).filter((name) => name !== response && name !== weights)
}

function asNumeric(column: Column, role: string): NumericColumn {
  if (column.kind === 'numeric') return column
  const first = cellText(column, 0)
  if (column.kind === 'label' && isNumberText(first)) {
    const remedy = 'Choose another column, or change its type to numbers (import option “types”).'
    throw new InputError(`The ${role} “${column.name}” was read as labels that name the rows. ${remedy}`)
  }
  const example = first && ` such as “${first}”`
  throw new InputError(`The ${role} “${column.name}” holds text${example}. Choose a numeric column.`)
}

function asPredictor(column: Column): Variable {
  if (column.kind !== 'label') return column
  const remedy = 'Leave it out, or change its type (import option “types”).'
  throw new InputError(`“${column.name}” holds labels that name the rows, so it cannot be a predictor. ${remedy}`)
}

/** Marks the rows where `column` is blank, and counts them. */
function markBlanks(column: Variable, table: Table, unusable: Uint8Array): number {
  let blanks = 0
  function mark(row: number): void {
    if (table.excluded?.[row]) return
    if (column.kind === 'numeric' && !Number.isNaN(column.values[row])) {
      const cell = `“${column.name}” is infinite in row ${table.sheetRows[row]} of ${table.source.name}`
      throw new InputError(`${cell}. Correct or clear that cell, or leave the column out.`)
    }
    unusable[row] = 1
    blanks++
  }
  if (column.kind === 'numeric') {
    const { values } = column
    for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) mark(i)
  } else {
    const { codes } = column
    for (let i = 0; i < codes.length; i++) if (codes[i] < 0) mark(i)
  }
  return blanks
}

function usableRows(table: Table, columns: Variable[], weights?: NumericColumn): Pick<Sample, 'rows' | 'dropped'> {
  const unusable = new Uint8Array(table.rowCount)
  const missing = columns.map((column) => ({ column: column.name, rows: markBlanks(column, table, unusable) }))
  const rows = new Int32Array(table.rowCount)
  let [used, filtered, zeroWeight] = [0, 0, 0]
  for (let i = 0; i < table.rowCount; i++) {
    if (table.excluded?.[i]) filtered++
    else if (unusable[i]) continue
    else if (!weights || weights.values[i] > 0) rows[used++] = i
    else if (weights.values[i] === 0) zeroWeight++
    else {
      const cell = `The weight “${weights.name}” is ${weights.values[i]} in row ${table.sheetRows[i]}`
      throw new InputError(`${cell}. Weights must be zero or more: correct that cell or choose another column.`)
    }
  }
  const dropped = { total: table.rowCount - used, filtered, zeroWeight, missing: missing.filter((m) => m.rows > 0) }
  return { rows: rows.subarray(0, used), dropped }
}

/** Recodes the given rows to the levels that occur in them, in the column's order. */
function toFactor(column: Variable, rows: Int32Array, codes: Float64Array): Predictor {
  const cells = column.kind === 'numeric' ? column.values : column.codes
  const codeOf = new Map<number, number>()
  for (let i = 0; i < rows.length; i++) {
    const cell = cells[rows[i]]
    codes[i] = codeOf.get(cell) ?? codeOf.set(cell, codeOf.size).size - 1
  }
  const present = [...codeOf.keys()].sort((a, b) => a - b)
  const places = new Int32Array(present.length)
  present.forEach((cell, place) => (places[codeOf.get(cell)!] = place))
  for (let i = 0; i < codes.length; i++) codes[i] = places[codes[i]]
  return { name: column.name, values: codes, levels: present.map((cell) => levelText(column, cell)) }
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

function requirePositiveErrors(table: Table, { name, values: errors }: NumericColumn, rows: Int32Array): void {
  const row = rows.find((i) => errors[i] <= 0)
  if (row === undefined) return
  const cell = `The standard error “${name}” is ${errors[row]} in row ${table.sheetRows[row]}`
  throw new InputError(`${cell}. Standard errors must be above zero: correct that cell or exclude the row.`)
}

function requireOneRole(response: Column, others: (Column | undefined)[], role: string): void {
  if (!others.includes(response)) return
  throw new InputError(`“${response.name}” is the response, so it cannot also be ${role}. Remove it from one.`)
}

export function takeSample(table: Table, roles: Roles): Sample {
  if (roles.response === undefined) throw new InputError('Choose a response: the numeric column to explain.')
  const find = columnFinder(table)
  const response = asNumeric(find(roles.response), 'response')
  const weights = roles.weights === undefined ? undefined : asNumeric(find(roles.weights), 'weight')
  const errors =
    roles.standardErrors === undefined ? undefined : asNumeric(find(roles.standardErrors), 'standard error')
  const predictors = predictorNames(table, roles).map(find).map(asPredictor)
  const named = new Set(roles.factors?.map(find))
  requireOneRole(response, predictors, 'a predictor')
  requireOneRole(response, [weights], 'the weights')

  const measures = [response, weights, errors].filter((column) => column !== undefined)
  const { rows, dropped } = usableRows(table, [...new Set([...measures, ...predictors])], weights)
  requireEnoughRows(table, { rows, dropped })
  if (errors) requirePositiveErrors(table, errors, rows)

  const isNumbers = (column: Variable): column is NumericColumn => column.kind === 'numeric' && !named.has(column)
  const numeric = [...measures, ...predictors.filter(isNumbers)]
  const gathered = gather(
    numeric.map(({ values }) => values),
    rows,
  )
  const valuesOf = new Map(numeric.map((column, j) => [column, gathered[j]]))
  const variable = (column: NumericColumn): Sample['response'] => ({ name: column.name, values: valuesOf.get(column)! })
  requireVariation(variable(response))
  const room = sharedColumns(measures.length + predictors.length - numeric.length, rows.length)
  return {
    response: variable(response),
    predictors: predictors.map((column) =>
      isNumbers(column)
        ? { ...variable(column), ...(column.date && { date: true }) }
        : toFactor(column, rows, room.pop()!),
    ),
    weights: weights && variable(weights),
    standardErrors: errors && variable(errors),
    rows,
    dropped,
  }
}
