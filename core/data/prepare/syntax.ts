import jsep from 'jsep'
import { InputError } from '../../errors'

export type Node = jsep.CoreExpression

const MAX_LENGTH = 4000
const MAX_DEPTH = 50
const BRACKETED_NAME = /\[((?:[^\]]|\]\])*)\]/y
const PLAIN_NAME = /^(?!(and|or|true|false|this)$)[a-z_][\w.]*$/i

/** From the loosest to the tightest. */
const OPERATORS = [
  ['or', 'OR', '|', '||'],
  ['and', 'AND', '&', '&&'],
  ['=', '==', '!=', '<>', '<', '<=', '>', '>='],
  ['+', '-'],
  ['*', '/'],
]

jsep.removeAllBinaryOps()
jsep.removeAllUnaryOps()
for (const [level, operators] of OPERATORS.entries())
  for (const operator of operators) jsep.addBinaryOp(operator, level + 1)
jsep.addUnaryOp('-')
jsep.addUnaryOp('+')
jsep.removeLiteral('null')
jsep.addLiteral('TRUE', true)
jsep.addLiteral('FALSE', false)
jsep.addIdentifierChar('.')

jsep.hooks.add('gobble-token', function (found) {
  // jsep skips the hook below after a number, unless the number comes from here.
  if (/[\d.]/.test(this.char)) found.node = this.gobbleNumericLiteral()
  if (this.char !== '[' || found.node) return
  BRACKETED_NAME.lastIndex = this.index
  const [whole, name] = BRACKETED_NAME.exec(this.expr) ?? this.throwError('Unclosed [')
  this.index += whole.length
  found.node = { type: 'Identifier', name: name.replaceAll(']]', ']') }
})

// As a binary operator, ^ would bind less tightly than a sign, and -x^2 would be positive.
jsep.hooks.add('after-token', function (found) {
  this.gobbleSpaces()
  if (!found.node || this.char !== '^') return
  this.index++
  const right = this.gobbleToken() || this.throwError('Expected a power after ^')
  found.node = { type: 'BinaryExpression', operator: '^', left: found.node, right }
})

/** A column's name as a formula writes it. */
export const nameInFormula = (name: string): string =>
  PLAIN_NAME.test(name) ? name : `[${name.replaceAll(']', ']]')}]`

export const textInFormula = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`

function requireModestSize(formula: string): void {
  if (formula.length > MAX_LENGTH) {
    throw new InputError(`The formula is longer than ${MAX_LENGTH} characters. Split it over several columns.`)
  }
  let depth = 0
  for (const character of formula) {
    if (character === ')') depth = Math.max(0, depth - 1)
    else if (character === '(' && ++depth > MAX_DEPTH) {
      throw new InputError(`The formula has brackets more than ${MAX_DEPTH} deep. Split it over several columns.`)
    }
  }
}

export function parseFormula(formula: string): Node {
  requireModestSize(formula)
  if (formula.trim() === '') throw new InputError('The formula is empty.')
  try {
    return jsep(formula) as Node
  } catch (cause) {
    throw new InputError(`The formula cannot be read. ${(cause as Error).message}.`, { cause })
  }
}

/** The names of the columns that a formula reads. */
export function namesIn(node: Node): string[] {
  if (node.type === 'Identifier') return [node.name]
  const parts =
    node.type === 'BinaryExpression'
      ? [node.left, node.right]
      : node.type === 'UnaryExpression'
        ? [node.argument]
        : node.type === 'CallExpression'
          ? node.arguments
          : []
  return parts.flatMap((part) => namesIn(part as Node))
}
