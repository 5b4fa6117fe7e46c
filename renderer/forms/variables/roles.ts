import type { ColumnOutline } from '../../../core/data/view/types'

/** A place in an analysis for one column or for many. */
export interface Role {
  key: string
  label: string
  /** Shown while it is empty. */
  placeholder: string
  many?: boolean
  /** Filled only on purpose, never by Enter or a double click. */
  optional?: boolean
  /** Why the column cannot take this role. */
  refuses(column: ColumnOutline): string | undefined
}

/** The names in each role, by its key. */
export type Assignment = Record<string, string[]>

export const roleOf = (name?: string): string[] => (name === undefined ? [] : [name])

export const unlessNumeric = ({ name, kind }: ColumnOutline): string | undefined =>
  kind === 'numeric' ? undefined : `“${name}” holds text, and this needs a column of numbers.`

export const unlessPredictor = ({ name, kind }: ColumnOutline): string | undefined =>
  kind === 'label' ? `“${name}” only labels its rows. To use it, make it categorical on the Data screen.` : undefined

/** Takes `names` out of every role and, with `target`, puts them there. A role for one column gives up the one it had. */
export function move(assignment: Assignment, names: string[], target?: Role): Assignment {
  const moved = target && !target.many ? names.slice(0, 1) : names
  const leaving = new Set(moved)
  const next = Object.fromEntries(
    Object.entries(assignment).map(([key, held]) => [key, held.filter((name) => !leaving.has(name))]),
  )
  if (target) next[target.key] = target.many ? [...next[target.key], ...moved] : moved
  return next
}

/** Where Enter or a double click sends columns: a lone one fills the first empty role that takes it. */
export function likeliestRole(roles: Role[], assignment: Assignment, columns: ColumnOutline[]): Role {
  const isOpen = (role: Role): boolean =>
    !role.many && !role.optional && !assignment[role.key].length && columns.length === 1 && !role.refuses(columns[0])
  return roles.find(isOpen) ?? roles.find((role) => role.many) ?? roles[0]
}
