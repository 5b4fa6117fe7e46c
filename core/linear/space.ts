import { sumOf } from '../numeric/arrays'
import { childrenOf, columnsOf, termsWithRole, type Design } from './design/terms'
import { nullDf } from './evidence/evidence'
import { logWeightsBySize, type ModelPrior } from './priors/model-priors'
import type { Reduction } from './reduction'

/** The models under consideration. A model is written as its free terms, in ascending order. */
export interface Space {
  design: Design
  free: number[]
  /** In every model, under the g-prior. */
  forced: number[]
  /** In every model, under either prior. */
  held: number[]
  /** The most columns under the g-prior that a model may have. */
  maxColumns: number
  /** The log prior weight of a valid model, by its number of free terms. */
  logWeights: Float64Array
}

export function createSpace(reduction: Reduction, prior: ModelPrior, maxSize?: number): Space {
  const { design } = reduction
  const [free, forced] = [termsWithRole(design, 'free'), termsWithRole(design, 'forced')]
  const maxColumns = Math.min(nullDf(reduction) - 1, columnsOf(design, [...free, ...forced]).length)
  const held = [...termsWithRole(design, 'flat'), ...forced]
  return { design, free, forced, held, maxColumns, logWeights: logWeightsBySize(prior, free.length, maxSize) }
}

/** A model's columns under the g-prior. */
export const modelColumns = ({ design, forced }: Space, model: Iterable<number>): number[] =>
  columnsOf(design, [...forced, ...model])

/** The names of all of a model's terms, those that are always included too. */
export function termNames({ design, held }: Space, model: number[]): string[] {
  return [...held, ...model].sort((a, b) => a - b).map((term) => design.terms[term].name)
}

export const hasHeredity = ({ design: { terms }, free }: Space): boolean =>
  free.some((term) => terms[term].parents.some((parent) => terms[parent].role === 'free'))

/** One model of a space, which knows the single steps that heredity and the caps allow from it. */
export class Position {
  readonly included: Uint8Array
  /** Its terms, in no order. */
  readonly members: number[] = []
  columns: number
  readonly missingParents: Int32Array
  readonly includedChildren: Int32Array
  readonly widths: Int32Array
  private readonly children: number[][]

  constructor(readonly space: Space) {
    const { terms } = space.design
    this.included = new Uint8Array(terms.length)
    this.columns = modelColumns(space, []).length
    // A term that is not free counts as lacking a parent, so that it never flips.
    this.missingParents = Int32Array.from(terms, ({ role, parents }) =>
      role === 'free' ? parents.filter((parent) => terms[parent].role === 'free').length : 1,
    )
    this.includedChildren = new Int32Array(terms.length)
    this.widths = Int32Array.from(terms, (term) => term.columns.length)
    this.children = childrenOf(space.design)
  }

  get size(): number {
    return this.members.length
  }

  get model(): number[] {
    return this.members.toSorted((a, b) => a - b)
  }

  allows(term: number): boolean {
    if (this.included[term]) return this.includedChildren[term] === 0
    const { maxColumns, logWeights } = this.space
    const fits = this.columns + this.widths[term] <= maxColumns && logWeights[this.size + 1] > -Infinity
    return fits && this.missingParents[term] === 0
  }

  flip(term: number): void {
    const change = this.included[term] ? -1 : 1
    this.included[term] += change
    const { members } = this
    if (change > 0) members.push(term)
    else {
      members[members.lastIndexOf(term)] = members[members.length - 1]
      members.pop()
    }
    this.columns += change * this.widths[term]
    for (const parent of this.space.design.terms[term].parents) this.includedChildren[parent] += change
    for (const child of this.children[term]) this.missingParents[child] -= change
  }
}

/** The mass of the models with and without each term, and of each size. Arrays by term span the whole design. */
export interface Masses {
  bySize: Float64Array
  with: Float64Array
  without: Float64Array
  /** With the term, and with nothing that needs it. */
  matchedWith: Float64Array
  /** Without the term, but with all that it needs. */
  matchedWithout: Float64Array
}

export const MASS_FIELDS = ['bySize', 'with', 'without', 'matchedWith', 'matchedWithout'] as const

export function emptyMasses({ design, free }: Space): Masses {
  const byTerm = (): Float64Array => new Float64Array(design.terms.length)
  const bySize = new Float64Array(free.length + 1)
  return { bySize, with: byTerm(), without: byTerm(), matchedWith: byTerm(), matchedWithout: byTerm() }
}

export function addMasses(sum: Masses, other: Masses, factor = 1): Masses {
  for (const field of MASS_FIELDS) other[field].forEach((mass, i) => (sum[field][i] += factor * mass))
  return sum
}

export const totalMass = ({ bySize }: Masses): number => sumOf(bySize)

export const normaliseMasses = (space: Space, masses: Masses): Masses =>
  addMasses(emptyMasses(space), masses, 1 / totalMass(masses))
