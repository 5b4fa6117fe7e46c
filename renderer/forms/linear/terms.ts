import type { LinearAnalysis } from '../../../core/linear/analysis'
import { subsetsOf } from '../../../core/linear/design/terms'
import { mapNames, mapPairs, type NameMap } from '../name-map'

type Design = Pick<LinearAnalysis, 'references' | 'interactions' | 'polynomials' | 'groups' | 'always' | 'priorMean'>

/** A term that is made from predictors: a power of one, or a product of several. */
interface Derived {
  predictors: string[]
  power?: number
}

export const nameOf = ({ predictors, power }: Derived): string => predictors.join(':') + (power ? `^${power}` : '')

/** The same for any order of the predictors. */
export const productKey = (predictors: string[]): string => JSON.stringify(predictors.toSorted())

function derivedTerms({ polynomials, interactions }: Design): Derived[] {
  const powers = polynomials.flatMap(([name, degree]) =>
    Array.from({ length: degree - 1 }, (_, index) => ({ predictors: [name], power: index + 2 })),
  )
  const products = new Map<string, Derived>()
  for (const predictors of interactions.toSorted((a, b) => a.length - b.length).flatMap(subsetsOf)) {
    const key = productKey(predictors)
    if (predictors.length > 1 && !products.has(key)) products.set(key, { predictors })
  }
  return [...powers, ...products.values()]
}

/** The names that the engine will give the terms. */
export function termNames(design: Design, predictors: string[]): string[] {
  const groupOf = new Map(design.groups.flatMap((group) => group.predictors.map((name) => [name, group.name])))
  return [...new Set(predictors.map((name) => groupOf.get(name) ?? name)), ...derivedTerms(design).map(nameOf)]
}

/** The names of the full model's coefficients. `levelsOf` gives a factor's levels, and nothing for a number. */
export function coefficientNames(
  design: Design,
  predictors: string[],
  levelsOf: (name: string) => string[] | undefined,
): string[] {
  const references = new Map(design.references)
  function coding(name: string): string[] {
    const levels = levelsOf(name)
    const reference = references.get(name) ?? levels?.[0]
    return levels?.filter((level) => level !== reference).map((level) => `${name}=${level}`) ?? [name]
  }
  const product = (names: string[]): string[] =>
    names.map(coding).reduce((left, right) => right.flatMap((b) => left.map((a) => `${a}:${b}`)))
  const derived = derivedTerms(design).flatMap((term) => (term.power ? nameOf(term) : product(term.predictors)))
  return [...predictors.flatMap(coding), ...derived]
}

/** Carries a design through a renaming or removal of predictors. */
export function mapDesign(design: Design, map: NameMap): Design {
  const groups = design.groups
    .map((group) => ({ ...group, predictors: mapNames(group.predictors, map) }))
    .filter((group) => group.predictors.length > 0)
  const derived = new Map(derivedTerms(design).map((term) => [nameOf(term), term]))
  const mapAll = (names: string[], each = map): string[] | undefined => {
    const mapped = mapNames(names, each)
    return mapped.length === names.length ? mapped : undefined
  }
  const mapTerm: NameMap = (name) => {
    if (groups.some((group) => group.name === name)) return name
    const term = derived.get(name)
    const predictors = term && mapAll(term.predictors)
    return term ? predictors && nameOf({ ...term, predictors }) : map(name)
  }
  const mapPart: NameMap = (part) => {
    const [, name, level] = /^(.*?)(=.*)?$/s.exec(part)!
    const mapped = mapTerm(name)
    return mapped && mapped + (level ?? '')
  }
  // A column's own name may hold ":" or "=", so a coefficient's name is taken apart only if the whole is no column's.
  const mapCoefficient: NameMap = (name) => {
    const whole = mapTerm(name)
    return whole !== undefined && whole !== name ? whole : (mapAll(name.split(':'), mapPart)?.join(':') ?? whole)
  }
  return {
    groups,
    references: mapPairs(design.references, map),
    polynomials: mapPairs(design.polynomials, map),
    interactions: design.interactions.map((names) => mapAll(names)).filter((names) => names !== undefined),
    always: mapNames(design.always, mapTerm),
    priorMean: design.priorMean && mapPairs(design.priorMean, mapCoefficient),
  }
}

/** Drops the settings that name a term or a coefficient which the design no longer has. */
export function withoutOrphans(
  analysis: LinearAnalysis,
  predictors: string[],
  levelsOf: (name: string) => string[] | undefined,
): LinearAnalysis {
  const among = (names: string[]): NameMap => {
    const known = new Set(names)
    return (name) => (known.has(name) ? name : undefined)
  }
  const { references, polynomials, always, priorMean } = analysis
  const design = {
    ...analysis,
    references: references.filter(([name]) => levelsOf(name)),
    polynomials: polynomials.filter(([name]) => !levelsOf(name)),
  }
  return {
    ...design,
    always: always.length ? mapNames(always, among([...predictors, ...termNames(design, predictors)])) : always,
    priorMean: priorMean && mapPairs(priorMean, among(coefficientNames(design, predictors, levelsOf))),
  }
}
