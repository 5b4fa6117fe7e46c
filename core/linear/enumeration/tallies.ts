import { childrenOf } from '../design/terms'
import type { Masses, Space } from '../space'
import { holds, type Plan } from './plan'

/** The mass of the models in which some terms are present and others absent, as the walk sums it. */
export interface Tally {
  term: number
  fields: (keyof Masses)[]
  /** The level at which all of its terms have been decided. */
  level: number
  pathMask: number
  pathValue: number
  matches(prefix: number): boolean
}

/** In ascending order of level. */
export function planTallies({ design }: Space, { order, prefixLength }: Plan): Tally[] {
  function tally(term: number, fields: Tally['fields'], present: number[], absent: number[]): Tally {
    const wishes = [...present, ...absent]
      .map((other) => ({ position: order.indexOf(other), wanted: present.includes(other) }))
      .filter(({ position }) => position >= 0)
    const inPrefix = wishes.filter(({ position }) => position < prefixLength)
    const inPath = wishes.filter(({ position }) => position >= prefixLength)
    const bits = (some: typeof wishes): number => some.reduce((sum, w) => sum | (1 << (w.position - prefixLength)), 0)
    return {
      term,
      fields,
      level: 32 - Math.clz32(bits(inPath)),
      pathMask: bits(inPath),
      pathValue: bits(inPath.filter(({ wanted }) => wanted)),
      matches: (prefix) => inPrefix.every(({ position, wanted }) => holds(prefix, prefixLength, position) === wanted),
    }
  }

  const children = childrenOf(design)
  const tallies = order.flatMap((term) => {
    const { parents } = design.terms[term]
    return [
      ...(children[term].length > 0
        ? [tally(term, ['with'], [term], []), tally(term, ['matchedWith'], [term], children[term])]
        : [tally(term, ['with', 'matchedWith'], [term], [])]),
      ...(parents.length > 0
        ? [tally(term, ['without'], [], [term]), tally(term, ['matchedWithout'], parents, [term])]
        : [tally(term, ['without', 'matchedWithout'], [], [term])]),
    ]
  })
  return tallies.sort((a, b) => a.level - b.level)
}
