import { createRandom } from '../../numeric/random'
import { sharedFloat64 } from '../../numeric/shared-memory'
import { defineTask, type Runtime } from '../../runtime'
import { logBayesFactorAt, nullDf, posteriorDf, slopesInLogG } from '../evidence/evidence'
import { EvidenceTable } from '../evidence/table'
import { leadersOf, scoresToJoin, type Scored } from '../leaders'
import { evidenceTable, settledLaw, type Problem } from '../problem'
import { RANKED_MODELS } from '../search'
import { addMasses, emptyMasses, modelColumns, totalMass, type Space } from '../space'
import type { Plan } from './plan'
import { sumsRow, Walker, type WalkOptions, type WalkSums } from './walker'
import type { WeightScale } from './weights'

/** Ranks models by their fit where the evidence is level, as it is under local empirical Bayes with F below 1. */
const TIE_BREAK = 1e-9
const MAX_PIECES = 256
/** A smaller walk is over before another thread has built its tables. */
const MIN_SHARED_WORK = 2 ** 22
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
  /** Candidates for the ranking, keyed by id. */
  ranked: Scored[]
  /** Triples of id, weight and uniform number. */
  draws: number[]
}

/** The best models that this thread has met. Among those with the same columns and terms, r alone decides the order. */
class Leaders {
  private kept: Scored[] = []
  private fresh: Scored[] = []
  private scoresToBeat: Float64Array

  constructor(
    private readonly space: Space,
    private readonly table: EvidenceTable,
  ) {
    this.scoresToBeat = scoresToJoin([], space.free.length)
  }

  /** Returns false if the model is out of the running, and so is every one of its kind with a larger r. */
  offer(key: number, k: number, size: number, r: number): boolean {
    const score = this.table.logWeight(k, r) + this.space.logWeights[size] - TIE_BREAK * r
    if (score < this.scoresToBeat[size]) return false
    if (this.fresh.push({ key, size, score }) % RANKED_MODELS === 0) {
      this.kept = leadersOf([...this.kept, ...this.fresh.slice(-RANKED_MODELS)])
      this.scoresToBeat = scoresToJoin(this.kept, this.space.free.length)
    }
    return true
  }

  /** The best of those offered since the last call. */
  takeFresh(): Scored[] {
    const fresh = leadersOf(this.fresh.filter(({ size, score }) => score >= this.scoresToBeat[size]))
    this.kept = leadersOf([...this.kept, ...fresh])
    this.fresh = []
    return fresh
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
  const table = tableFor(problem, purpose)
  const leaders = new Leaders(problem.space, table)
  let piece: Walk
  const options: WalkOptions = {
    table,
    scale,
    sampleSize: 0,
    checkIn: () => runtime.progress(STAGE),
    draw: (id, weight, uniform) => piece.draws.push(id, weight, uniform),
  }
  if (purpose.of === 'posterior') {
    const law = settledLaw(problem)
    options.sampleSize = purpose.sampleSize
    options.rank = (id, k, size, r) => leaders.offer(id, k, size, r)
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
  const most = Math.min(plan.batches.length, MAX_PIECES, Math.ceil(MAX_RETURNED / sum.moments.length))
  const count = plan.work < MIN_SHARED_WORK ? 1 : most
  const pieces = runtime.map(walkTask, { problem, plan, scale, purpose, finished: sharedFloat64(count) }, count, STAGE)
  for (const piece of pieces) {
    addMasses(sum.masses, piece.masses)
    for (const field of ['moments', 'totals', 'counts'] as const) piece[field].forEach((x, i) => (sum[field][i] += x))
    sum.ranked.push(...piece.ranked)
    for (const x of piece.draws) sum.draws.push(x)
  }
  return sum
}
