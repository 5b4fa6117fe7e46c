import { clamp, sumOf } from '../../numeric/arrays'
import { maximise } from '../../numeric/maximise'
import { mixtureMoments } from '../../numeric/student-mixture'
import type { Runtime } from '../../runtime'
import type { GpAnalysis } from '../analysis'
import type { Hyperparameters } from '../model/hyperparameters'
import { leaveOneOut, withoutInducing } from '../model/leave-out'
import { chooseInducing, LOST_VARIANCE, summariseRows } from '../model/low-rank'
import type { Draw } from '../model/model'
import { onRows, shuffledRows, type Problem } from '../model/problem'
import { detrend } from '../model/vecchia'
import { boundsOf, hyperparametersAt, objectiveOf, type Slopes } from './parameters'
import { refineOnManyRows } from './refine'
import { findPeaks, isFaint, patchStart, type Mode, type Surface } from './search'
import { conditioningSets, vecchiaSlopes } from './vecchia-likelihood'

export type ApproximationKind = Exclude<GpAnalysis['approximation'], 'auto' | 'exact'>

/** How one approximation predicted the held-out rows, in the standardised response. */
export interface Trial {
  kind: ApproximationKind
  /** Inducing points, or neighbours. */
  size: number
  logScore: number
  rmse: number
  /** The factor on the predictive variance that makes the errors the right size. */
  calibration: number
}

export interface Approximation {
  trials: Trial[]
  chosen: number
  heldOutRows: number
  /** How many rows, or conditional terms, the hyperparameters were estimated from. */
  estimatedFrom?: number
}

/** Hyperparameters, with their peak and what it was found from unless they were given. */
export interface Estimate {
  at: Hyperparameters & { noiseVariance?: number }
  peak?: { mode: Mode; rows: number }
  /** Those rows showed so little signal that the peak may be chance. */
  faint?: boolean
  /** The user's own statement of the variance, which is not calibrated. */
  isStated?: boolean
}

export const ESTIMATION_ROWS = 1500
const HELD_OUT_ROWS = 2000
const CANDIDATE_ROWS = 4000
/** The most variance that inducing points may miss in all the rows, so that what they miss is small beside the mean's own uncertainty. */
const LOST_IN_ALL = 10
const NEIGHBOURS = [40, 120, 400]
/** A slower approximation must gain this much log score for each row, which is about 1% of the error. */
const WORTHWHILE = 0.01

/** Streaming costs rows × points², so the longest tables get fewer points. */
export const inducingBudget = (rows: number): number => Math.round(clamp(Math.sqrt(2.5e10 / rows), 200, 1200))

function estimateOnSample(surface: Surface, order: Int32Array, seed: number, runtime: Runtime): Estimate {
  const rows = order.subarray(0, ESTIMATION_ROWS)
  const sample = { ...surface, problem: onRows(surface.problem, rows) }
  const [mode] = findPeaks(sample, seed, runtime)
  return {
    at: hyperparametersAt(surface.layout, mode.x),
    peak: { mode, rows: rows.length },
    faint: isFaint(sample, mode),
  }
}

/** Neighbours depend on the length scales, so they are chosen again if those move far. */
function estimateByNeighbours(
  surface: Surface,
  from: Float64Array,
  finer: Float64Array[],
  order: Int32Array,
  runtime: Runtime,
): Estimate | undefined {
  const { problem, layout, prior } = surface
  const { residuals } = detrend(problem)
  // Every choice of neighbours predicts the same rows, so the heights can be compared.
  function footingAt(x: Float64Array): {
    x: Float64Array
    objective: (x: Float64Array) => Slopes | undefined
    rows: number
  } {
    const sets = conditioningSets(problem, hyperparametersAt(layout, x), order)
    const objective = objectiveOf(layout, prior, (at) => {
      runtime.progress('Finding the length scales from neighbours')
      return vecchiaSlopes({ problem, residuals, sets }, at, runtime)
    })
    return { x, objective, rows: sets.length }
  }
  const starts = [from, ...patchStart(surface, from, order[0], runtime), ...finer].map(footingAt)
  const heights = starts.map(({ x, objective }) => objective(x)?.value ?? -Infinity)
  let estimate: Estimate | undefined
  for (let round = 0, start = starts[heights.indexOf(Math.max(...heights))]; round < 3; round++) {
    const mode = maximise(start.objective, start.x, {
      ...boundsOf(layout),
      tolerance: 0.2,
      maxEvaluations: 15,
    })
    if (!mode) break
    estimate = {
      at: { ...hyperparametersAt(layout, mode.x), noiseVariance: mode.noiseVariance },
      peak: { mode, rows: start.rows },
    }
    if (mode.converged && metricChange(start.x, mode.x) < 0.2) break
    start = footingAt(mode.x)
  }
  return estimate
}

