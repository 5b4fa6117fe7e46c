import type { Runtime } from '../../runtime'
import { leaveOneOut, type LeftOutRow } from '../model/leave-out'
import { lostVariance } from '../model/low-rank'
import type { Draw, Model } from '../model/model'
import { EXACT_ROWS_IF_GIVEN } from '../options'
import { missOf, summariseErrors, type Errors } from './errors'

/** The errors that the intervals are matched to. */
export type Calibration = Errors & { from: 'held-out' | 'leave-one-out' }

const LEFT_OUT_IF_APPROXIMATE = 2000
/** The share of the noise variance that inducing points may miss. */
const TOLERABLE_LOSS = 0.5

/** Predicts rows from the others, but no inducing row: the fit is surer of those than it can be of a new one. */
export function leaveRowsOut(model: Model, order: Int32Array, runtime: Runtime): LeftOutRow[] {
  const inducing = new Set(model.draws.flatMap(({ lowRank }) => [...(lowRank?.inducing ?? [])]))
  const most = inducing.size > 0 ? LEFT_OUT_IF_APPROXIMATE : order.length
  return leaveOneOut(model, runtime, order.filter((row) => !inducing.has(row)).slice(-most))
}

/** Inducing points that miss much of a wiggly process give way to the exact one, where one factorisation will do. */
function needsExact({ problem, draws }: Model): boolean {
  const [rows, [{ g, lowRank }]] = [problem.y.length, draws]
  if (!lowRank || draws.length > 1 || rows > EXACT_ROWS_IF_GIVEN) return false
  return lostVariance(problem, g, lowRank) > TOLERABLE_LOSS * rows
}

/** The draws to predict with, whose variances match their errors. `known` spares finding those of `model` again. */
export function calibrated(
  model: Model,
  known: Calibration | undefined,
  order: Int32Array,
  runtime: Runtime,
): { draws: Draw[]; errors: Calibration } {
  if (needsExact(model))
    return calibrated({ ...model, draws: [{ ...model.draws[0], lowRank: undefined }] }, undefined, order, runtime)
  const errors = known ?? {
    ...summariseErrors(
      leaveRowsOut(model, order, runtime).map(({ row, mixture }) => missOf(mixture, model.problem.y[row])),
    ),
    from: 'leave-one-out',
  }
  return { errors, draws: model.draws.map((draw) => ({ ...draw, calibration: errors.calibration })) }
}
