import { InputError } from '../../errors'
import { moments } from '../../numeric/moments'
import { listNames } from '../../report/format'
import { quoted } from '../import/cells'
import { parseDate } from '../import/dates'
import { cellText, type Column } from '../table'
import { formulaFunctions } from './functions'
import type { Node } from './syntax'

type Numbers = (row: number) => number

/** A formula's value in each row. NaN and '' are missing, and a test gives 1 or 0. */
export type Values =
  | { type: 'number'; at: Numbers; isTest?: boolean }
  | { type: 'text'; at: (row: number) => string; constant?: string; column?: Column }

interface Scope {
  rowCount: number
  column(name: string): Column
  /** The rows that give a column's mean and standard deviation, where they are not these. */
  reference?: Scope
}

const finite = (value: number): number => (Number.isFinite(value) ? value : NaN)
const numeric = (at: Numbers): Values => ({ type: 'number', at })
const test = (at: Numbers): Values => ({ type: 'number', at, isTest: true })

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '^': (a, b) => (Number.isNaN(a) ? NaN : a ** b),
}
const COMPARISONS: Record<string, <Value>(a: Value, b: Value) => boolean> = {
  '=': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
}
const SYNONYMS: Record<string, string> = {
  '==': '=',
  '<>': '!=',
  '&': 'and',
  '&&': 'and',
  AND: 'and',
  '|': 'or',
  '||': 'or',
  OR: 'or',
}
const TRUTH = new Map([
  ['TRUE', 1],
  ['FALSE', 0],
])

/** Text serves as numbers where it is a date, or categories that are all numbers or all true and false. */
export function asNumbers(values: Values): Numbers {
  if (values.type === 'number') return values.at
  const { constant, column } = values
  if (constant !== undefined && /^\d{4}/.test(constant)) {
    const days = parseDate(constant, 'day-first')
    if (!Number.isNaN(days)) return () => days
  }
  if (column?.kind === 'categorical') {
    const numbers = column.levels.map((level) => TRUTH.get(level) ?? Number(level))
    if (numbers.every(Number.isFinite)) return (row) => numbers[column.codes[row]] ?? NaN
  }
  const what = column
    ? `“${column.name}” holds text`
    : `${constant === undefined ? 'A part' : quoted(constant)} is text`
  throw new InputError(`${what}, but the formula needs a number there. Text can only be compared with = or !=.`)
}

/** A misspelt level would otherwise quietly match no row. */
function requireLevel(of: Values, level: Values): void {
  if (of.type !== 'text' || of.column?.kind !== 'categorical' || level.type !== 'text' || level.constant === undefined)
    return
  const { name, levels } = of.column
  if (levels.includes(level.constant)) return
  throw new InputError(
    `“${name}” has no level ${quoted(level.constant)}. Its levels are ${listNames(levels.map(quoted))}.`,
  )
}

function compare(operator: string, left: Values, right: Values): Values {
  const holds = COMPARISONS[operator]
  if (left.type === 'text' && right.type === 'text' && (operator === '=' || operator === '!=')) {
    requireLevel(left, right)
    requireLevel(right, left)
    return test((row) => {
      const [a, b] = [left.at(row), right.at(row)]
      return a === '' || b === '' ? NaN : Number(holds(a, b))
    })
  }
  const [first, second] = [asNumbers(left), asNumbers(right)]
  return test((row) => {
    const [a, b] = [first(row), second(row)]
    return Number.isNaN(a) || Number.isNaN(b) ? NaN : Number(holds(a, b))
  })
}

function binary(written: string, left: Values, right: Values): Values {
  const operator = SYNONYMS[written] ?? written
  if (operator in COMPARISONS) {
    if (left.type === 'number' && left.isTest && /[<>]/.test(operator)) {
      throw new InputError('Compare two things at a time, as in “1 < x and x < 5”.')
    }
    return compare(operator, left, right)
  }
  const [first, second] = [asNumbers(left), asNumbers(right)]
  const apply = ARITHMETIC[operator]
  if (apply) return numeric((row) => finite(apply(first(row), second(row))))
  // One side can settle “and” or “or” although the other is missing.
  const settling = operator === 'or'
  return test((row) => {
    const sides = [first(row), second(row)]
    if (sides.some((side) => !Number.isNaN(side) && (side !== 0) === settling)) return Number(settling)
    return sides.some(Number.isNaN) ? NaN : Number(!settling)
  })
}

function choose(condition: Numbers, a: Values, b: Values): Values {
  if (a.type === 'text' && b.type === 'text') {
    return { type: 'text', at: (row) => (Number.isNaN(condition(row)) ? '' : (condition(row) ? a : b).at(row)) }
  }
  const [first, second] = [asNumbers(a), asNumbers(b)]
  return numeric((row) => {
    const holds = condition(row)
    return Number.isNaN(holds) ? NaN : (holds ? first : second)(row)
  })
}

function call(written: string, values: Values[], wholeArgument: (own: Values) => Float64Array): Values {
  const name = written.toLowerCase().replace(/^ln$/, 'log').replace('standardize', 'standardise')
  const definition = formulaFunctions.get(name)
  if (!definition) {
    throw new InputError(
      `There is no function ${quoted(written)}. Choose from ${listNames([...formulaFunctions.keys()], 30)}.`,
    )
  }
  const [least, most] = definition.kind === 'cell' ? definition.counts : name === 'if' ? [3, 3] : [1, 1]
  if (values.length < least || values.length > most) throw new InputError(`Write ${name} as ${definition.usage}.`)
  const [first] = values
  if (name === 'if') return choose(asNumbers(first), values[1], values[2])
  if (definition.kind === 'special') return test((row) => Number(first.at(row) === '' || Number.isNaN(first.at(row))))
  const parts = values.map(asNumbers)
  if (definition.kind === 'cell') return numeric((row) => finite(definition.apply(...parts.map((part) => part(row)))))
  const { mean, sd } = moments(wholeArgument(first))
  return numeric((row) => finite(definition.apply(parts[0](row), mean, sd)))
}

function wholeColumn(node: Node, own: Values, { rowCount, reference }: Scope): Float64Array {
  const at = asNumbers(reference ? evaluate(node, reference) : own)
  return new Float64Array(reference?.rowCount ?? rowCount).map((_, row) => at(row))
}

function columnValues(column: Column): Values {
  if (column.kind === 'numeric') return numeric((row) => column.values[row])
  return { type: 'text', at: (row) => cellText(column, row), column }
}

/** Walks the parsed formula. Only the kinds of node below have a meaning, and nothing is ever run as code. */
export function evaluate(node: Node, scope: Scope): Values {
  const part = (child: unknown): Values => evaluate(child as Node, scope)
  switch (node.type) {
    case 'Identifier':
      return columnValues(scope.column(node.name))
    case 'Literal': {
      const { value } = node
      return typeof value === 'string'
        ? { type: 'text', at: () => value, constant: value }
        : numeric(() => Number(value))
    }
    case 'UnaryExpression':
      return binary(
        node.operator,
        numeric(() => 0),
        part(node.argument),
      )
    case 'BinaryExpression':
      return binary(node.operator, part(node.left), part(node.right))
    case 'CallExpression':
      if (node.callee.type === 'Identifier') {
        const wholeArgument = (own: Values): Float64Array => wholeColumn(node.arguments[0] as Node, own, scope)
        return call(String(node.callee.name), node.arguments.map(part), wholeArgument)
      }
  }
  throw new InputError(
    'The formula cannot be read. Put an operator between its parts, write decimals with a point, and put a name with spaces in square brackets.',
  )
}
