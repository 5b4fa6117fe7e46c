import type { Runtime } from '../../runtime'
import type { GpAnalysis } from '../analysis'
import { leaveOneOut } from '../model/leave-out'
import { range, type Problem } from '../model/problem'
import { findPeaks } from '../process/search'
import type { Sketch } from './choose'
import { findComponents, OVERSAMPLING, passesFor, withoutOwnNoise } from './components'
import { widthOf } from './encoding'
import { missOf, summariseErrors } from './errors'
import type { Compressed } from './fit'
import { drawAt, ESTIMATION_ROWS, fitSeparate, fitShared, leading, problemOn, climbFrom, type Found } from './processes'
import { combineRows, sharedCopy } from './products'
import { partOf } from './stages'
import { TRIAL_ROWS, type Trial } from './trials'

export interface Principal {
  /** Each component's share of the predictors' variance, for those in use and a few more. */
  varianceShares: number[]
  /** The coordinates of the sample's rows are their scores times these. */
  shrinkage: number[]
}

export const PRINCIPAL_RANK = 800
/** With so few length scales, and more rows than the trial had, a finer pattern is worth searching for. */
const MAX_SEARCHED = 6

/** The trial's recipe, on as many rows as can be afforded. */
function estimate(problem: Problem, order: Int32Array, separate: boolean, seed: number, runtime: Runtime): Found {
  const dimension = problem.inputs.length
  const shared = fitShared(leading(problem, order, TRIAL_ROWS.estimate), dimension, runtime)
  const rough = separate ? fitSeparate(shared, runtime) : shared
  if (order.length <= TRIAL_ROWS.estimate) return rough
  const surface = { ...rough.surface, problem: leading(problem, order, ESTIMATION_ROWS) }
  if (dimension > MAX_SEARCHED) return climbFrom(surface, rough.mode.x, runtime)
  return { surface, mode: findPeaks(surface, seed, runtime)[0] }
}

interface Choice {
  sketch: Sketch
  trial: Trial
  y: Float64Array
  order: Int32Array
}

/** Finds the chosen number of components again, from all the rows, and fits the process to them. */
export function fitPrincipal({ sketch, trial, y, order }: Choice, analysis: GpAnalysis, runtime: Runtime): Compressed {
  const { x } = sketch
  const { gram, bySplit } = sketch.principal!
  const everyRow = range(0, x.count)
  const start = [...bySplit[0].scores, ...sketch.projected].slice(0, trial.dimension + OVERSAMPLING)
  const passes = passesFor(x.count, widthOf(x.encoding), start.length)
  const [components] = findComponents({ gram, start, passes }, [everyRow], partOf(runtime, '', 0, 0.3))
  const directions = combineRows(
    x,
    sharedCopy(components.rowWeights.slice(0, trial.dimension)),
    partOf(runtime, '', 0.3, 0.35),
  )
  const coordinates = withoutOwnNoise(components, everyRow).slice(0, trial.dimension)

  const problem = problemOn(coordinates, y, analysis)
  const found = estimate(problem, order, trial.separate, analysis.seed, partOf(runtime, '', 0.35, 0.8))
  const finishing = partOf(runtime, '', 0.8, 1)
  const draws = [drawAt(problem, found, order, PRINCIPAL_RANK, finishing)]
  // Only the trial kept its rows out of the components too, but it speaks for the final process only if it saw as many.
  const errors: Compressed['errors'] =
    order.length <= TRIAL_ROWS.estimate * 1.25
      ? {
          rows: trial.rows,
          rmse: trial.rmse,
          rmseError: trial.rmseError,
          calibration: trial.calibration,
          from: 'held-out',
        }
      : {
          ...summariseErrors(
            leaveOneOut({ problem, draws }, finishing).map(({ row, mixture }) => missOf(mixture, problem.y[row])),
          ),
          from: 'leave-one-out',
        }
  const total = x.encoding.variances.reduce((sum, variance) => sum + variance)
  const principal = {
    varianceShares: components.variances.map((variance) => variance / total),
    shrinkage: components.shrinkage.slice(0, trial.dimension),
  }
  return { draws, directions, coordinates, errors, principal }
}