/** How far the inputs' shares of a typical squared distance have moved, from 0 to 2. */
function metricChange(before: Float64Array, after: Float64Array): number {
  const [a, b] = [before, after].map((x) => {
    const squares = x.slice(1).map((value) => Math.exp(2 * value))
    const total = sumOf(squares)
    return squares.map((value) => value / total)
  })
  return a.reduce((sum, share, k) => sum + Math.abs(share - b[k]), 0)
}

interface Candidate {
  draw: Draw
  trial: Trial
  estimate: Estimate
}

/** Predicts each held-out row from all the others. */
function tryOut(
  problem: Problem,
  estimate: Estimate,
  way: Partial<Draw>,
  rows: Int32Array,
  runtime: Runtime,
): Candidate {
  const draw = { ...estimate.at, ...way, weight: 1 }
  const leftOut = leaveOneOut({ problem, draws: [draw] }, runtime, rows)
  let [squares, scaledSquares, logSds] = [0, 0, 0]
  for (const { row, mixture } of leftOut) {
    const error = problem.y[row] - mixtureMoments(mixture).mean
    squares += error ** 2 / leftOut.length
    scaledSquares += (error / mixture[0].scale) ** 2 / leftOut.length
    logSds += Math.log(mixture[0].scale) / leftOut.length
  }
  // A misfit within chance is none.
  const isMisfit = Math.abs(Math.log(scaledSquares)) > 2 * Math.sqrt(2 / leftOut.length)
  const calibration = !estimate.isStated && scaledSquares > 0 && isMisfit ? scaledSquares : 1
  const trial: Trial = {
    kind: draw.lowRank ? 'inducing-points' : 'vecchia',
    size: draw.lowRank?.inducing.length ?? draw.neighbours!,
    logScore: -logSds - 0.5 * (Math.log(2 * Math.PI * calibration) + scaledSquares / calibration),
    rmse: Math.sqrt(squares),
    calibration,
  }
  return { draw: { ...draw, calibration }, trial, estimate }
}

/** Tries the approximations that `kinds` allows, from the quickest to predict with, and keeps the best. */
export function approximate(
  surface: Surface,
  { kinds, given, seed }: { kinds: ApproximationKind[]; given?: Estimate; seed: number },
  runtime: Runtime,
): { draw: Draw; estimate: Estimate; approximation: Approximation } {
  const { problem } = surface
  const order = shuffledRows(problem, seed)
  const estimate: Estimate = given ?? estimateOnSample(surface, order, seed, runtime)
  // Where rows allow, these had no part in the estimates: Vecchia's terms come from the very end of the order.
  const middle = Math.max(0, Math.floor((order.length - HELD_OUT_ROWS) / 2))
  let heldOut: Int32Array = order.slice(middle, middle + HELD_OUT_ROWS)
  const refined =
    estimate.peak && order.length > ESTIMATION_ROWS
      ? refineOnManyRows(surface, estimate.peak.mode.x, estimate.faint!, order, runtime)
      : undefined
  const tried: Candidate[] = []
  if (kinds.includes('inducing-points')) {
    const smooth = refined?.peak
      ? { at: hyperparametersAt(surface.layout, refined.peak.mode.x), peak: refined.peak }
      : estimate
    const inducing = chooseInducing(
      problem,
      smooth.at,
      order.subarray(0, CANDIDATE_ROWS),
      inducingBudget(order.length),
      Math.min(LOST_VARIANCE, LOST_IN_ALL / order.length),
      runtime,
    )
    const way = { lowRank: summariseRows(problem, smooth.at, inducing, runtime) }
    heldOut = withoutInducing(heldOut, [way])
    tried.push(tryOut(problem, smooth, way, heldOut, runtime))
  }
  const local =
    kinds.includes('vecchia') &&
    (estimate.peak
      ? estimateByNeighbours(surface, estimate.peak.mode.x, refined?.finer ?? [], order, runtime)
      : estimate)
  for (const [step, count] of local ? NEIGHBOURS.entries() : []) {
    const neighbours = Math.min(count, order.length - 1)
    tried.push(tryOut(problem, local as Estimate, { neighbours }, heldOut, runtime))
    const scores = tried.map(({ trial }) => trial.logScore)
    const gain = step === 0 ? Infinity : scores.at(-1)! - scores.at(-2)!
    // The next step gains no more than the last did, so stop when even that would not win.
    if (neighbours < count || scores.at(-1)! + gain / 1.5 < Math.max(...scores) + WORTHWHILE) break
  }
  const best = tried.reduce((kept, next) => (next.trial.logScore > kept.trial.logScore + WORTHWHILE ? next : kept))
  const trials = tried.map(({ trial }) => trial)
  return {
    ...best,
    approximation: {
      trials,
      chosen: tried.indexOf(best),
      heldOutRows: heldOut.length,
      estimatedFrom: best.estimate.peak?.rows,
    },
  }
}
