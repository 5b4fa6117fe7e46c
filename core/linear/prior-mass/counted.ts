import { logChoose, logSumExp } from '../../numeric/log-space'
import { childrenOf } from '../design/terms'
import type { PriorMass } from '../search'
import { emptyMasses, normaliseMasses, totalMass, type Space } from '../space'

const MAX_WORK = 3e7

/** The free terms that others need, and the leaves, which nothing needs. */
function splitTerms({ design, free }: Space): { parents: number[]; leaves: number[]; plain: number[] } {
  const children = childrenOf(design)
  const needsAny = (term: number): boolean => design.terms[term].parents.some((p) => design.terms[p].role === 'free')
  return {
    parents: free.filter((term) => children[term].length > 0),
    leaves: free.filter((term) => children[term].length === 0 && needsAny(term)),
    plain: free.filter((term) => children[term].length === 0 && !needsAny(term)),
  }
}

export function canCountPrior(space: Space): boolean {
  const { parents, leaves } = splitTerms(space)
  return 2 ** parents.length * (parents.length + leaves.length) <= MAX_WORK
}

/**
 * The exact prior when heredity and a cap of `largest` terms are the only rules. It goes through the choices of parent
 * terms. Given one, the leaves that it permits are exchangeable, and are summed in closed form.
 */
export function countedPrior(space: Space, largest: number): PriorMass {
  const { parents, leaves, plain } = splitTerms(space)
  const needs = (term: number): number =>
    parents.reduce((bits, parent, at) => bits | (space.design.terms[term].parents.includes(parent) ? 1 << at : 0), 0)
  const [parentNeeds, leafNeeds] = [parents.map(needs), leaves.map(needs)]
  const logsBySize = (size: number, open: number): number[] =>
    Array.from({ length: Math.max(Math.min(open, largest - size) + 1, 0) }, (_, added) => {
      return logChoose(open, added) + space.logWeights[size + added]
    })

  function forEachChoice(
    visit: (chosen: number, size: number, open: number) => void,
    at = 0,
    chosen = 0,
    size = 0,
  ): void {
    if (at === parents.length)
      return visit(
        chosen,
        size,
        leafNeeds.reduce((sum, bits) => sum + +!(bits & ~chosen), plain.length),
      )
    forEachChoice(visit, at + 1, chosen, size)
    if (size < largest && !(parentNeeds[at] & ~chosen)) forEachChoice(visit, at + 1, chosen | (1 << at), size + 1)
  }

  const keyOf = (size: number, open: number): number => open * (parents.length + 2) + size
  const kinds = new Map<number, { size: number; open: number; count: number }>()
  forEachChoice((_, size, open) => {
    if (!kinds.has(keyOf(size, open))) kinds.set(keyOf(size, open), { size, open, count: 0 })
    kinds.get(keyOf(size, open))!.count++
  })
  const scale = logSumExp([...kinds.values()].map(({ size, open }) => logSumExp(logsBySize(size, open))))
  const masses = emptyMasses(space)
  for (const { size, open, count } of kinds.values()) {
    logsBySize(size, open).forEach((log, added) => (masses.bySize[size + added] += count * Math.exp(log - scale)))
  }

  const known = new Map<number, number>()
  /** Of the models with `size` given terms and any of `open` others. */
  function massOf(size: number, open: number): number {
    const key = keyOf(size, open)
    if (!known.has(key))
      known.set(
        key,
        logsBySize(size, open).reduce((sum, log) => sum + Math.exp(log - scale), 0),
      )
    return known.get(key)!
  }
  function addLeaf(term: number, size: number, open: number, count: number): void {
    const [present, absent] = [count * massOf(size + 1, open - 1), count * massOf(size, open - 1)]
    masses.with[term] += present
    masses.matchedWith[term] += present
    masses.without[term] += absent
    masses.matchedWithout[term] += absent
  }
  for (const { size, open, count } of kinds.values()) for (const term of plain) addLeaf(term, size, open, count)
  const openChildren = new Int32Array(parents.length)
  forEachChoice((chosen, size, open) => {
    const mass = massOf(size, open)
    openChildren.fill(0)
    leafNeeds.forEach((bits, at) => {
      if (bits & ~chosen) return void (masses.without[leaves[at]] += mass)
      addLeaf(leaves[at], size, open, 1)
      for (let left = bits; left; left &= left - 1) openChildren[31 - Math.clz32(left & -left)]++
    })
    const needed = parentNeeds.reduce((bits, own, at) => ((chosen >> at) & 1 ? bits | own : bits), 0)
    parents.forEach((term, at) => {
      const isIn = (chosen >> at) & 1
      masses[isIn ? 'with' : 'without'][term] += mass
      if (isIn && !((needed >> at) & 1)) masses.matchedWith[term] += massOf(size, open - openChildren[at])
      if (!isIn && !(parentNeeds[at] & ~chosen)) masses.matchedWithout[term] += mass
    })
  })
  return { masses: normaliseMasses(space, masses), logTotal: scale + Math.log(totalMass(masses)), estimated: false }
}
