import type { Sample } from '../../analysis/sample'
import { InputError } from '../../errors'
import { meanAndNorm } from '../../numeric/moments'
import { formatInteger, listNames } from '../../report/format'
import type { LinearAnalysis } from '../analysis'
import type { ColumnPart, DesignColumn } from './columns'

const MAX_COLUMNS = 25_000
const MAX_TERM_COLUMNS = 500

/** Columns that enter and leave a model together. */
export interface Term {
  name: string
  /** Indexes into the design's columns. */
  columns: number[]
  /** Every term that a model must hold before it may hold this one. They all stand earlier in the design. */
  parents: number[]
  /** `forced` and `flat` terms are in every model: the first under the g-prior, the second under a flat one. */
  role: 'free' | 'forced' | 'flat'
}

export interface Design {
  terms: Term[]
  columns: DesignColumn[]
}

export function subsetsOf<Item>(items: Item[]): Item[][] {
  return items.reduce<Item[][]>((subsets, item) => [...subsets, ...subsets.map((subset) => [...subset, item])], [[]])
}

class DesignBuilder implements Design {
  readonly terms: Term[] = []
  readonly columns: DesignColumn[] = []
  private readonly predictorByName: Map<string, number>
  /** Terms by the sorted predictors that they multiply. */
  private readonly termByProduct = new Map<string, number>()
  private readonly references: Map<number, string>

  constructor(
    private readonly sample: Sample,
    references: LinearAnalysis['references'],
  ) {
    this.predictorByName = new Map(sample.predictors.map(({ name }, index) => [name, index]))
    this.references = new Map(references.map(([name, level]) => [this.predictor(name, 'A reference level'), level]))
  }

  predictor(name: string, user: string): number {
    const index = this.predictorByName.get(name)
    if (index !== undefined) return index
    throw new InputError(
      `${user} uses “${name}”, which is not among the predictors. Add it to them, or remove it here.`,
    )
  }

  termOf(predictors: number[]): number | undefined {
    return this.termByProduct.get(String(predictors.toSorted((a, b) => a - b)))
  }

  /** A forced term may be named by itself, by a predictor in its group, or by an interaction's parts in any order. */
  termNamed(name: string): number {
    const index = this.terms.findIndex((term) => term.name === name)
    if (index >= 0) return index
    const user = 'The list of terms that are always included'
    const parts = this.predictorByName.has(name) ? [name] : name.split(':')
    const term = this.termOf(parts.map((part) => this.predictor(part, user)))
    if (term !== undefined) return term
    throw new InputError(
      `${user} uses “${name}”, which is not among the interactions. Add it to them, or remove it here.`,
    )
  }

  private coding(predictor: number, centred: boolean): DesignColumn[] {
    const { name, levels, values } = this.sample.predictors[predictor]
    if (!levels) {
      const centre = centred ? meanAndNorm(values, this.sample.weights?.values).mean : 0
      return [{ name, parts: [{ predictor, centre, power: 1 }] }]
    }
    const chosen = this.references.get(predictor) ?? levels[0]
    if (!levels.includes(chosen)) {
      const known = listNames(levels)
      throw new InputError(`No row used has “${name}” = ${chosen}. Choose its reference level from ${known}.`)
    }
    const indicators = levels.map((label, level): DesignColumn => {
      const part: ColumnPart = { predictor, level, centre: 0, power: 1 }
      return { name: `${name}=${label}`, parts: [part] }
    })
    // A factor with one level keeps its constant column, and is then reported like any other constant.
    return levels.length === 1 ? indicators : indicators.filter((_, level) => levels[level] !== chosen)
  }

  private requireRoom(name: string, width: number): void {
    if (width > MAX_TERM_COLUMNS) {
      const size = `“${name}” would need ${formatInteger(width)} coefficients, and one term may have ${MAX_TERM_COLUMNS}`
      throw new InputError(`${size}. Merge some of its levels, or leave it out.`)
    }
    if (this.columns.length + width > MAX_COLUMNS) {
      throw new InputError(`The model has more than ${formatInteger(MAX_COLUMNS)} columns. Choose fewer predictors.`)
    }
  }

  private add(name: string, columns: DesignColumn[], parents: number[]): number {
    this.requireRoom(name, columns.length)
    const indexes = columns.map((column) => this.columns.push(column) - 1)
    return this.terms.push({ name, columns: indexes, parents: [...new Set(parents)], role: 'free' }) - 1
  }

