import { range, sumOf } from '../../numeric/arrays'
import { defineTask, type Runtime } from '../../runtime'
import type { GpAnalysis } from '../analysis'
import { fillVector } from '../process/parameters'
import type { Sketch } from './choose'
import { findComponents, OVERSAMPLING, passesFor, withoutOwnNoise } from './components'
import { widthOf } from './encoding'
import type { Compressed } from './fit'
import {
  climbFrom,
  drawAt,
  estimateShared,
  fitSeparate,
  problemOn,
  separateSurface,
  spreadOf,
  type Found,
} from './processes'
import { combineRows, sharedCopy } from './products'
import { partOf } from './stages'
import { LIKE_TRIAL_ROWS, type Trial } from './trials'

export interface Principal {
  /** Whether each component has its own length scale. */
  separate: boolean
  /** Each component's share of the predictors' variance, for those in use and a few more. */
  varianceShares: number[]
  /** The coordinates of the sample's rows are their scores times these. */
  shrinkage: number[]
}

const PRINCIPAL_RANK = 800
/** Rows for each component, with which separate length scales are safe whatever the smaller trial found. */
const AMPLE_ROWS = 100
/** Only in so few dimensions can the rows lie close enough to show a fine pattern. */
const MAX_FINE_DIMENSION = 6
/** An inverse length scale that is wiggly, in units of the coordinates' spread. */
const FINE = 6

const climbTask = defineTask(
  'gp-compress-climb',
  ({ surface, starts }: { surface: Found['surface']; starts: Float64Array[] }, runtime) =>
    (index) =>
      climbFrom(surface, starts[index], runtime).mode,
)

/** A smooth fit takes a fine pattern for noise and never climbs to it, so a second climb starts among short length scales. */
function estimateSeparate(shared: Found, runtime: Runtime): Found {
  const surface = separateSurface(shared)
  const [logG, logTheta] = shared.mode.x
  const dimension = surface.layout.inputs.length
  const starts = [fillVector(surface.layout, logG, () => logTheta)]
  if (dimension <= MAX_FINE_DIMENSION)
    starts.push(fillVector(surface.layout, 6, () => Math.log(FINE / spreadOf(surface.problem, dimension))))
  const modes = runtime.map(climbTask, { surface, starts }, starts.length)
  return { surface, mode: modes.reduce((best, mode) => (mode.value > best.value ? mode : best)) }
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
  const estimating = partOf(runtime, '', 0.35, 0.8)
  const shared = estimateShared(problem, order, coordinates.length, estimating)
  const isLikeTrial = order.length <= LIKE_TRIAL_ROWS
  const separate =
    trial.separate || (!isLikeTrial && trial.dimension > 1 && order.length >= AMPLE_ROWS * trial.dimension)
  const found = !separate ? shared : (isLikeTrial ? fitSeparate : estimateSeparate)(shared, estimating)
  const draws = [drawAt(problem, found, order, PRINCIPAL_RANK, partOf(runtime, '', 0.8, 1))]
  // Only the trial kept its rows out of the components too, but it speaks for the final process only if it saw as many.
  const errors = isLikeTrial ? { ...trial, from: 'held-out' as const } : undefined
  const total = sumOf(x.encoding.variances)
  const principal = {
    separate,
    varianceShares: components.variances.map((variance) => variance / total),
    shrinkage: components.shrinkage.slice(0, trial.dimension),
  }
  return { draws, directions, coordinates, errors, principal }
}
