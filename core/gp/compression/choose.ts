import type { Runtime } from '../../runtime'
import type { GpAnalysis } from '../analysis'
import { findComponents, OVERSAMPLING, passesFor, withoutOwnNoise, type Components } from './components'
import { widthOf, type Encoded, type Scaling } from './encoding'
import { MAX_COMPONENTS, MAX_PROJECTIONS } from './options'
import { gramOf, project, sharedCopy, type Gram, type Vectors } from './products'
import { partOf } from './stages'
import { runTrials, type Entry, type Split, type Trial } from './trials'

const LADDER = [1, 2, 3, 4, 6, 8, 11, 15, 20, 28, MAX_COMPONENTS]
/** A larger compression must cut the error by its standard error, or by this share if that is less. */
const WORTHWHILE = 0.03

/** What is known of the table under one scaling once the candidates are lined up. */
export interface Sketch {
  scaling: Scaling
  x: Encoded
  /** The coordinates along the random directions. */
  projected: Vectors
  /** Absent if only random projections are wanted. */
  principal?: { gram: Gram; bySplit: Components[] }
}

export interface Plan {
  /** The most random projections, and the most components. 0 for a method that is not to be tried. */
  projections: number
  components: number
  /** Random directions, of which principal components need some to start from. */
  directions: number
}

export function planOf(
  rows: number,
  width: number,
  { compression: { kind, components: given }, trend }: GpAnalysis,
): Plan {
  // A linear trend spends a degree of freedom on each coordinate.
  const most = Math.min(width, trend === 'linear' ? Math.floor(rows / 4) : Infinity)
  const projections = kind === 'principal-components' ? 0 : Math.min(MAX_PROJECTIONS, most)
  const components = kind === 'random' ? 0 : Math.min(given ?? MAX_COMPONENTS, most, Math.floor(rows / 2))
  return {
    projections,
    components,
    directions: Math.max(projections, components && Math.min(components + OVERSAMPLING, width)),
  }
}

export function sketchOf(
  scaling: Scaling,
  x: Encoded,
  directions: Vectors,
  { components }: Plan,
  splits: Split[],
  runtime: Runtime,
): Sketch {
  const stage = 'Compressing the predictors'
  const projected = sharedCopy(project(x, directions, partOf(runtime, stage, 0, 0.3)))
  if (components === 0) return { scaling, x, projected }
  const gram = gramOf(x, partOf(runtime, stage, 0.3, 0.4))
  const start = projected.slice(0, components + OVERSAMPLING)
  const passes = passesFor(x.count, widthOf(x.encoding), start.length)
  const bySplit = findComponents(
    { gram, start, passes },
    splits.map(({ train }) => train),
    partOf(runtime, stage, 0.4, 1),
  )
  return { scaling, x, projected, principal: { gram, bySplit } }
}

/** The ladder, and the number after which the variance falls most steeply, which is often the true dimension. */
function componentCounts({ variances }: Components, most: number): number[] {
  const falls = variances.slice(1, most + 1).map((variance, k) => variances[k] / variance)
  const steepest = falls.indexOf(Math.max(...falls)) + 1
  return [...new Set([...LADDER, steepest, most])].filter((count) => count >= 1 && count <= most).sort((a, b) => a - b)
}

function componentEntries({ scaling, x, principal }: Sketch, plan: Plan, splits: Split[], given?: number): Entry[] {
  if (!principal) return []
  const found = principal.bySplit.map((components, fold) => withoutOwnNoise(components, splits[fold].train))
  const most = Math.min(plan.components, Math.max(...found.map(({ length }) => length), 1))
  // Where only its held-out rows vary in some direction, a split has fewer components than the others.
  const none = new Float64Array(x.count)
  const coordinates = found.map((scores) => Array.from({ length: most }, (_, k) => scores[k] ?? none))
  const counts = given ? [most] : componentCounts(principal.bySplit[0], most)
  return counts.map((dimension) => ({
    candidate: { method: 'principal-components', scaling, dimension, separate: false },
    coordinates,
  }))
}

/** The simplest of the trials whose error is all but the least. */
export function bestOf(trials: Trial[]): Trial {
  const least = trials.reduce((a, b) => (b.rmse < a.rmse ? b : a))
  const close = trials.filter(({ rmse }) => rmse <= least.rmse + Math.min(least.rmseError, WORTHWHILE * least.rmse))
  return close.sort((a, b) => a.dimension - b.dimension || a.rmse - b.rmse)[0]
}

/** Tries every candidate with one length scale, and then the best numbers of components with one for each. */
export function tryCandidates(
  sketches: Sketch[],
  plan: Plan,
  splits: Split[],
  y: Float64Array,
  analysis: GpAnalysis,
  runtime: Runtime,
): Trial[] {
  const { kernel, trend, compression } = analysis
  const run = (entries: Entry[], from: number, to: number): Trial[] =>
    runTrials(
      { entries, splits, y, analysis: { kernel, trend } },
      partOf(runtime, 'Predicting held-out rows', from, to),
    )
  const principal = sketches.flatMap((sketch) => componentEntries(sketch, plan, splits, compression.components))
  const random = (plan.projections > 0 ? sketches : []).map(({ scaling, projected }): Entry => ({
    candidate: { method: 'random', scaling, dimension: plan.projections, separate: false },
    coordinates: splits.map(() => projected),
  }))
  const trials = run([...random, ...principal], 0, 0.8)
  if (principal.length === 0) return trials
  const best = bestOf(trials.slice(random.length))
  const finalists = principal
    .filter(
      ({ candidate: { scaling, dimension } }) => scaling === best.scaling && dimension >= Math.max(best.dimension, 2),
    )
    .slice(0, 2)
    .map((entry) => ({ ...entry, candidate: { ...entry.candidate, separate: true } }))
  return [...trials, ...run(finalists, 0.8, 1)]
}
