import type { z } from 'zod'
import { InputError } from './errors'

type Issue = z.core.$ZodIssue

const TYPE_NAMES: Record<string, string> = {
  string: 'text in quotes',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list in square brackets',
  tuple: 'a list in square brackets',
  object: 'a set of fields in curly brackets',
}

function shown(value: unknown): string {
  if (typeof value === 'number') return String(value)
  // Only the start is shown, so a value of any size or depth is cut off early.
  let parts = 0
  const text = typeof value === 'string' ? `“${value}”` : JSON.stringify(value, (_, part) => (parts++ < 80 ? part : 0))
  return text.length > 80 ? `${text.slice(0, 80)}…` : text
}

const pathText = (path: PropertyKey[]): string =>
  path.map((key, i) => (typeof key === 'number' ? `[${key}]` : `${i ? '.' : ''}${String(key)}`)).join('')

const valueAt = (input: unknown, path: PropertyKey[]): unknown =>
  path.reduce((value, key) => (value as Record<PropertyKey, unknown> | null | undefined)?.[key], input)

/** What would be accepted, as the end of “It must be …”. */
function expectation(issue: Issue): string | undefined {
  const oneOf = (values: unknown[]): string => `${values.length > 1 ? 'one of ' : ''}${values.map(shown).join(', ')}`
  const bound = (limit: number | bigint, words: string, origin: string): string =>
    origin === 'array' || origin === 'string' ? `of length ${words} ${limit}` : `${words} ${limit}`
  switch (issue.code) {
    case 'invalid_type':
      return TYPE_NAMES[issue.expected]
    case 'invalid_value':
      return oneOf(issue.values)
    case 'too_small':
      return bound(issue.minimum, issue.inclusive ? 'at least' : 'above', issue.origin)
    case 'too_big':
      return bound(issue.maximum, issue.inclusive ? 'at most' : 'below', issue.origin)
    case 'invalid_union':
      if ('options' in issue && Array.isArray(issue.options)) return oneOf(issue.options)
      return [...new Set(issue.errors.map(([first]) => expectation(first)))].filter(Boolean).join(', or ')
  }
}

/** In a union, the fault of the branch that the value was evidently meant for. */
function innermost(issue: Issue): Issue {
  if (issue.code !== 'invalid_union') return issue
  const meant = issue.errors.find(([first]) => first.path.length > 0 || first.code === 'unrecognized_keys')
  if (!meant) return issue
  const inner = mostTelling(meant)
  return { ...inner, path: [...issue.path, ...inner.path] }
}

/** A misspelt field is often also reported as a missing one, which says less. */
const mostTelling = (issues: Issue[]): Issue =>
  innermost(issues.find((issue) => issue.code === 'unrecognized_keys') ?? issues[0])

function explain(issue: Issue, input: unknown): string {
  if (issue.code === 'unrecognized_keys') {
    const names = issue.keys.slice(0, 10).map((key) => shown(pathText([...issue.path, key])))
    const [fields, them] = names.length > 1 ? ['unknown fields', 'them'] : ['an unknown field', 'it']
    return ` has ${fields}, ${names.join(', ')}. Check the spelling, or remove ${them}.`
  }
  const value = valueAt(input, issue.path)
  const expected = expectation(issue)
  const remedy = expected ? `It must be ${expected}.` : `${issue.message.replace(/\.$/, '')}.`
  if (issue.path.length === 0) return ` cannot be used. ${remedy}`
  const field = shown(pathText(issue.path))
  return value === undefined ? ` lacks the field ${field}. ${remedy}` : `: ${field} is ${shown(value)}. ${remedy}`
}

/** Parses `input`, or refuses it with a message that names `subject`, the field, its value and what would do. */
export function validate<Output>(schema: z.ZodType<Output>, input: unknown, subject: string): Output {
  const result = schema.safeParse(input)
  if (result.success) return result.data
  throw new InputError(subject + explain(mostTelling(result.error.issues), input))
}
