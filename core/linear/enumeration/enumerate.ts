import { sumOf } from '../../numeric/arrays'
import type { Runtime } from '../../runtime'
import { anchorOn, climb } from '../climb'
import { leadersOf } from '../leaders'
import { createSolver } from '../least-squares'
import { countedPrior } from '../prior-mass/counted'
import { evidenceTable, type Problem } from '../problem'
import { openGram } from '../reduction'
import type { Moments, PriorMass, Search } from '../search'
import { hasHeredity, modelColumns, normaliseMasses, totalMass } from '../space'
import { SweptModel } from '../swept/swept-model'
import { drawCount, sampleMixture } from './mixture'
import { kernelColumns, modelDecoder, orderTerms, planWalk, type Plan } from './plan'
import { walkModels, type Walk } from './walk'
import { sumsRow } from './walker'
import { chooseScale, SMALLEST_EXACT_MASS, type WeightScale } from './weights'

/** If the best model is this far above the one that set the scale, in log units, the walk is done again. */
const LARGEST_SURPRISE = 50

/** Scales, anchors and orders the walk by a good model. */
function prepareWalk(problem: Problem, good: number[]): { problem: Problem; plan: Plan; scale: WeightScale } {
  const { sample, space } = problem
  const reduction = anchorOn(sample, problem.reduction, space, good)
  const table = evidenceTable(problem)
  const state = new SweptModel(space, openGram(sample, reduction), reduction.xy)
  state.moveTo(good)
  // Terms that move the weight most go to the top, so that the models below a node share few pieces of the table.
  const change = space.design.terms.map((_, term) =>
    space.free.includes(term) ? Math.abs(state.rAfter(term) - state.r) || 0 : 0,
  )
  const { r, columns } = createSolver(sample, reduction)(modelColumns(space, good))
  const anchored = { ...problem, reduction }
  return {
    problem: anchored,
    plan: planWalk(
      space,
      orderTerms(space, (term) => change[term]),
    ),
    scale: chooseScale(anchored, table, table.logWeight(columns.length, r) + space.logWeights[good.length]),
  }
}

const goodModel = (problem: Problem, runtime: Runtime): number[] =>
  climb(problem.sample, problem.reduction, problem.space, evidenceTable(problem), runtime)

function leadingModels(plan: Plan, { ranked }: Walk): Search['candidates'] {
  const decode = modelDecoder(plan)
  return leadersOf(ranked).map(({ key, score }) => ({ model: decode(key), score }))
}

/** With β = s β̂ and δ = β̂ − anchor, β − anchor = s δ − u · anchor, whose moments do not cancel. */
function coefficientMoments(
  { reduction, space }: Problem,
  plan: Plan,
  { moments: sums, totals, masses }: Walk,
): Moments {
  const columns = kernelColumns(space, plan)
  const total = totalMass(masses)
  const [meanU, meanU2, noiseVariance] = totals.map((sum) => sum / total)
  const anchor = columns.map((column) => reduction.anchored.anchor[column])
  const first = (a: number): number => -sums[sumsRow(a + 1)] / total
  const shrunk = columns.map((_, a) => first(a) + sums[sumsRow(a + 1) + 1] / total)
  const offset = columns.map((_, a) => first(a) - meanU * anchor[a])
  const covariance = new Float64Array(columns.length ** 2)
  for (let a = 0; a < columns.length; a++) {
    for (let b = 0; b <= a; b++) {
      const raw = sums[sumsRow(a + 1) + b + 2] / total - shrunk[a] * anchor[b] - anchor[a] * shrunk[b]
      const central = raw + (meanU2 * anchor[a] * anchor[b] - offset[a] * offset[b])
      covariance[a * columns.length + b] = covariance[b * columns.length + a] = central
    }
  }
  return { columns, mean: Float64Array.from(offset, (value, a) => anchor[a] + value), covariance, noiseVariance }
}

function priorMass(problem: Problem, plan: Plan, counts: Float64Array, runtime: Runtime): PriorMass {
  const { space } = problem
  const largest = counts.findLastIndex((count) => count > 0)
  let [combinations, isEveryCombination] = [1, true]
  for (let size = 0; size <= largest; size++) {
    isEveryCombination &&= counts[size] === combinations
    combinations = (combinations * (space.free.length - size)) / (size + 1)
  }
  if (isEveryCombination && !hasHeredity(space)) return countedPrior(space, largest)
  const reference = Math.max(...space.logWeights.subarray(0, largest + 1))
  const { masses } = walkModels(problem, plan, { reference, bits: 0, largestR: 2 }, { of: 'prior' }, runtime)
  return { masses: normaliseMasses(space, masses), logTotal: reference + Math.log(totalMass(masses)), estimated: false }
}

export function enumerateModels(given: Problem, seed: number, runtime: Runtime): Search {
  const sampleSize = drawCount(given.space)
  for (let good = goodModel(given, runtime), isRetry = false; ; isRetry = true) {
    const { problem, plan, scale } = prepareWalk(given, good)
    const walk = walkModels(problem, plan, scale, { of: 'posterior', sampleSize, seed }, runtime)
    const candidates = leadingModels(plan, walk)
    good = candidates[0].model
    if (!isRetry && candidates[0].score - scale.reference > LARGEST_SURPRISE) continue
    const { models, tailError } = sampleMixture(problem.space, plan, walk, seed)
    return {
      summary: { method: 'exact', models: sumOf(walk.counts), tailError },
      reduction: problem.reduction,
      masses: normaliseMasses(problem.space, walk.masses),
      smallestMass: SMALLEST_EXACT_MASS,
      logTotal: scale.reference + Math.log(totalMass(walk.masses)),
      candidates,
      mixture: models,
      moments: coefficientMoments(problem, plan, walk),
      prior: () => priorMass(problem, plan, walk.counts, runtime),
    }
  }
}

/** The first two derivatives, in log g, of the log of the evidence summed over all models. */
export function evidenceSlopes(given: Problem, g: number, good: number[], runtime: Runtime): [number, number] {
  const { problem, plan, scale } = prepareWalk({ ...given, prior: { kind: 'fixed', g } }, good)
  const { totals, masses } = walkModels(problem, plan, scale, { of: 'slopes', g }, runtime)
  const [first, second] = totals.map((sum) => sum / totalMass(masses))
  return [first, second - first * first]
}
