import { clamp } from '../../numeric/arrays'
import { logChoose, logSumExp } from '../../numeric/log-space'
import { createRandom } from '../../numeric/random'
import type { Runtime } from '../../runtime'
import { hasFullModel } from '../climb'
import type { Problem } from '../problem'
import { openGram } from '../reduction'
import type { PriorMass } from '../search'
import { emptyMasses, hasHeredity, modelColumns, normaliseMasses, Position, totalMass, type Space } from '../space'
import { SweptModel } from '../swept/swept-model'
import { canCountPrior, countedPrior } from './counted'

const logMassesBySize = ({ free, logWeights }: Space, largest: number): Float64Array =>
  logWeights.map((log, size) => (size <= largest ? log + logChoose(free.length, size) : -Infinity))

/** The most terms that fit under the cap on columns, taken in the given order. */
function termsThatFit(space: Space, widths: number[]): number {
  let columns = modelColumns(space, []).length
  return widths.filter((width) => (columns += width) <= space.maxColumns).length
}

interface Grower {
  position: Position
  canFlip(term: number): boolean
  flip(term: number): void
  /** Its cost, for each term that it looks at. */
  work: number
}

function createGrower({ sample, reduction, space }: Problem): Grower {
  const { aliases } = reduction.collinearity
  if (aliases.length > 0 && hasFullModel(reduction)) {
    const state = new SweptModel(space, openGram(sample, reduction), reduction.xy)
    const canFlip = (term: number): boolean => !Number.isNaN(state.rAfter(term))
    return { position: state.position, canFlip, flip: (term) => state.flip(term), work: 1 + space.maxColumns / 4 }
  }
  const position = new Position(space)
  const aliased = new Set(aliases.map(({ column }) => column))
  const isConstant = space.design.terms.map(({ columns }) => aliased.has(columns[0]))
  const canFlip = (term: number): boolean => !isConstant[term] && position.allows(term)
  return { position, canFlip, flip: (term) => position.flip(term), work: 1 }
}

const WORK = 2e7
const [MIN_PATHS, MAX_PATHS] = [20, 100_000]

/**
 * Grows random chains of nested models from the null model. The product of the ways forward over the ways back is an
 * unbiased estimate of how many valid models each one stands for (Knuth 1975).
 */
function estimatePrior(problem: Problem, largest: number, seed: number, runtime: Runtime): PriorMass {
  const { space } = problem
  const { free, logWeights } = space
  const { position, canFlip, flip, work } = createGrower(problem)
  const bounds = logMassesBySize(space, largest)
  const reference = logSumExp(bounds)
  const deepest = bounds.findLastIndex((log) => log > reference - 40 - (hasHeredity(space) ? free.length : 0))
  const paths = Math.round(clamp(WORK / (work * free.length * (deepest + 1)), MIN_PATHS, MAX_PATHS))
  const random = createRandom(seed)
  const masses = emptyMasses(space)
  // Heredity can leave a tiny share of all combinations, so the scale is found along the way.
  let scale = logWeights[0]
  for (let path = 0; path < paths; path++) {
    runtime.progress('Weighing the prior', path / paths)
    const added: number[] = []
    for (let logCount = 0; ;) {
      const open = free.filter((term) => !position.included[term] && canFlip(term))
      const log = logCount + logWeights[added.length]
      if (log > scale + 100) {
        for (const values of Object.values(masses))
          values.forEach((mass: number, i: number) => (values[i] = mass * Math.exp(scale - log)))
        scale = log
      }
      const mass = Math.exp(log - scale)
      const massAbove = Math.exp(logCount + logWeights[added.length + 1] - scale)
      masses.bySize[added.length] += mass
      // Counting a term's models from the models without it stays precise when each term is rare.
      for (const term of open) masses.matchedWith[term] += massAbove
      for (const term of free) {
        if (position.includedChildren[term] > 0) masses.with[term] += mass
        if (position.included[term]) continue
        masses.without[term] += mass
        if (position.missingParents[term] === 0) masses.matchedWithout[term] += mass
      }
      if (open.length === 0 || added.length >= deepest) break
      const next = open[random.integer(open.length)]
      flip(next)
      if (!position.included[next]) break
      added.push(next)
      logCount += Math.log(open.length / added.filter((term) => position.allows(term)).length)
    }
    for (const term of added.reverse()) flip(term)
  }
  const total = totalMass(masses)
  for (const term of free) {
    masses.with[term] += masses.matchedWith[term]
    const correction = total / (masses.with[term] + masses.without[term])
    for (const field of ['with', 'without', 'matchedWith', 'matchedWithout'] as const) masses[field][term] *= correction
  }
  return { masses: normaliseMasses(space, masses), logTotal: scale + Math.log(total / paths), estimated: true }
}

/** The prior of a space too large to walk: in closed form where there is one, and else estimated from the prior alone. */
export function largeSpacePrior(problem: Problem, seed: number, runtime: Runtime): PriorMass {
  const { space, reduction } = problem
  const widths = space.free.map((term) => space.design.terms[term].columns.length).sort((a, b) => a - b)
  const cap = space.logWeights.findLastIndex(Number.isFinite)
  const [most, surely] = [widths, widths.toReversed()].map((order) => Math.min(cap, termsThatFit(space, order)))
  const isCountable = most === surely && reduction.collinearity.aliases.length === 0 && canCountPrior(space)
  return isCountable ? countedPrior(space, most) : estimatePrior(problem, most, seed, runtime)
}
