import { createRandom } from '../../numeric/random'
import { sharedFloat64 } from '../../numeric/shared-memory'
import { defineTask, type Runtime } from '../../runtime'
import { logBayesFactorAt, nullDf, posteriorDf, slopesInLogG } from '../evidence/evidence'
import { EvidenceTable } from '../evidence/table'
import { evidenceTable, settledLaw, type Problem } from '../problem'
import { RANKED_MODELS } from '../search'
import { addMasses, emptyMasses, modelColumns, totalMass } from '../space'
import type { Plan } from './plan'
import { sumsRow, Walker, type WalkOptions, type WalkSums } from './walker'
import type { WeightScale } from './weights'

const MAX_PIECES = 256
/** Bounds the numbers that all pieces return. */
const MAX_RETURNED = 2 ** 22

/** What to sum over all models. */
export type Purpose =
  | { of: 'posterior'; sampleSize: number; seed: number }
  | { of: 'prior' }
  /** The derivatives in log g of the evidence under a fixed g. */
  | { of: 'slopes'; g: number }

interface WalkInput {
  problem: Problem
  plan: Plan
  scale: WeightScale
  purpose: Purpose
  /** Each finished piece's mass. It only spares the others from offering draws that would be dropped. */
  finished: Float64Array
}

export interface Walk extends WalkSums {
  /** Pairs of id and r. */
  ranked: number[]
  /** Triples of id, weight and uniform number. */
  draws: number[]
}

/** The best models that this thread has met in each group, within which r alone decides the order. */
class Leaders {
  private readonly groups: { rs: number[]; limit: number }[] = []
  private fresh: number[] = []

  offer(group: number, id: number, r: number): number {
    const leaders = (this.groups[group] ??= { rs: [], limit: 2 })
    this.fresh.push(group, id, r)
    if (leaders.rs.push(r) >= 2 * RANKED_MODELS) {
      leaders.rs = [...Float64Array.from(leaders.rs).sort().subarray(0, RANKED_MODELS)]
      leaders.limit = leaders.rs[RANKED_MODELS - 1]
    }
    return leaders.limit
  }

  /** Those offered since the last call that are still in the running. */
  takeFresh(): number[] {
    const { fresh, groups } = this
    const kept: number[] = []
    for (let i = 0; i < fresh.length; i += 3)
      if (fresh[i + 2] <= groups[fresh[i]].limit) kept.push(fresh[i + 1], fresh[i + 2])
    this.fresh = []
    return kept
  }
}

function tableFor(problem: Problem, purpose: Purpose): EvidenceTable {
  if (purpose.of === 'posterior') return evidenceTable(problem)
  const df = nullDf(problem.reduction)
  const channels = (k: number, r: number): [number, number, number] => {
    if (purpose.of === 'prior') return [0, 0, 0]
    const [first, second] = slopesInLogG(purpose.g, df, k, r)
    return [logBayesFactorAt(purpose.g, df, k, r), first, first * first + second]
  }
  return new EvidenceTable(channels, df, problem.space.maxColumns)
}

function emptyWalk({ space }: Problem): Walk {
  return {
    masses: emptyMasses(space),
    moments: new Float64Array(sumsRow(modelColumns(space, space.free).length + 1)),
    totals: new Float64Array(3),
    counts: new Float64Array(space.free.length + 1),
    ranked: [],
    draws: [],
  }
}

const STAGE = 'Weighing every model'

const walkTask = defineTask('linear.walk', ({ problem, plan, scale, purpose, finished }: WalkInput, runtime) => {
  const leaders = new Leaders()
  let piece: Walk
  const options: WalkOptions = {
    table: tableFor(problem, purpose),
    scale,
    sampleSize: 0,
    checkIn: () => runtime.progress(STAGE),
    draw: (id, weight, uniform) => piece.draws.push(id, weight, uniform),
  }
  if (purpose.of === 'posterior') {
    const law = settledLaw(problem)
    options.sampleSize = purpose.sampleSize
    options.rank = (group, id, r) => leaders.offer(group, id, r)
    // With two degrees of freedom or fewer the variance is infinite, which the caller knows without a sum.
    options.varianceFactor = (k) => 1 / Math.max(posteriorDf(law, problem.reduction, k) - 2, 1)
  }
  const walker = new Walker(problem, plan, options)
  const knownMass = (): number => finished.reduce((sum, mass) => sum + mass, totalMass(piece.masses))

  return (index) => {
    piece = emptyWalk(problem)
    for (let batch = index; batch < plan.batches.length; batch += finished.length) {
      const seed = purpose.of === 'posterior' ? createRandom(purpose.seed, batch).integer(2 ** 52) : 0
      walker.walk(plan.batches[batch], seed, knownMass(), piece)
    }
    const [threshold, { draws }] = [knownMass() / options.sampleSize, piece]
    finished[index] = totalMass(piece.masses)
    const kept = draws.filter((_, i) => draws[i - (i % 3) + 1] > threshold * draws[i - (i % 3) + 2])
    return { ...piece, ranked: leaders.takeFresh(), draws: kept }
  }
})

/** Sums over all models. The pieces depend on the problem alone and are added in order, so threads change no digit. */
export function walkModels(problem: Problem, plan: Plan, scale: WeightScale, purpose: Purpose, runtime: Runtime): Walk {
  const sum = emptyWalk(problem)
  const count = Math.min(plan.batches.length, MAX_PIECES, Math.ceil(MAX_RETURNED / sum.moments.length))
  const pieces = runtime.map(walkTask, { problem, plan, scale, purpose, finished: sharedFloat64(count) }, count, STAGE)
  for (const piece of pieces) {
    addMasses(sum.masses, piece.masses)
    for (const field of ['moments', 'totals', 'counts'] as const) piece[field].forEach((x, i) => (sum[field][i] += x))
    for (const field of ['ranked', 'draws'] as const) for (const x of piece[field]) sum[field].push(x)
  }
  return sum
}