  addMainEffect(name: string, predictors: number[]): void {
    const columns = predictors.flatMap((predictor) => this.coding(predictor, false))
    const term = this.add(name, columns, [])
    for (const predictor of predictors) this.termByProduct.set(String(predictor), term)
  }

  addPowers(name: string, degree: number): void {
    const predictor = this.predictor(name, 'A polynomial')
    if (this.sample.predictors[predictor].levels) {
      throw new InputError(`“${name}” is a factor, so it has no powers. Remove its polynomial.`)
    }
    const [{ parts }] = this.coding(predictor, true)
    const parents = [this.termOf([predictor])!]
    for (let power = 2; power <= degree; power++) {
      const column = { name: `${name}^${power}`, parts: [{ ...parts[0], power }] }
      parents.push(this.add(column.name, [column], parents))
    }
  }

  addInteraction(predictors: number[]): void {
    if (this.termOf(predictors) !== undefined) return
    const lower = subsetsOf(predictors).slice(1, -1)
    for (const subset of lower) this.addInteraction(subset)
    const name = predictors.map((predictor) => this.sample.predictors[predictor].name).join(':')
    const codings = predictors.map((predictor) => this.coding(predictor, true))
    this.requireRoom(
      name,
      codings.reduce((width, coding) => width * coding.length, 1),
    )
    const columns = codings.reduce((left, right) =>
      right.flatMap((b) => left.map((a) => ({ name: `${a.name}:${b.name}`, parts: [...a.parts, ...b.parts] }))),
    )
    const parents = lower.map((subset) => this.termOf(subset)!)
    this.termByProduct.set(String(predictors.toSorted((a, b) => a - b)), this.add(name, columns, parents))
  }
}

function addMainEffects(builder: DesignBuilder, sample: Sample, groups: LinearAnalysis['groups']): void {
  const groupOf = new Map<number, { name: string; members: number[] }>()
  for (const { name, predictors } of groups) {
    const members = [...new Set(predictors)].map((member) => builder.predictor(member, `The group “${name}”`))
    const shared = members.find((member) => groupOf.has(member))
    if (shared !== undefined) {
      throw new InputError(`“${sample.predictors[shared].name}” is in two groups. Keep it in one of them.`)
    }
    for (const member of members) groupOf.set(member, { name, members })
  }
  sample.predictors.forEach(({ name }, index) => {
    const group = groupOf.get(index) ?? { name, members: [index] }
    if (builder.termOf([index]) === undefined) builder.addMainEffect(group.name, group.members)
  })
}

export function buildDesign(sample: Sample, analysis: LinearAnalysis): Design {
  if (sample.predictors.length === 0) throw new InputError('Choose at least one predictor.')
  const builder = new DesignBuilder(sample, analysis.references)
  addMainEffects(builder, sample, analysis.groups)
  for (const [name, degree] of new Map(analysis.polynomials)) builder.addPowers(name, degree)
  for (const names of analysis.interactions.toSorted((a, b) => a.length - b.length)) {
    const user = `The interaction ${names.join(':')}`
    if (new Set(names).size < names.length) {
      throw new InputError(`${user} names a predictor twice. For a squared term, use a polynomial.`)
    }
    builder.addInteraction(names.map((name) => builder.predictor(name, user)))
  }

  const { terms, columns } = builder
  const names = new Set<string>()
  for (const { name } of terms) {
    if (names.has(name)) throw new InputError(`Two terms are named “${name}”. Rename the group or the column.`)
    names.add(name)
  }
  if (analysis.priorMean) for (const term of terms) term.role = 'forced'
  for (const index of analysis.always.map((name) => builder.termNamed(name))) {
    for (const held of [index, ...terms[index].parents]) {
      terms[held].role = analysis.alwaysPrior === 'flat' ? 'flat' : 'forced'
    }
  }
  return { terms, columns }
}

export const termsWithRole = ({ terms }: Design, role: Term['role']): number[] =>
  terms.flatMap((term, index) => (term.role === role ? [index] : []))

export function columnsOf({ terms }: Design, chosen: Iterable<number>): number[] {
  const columns: number[] = []
  for (const term of chosen) for (const column of terms[term].columns) columns.push(column)
  return columns
}

/** For each term, those that need it. */
export function childrenOf({ terms }: Design): number[][] {
  const children = terms.map((): number[] => [])
  terms.forEach(({ parents }, child) => parents.forEach((parent) => children[parent].push(child)))
  return children
}
