import type { Runtime } from '../../runtime'
import { leaveOneOut } from '../model/leave-out'
import { lostVariance } from '../model/low-rank'
import type { Draw, Model } from '../model/model'
import { EXACT_ROWS_IF_GIVEN } from '../options'
import { missOf, summariseErrors, type Errors } from './errors'

/** The errors that the intervals are matched to. */
export type Calibration = Errors & { from: 'held-out' | 'leave-one-out' }

/** The share of the noise variance that inducing points may miss. */
const TOLERABLE_LOSS = 0.5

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
  runtime: Runtime,
): { draws: Draw[]; errors: Calibration } {
  if (needsExact(model))
    return calibrated({ ...model, draws: [{ ...model.draws[0], lowRank: undefined }] }, undefined, runtime)
  const errors = known ?? {
    ...summariseErrors(leaveOneOut(model, runtime).map(({ row, mixture }) => missOf(mixture, model.problem.y[row]))),
    from: 'leave-one-out',
  }
  return { errors, draws: model.draws.map((draw) => ({ ...draw, calibration: errors.calibration })) }
}
