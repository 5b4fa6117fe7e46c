import { InputError } from '../../errors'
import { SINGULAR_PIVOT, sweepIndependent } from '../../numeric/sweep'
import { listNames } from '../../report/format'
import { gramBlock, NARROW, type Gram } from './gram'
import { columnsOf, type Design } from './terms'

/** A column that others determine exactly. It is constant if `sources` is empty. */
export interface Alias {
  column: number
  sources: number[]
}

export interface Collinearity {
  aliases: Alias[]
  /** Variance inflation factors in the full model. Empty if that has too many columns for its rows. */
  inflation: { column: number; factor: number }[]
}

/** A standardised coefficient below this is rounding error. */
export const NEGLIGIBLE_COEFFICIENT = 1e-6

/** `columns` must be fewer than the rows, or some are aliased for that reason alone. */
export function examine(gram: Gram, columns: number[]): Collinearity {
  const size = columns.length
  const matrix = gramBlock(gram, columns)
  const spanned = new Set(sweepIndependent(matrix, size))
  const isSource = (at: number, of: number): boolean =>
    !spanned.has(at) && Math.abs(matrix[at * size + of]) > NEGLIGIBLE_COEFFICIENT
  return {
    aliases: [...spanned].map((of) => ({ column: columns[of], sources: columns.filter((_, at) => isSource(at, of)) })),
    inflation: columns.flatMap((column, at) => (spanned.has(at) ? [] : [{ column, factor: -matrix[at * size + at] }])),
  }
}

export function findCollinearity(design: Design, gram: Gram, rows: number): Collinearity {
  const columns = columnsOf(design, design.terms.keys())
  if (columns.length <= Math.min(NARROW, rows - 1)) return examine(gram, columns)
  const constant = columns.filter((column) => !(gram.entry(column, column) > SINGULAR_PIVOT))
  return { aliases: constant.map((column) => ({ column, sources: [] })), inflation: [] }
}

/** Takes out of each term the columns that its parents and its earlier columns span, as an empty cell causes. */
export function dropSpannedColumns(design: Design, gram: Gram): void {
  for (const term of design.terms.filter(({ columns }) => columns.length > 1)) {
    const { aliases } = examine(gram, [...columnsOf(design, term.parents), ...term.columns])
    const kept = term.columns.filter((column) => !aliases.some((alias) => alias.column === column))
    // With nothing left the term keeps one column, which makes every model with it singular.
    term.columns = kept.length > 0 ? kept : term.columns.slice(0, 1)
  }
}

export function describeAlias({ columns }: Design, { column, sources }: Alias): string {
  const names = listNames(sources.map((source) => `“${columns[source].name}”`))
  return `“${columns[column].name}” is ${sources.length ? `determined exactly by ${names}` : 'constant'}`
}

/** Terms that are in every model must leave at least one model that can be fitted. */
export function requireIndependent(design: Design, gram: Gram, held: number[], rows: number): void {
  if (held.length > Math.min(rows - 2, NARROW)) {
    const limit = `${rows} rows allow ${Math.min(rows - 2, NARROW)}`
    throw new InputError(
      `The terms in every model have ${held.length} columns, and ${limit}. Keep fewer in every model.`,
    )
  }
  const [alias] = examine(gram, held).aliases
  if (alias) throw new InputError(`${describeAlias(design, alias)}, so it cannot be in every model. Leave it out.`)
}
