import type { Runtime } from '../../runtime'
import type { GpAnalysis } from '../analysis'
import { logLikelihood } from '../model/exact'
import { chooseInducing, summariseRows } from '../model/low-rank'
import type { Draw } from '../model/model'
import { createProblem, onRows, range, type Problem } from '../model/problem'
import { DEFAULT_PRIOR, fillVector, hyperparametersAt, logPrior, type Layout } from '../process/parameters'
import { climb, TOLERANCE, type Mode, type Surface } from '../process/search'
import type { Vectors } from './products'

// Processes on the compressed coordinates.

/** Hyperparameters are estimated from at most this many rows. */
export const ESTIMATION_ROWS = 1000
/** With more rows, the process is carried by inducing points. */
export const EXACT_COMPRESSED_ROWS = 2000
const CANDIDATE_ROWS = 4000
/** Inducing points are added until they miss less than this share of the noise variance. */
const LOST_VARIANCE = 1e-3
/** The prior SD of a component's own log inverse length scale about the shared one. */
export const OWN_SCALE_SD = 2

/** The coordinates are not standardised one by one, which would lift the noise in the last to the level of the first. */
export function problemOn(
  coordinates: Vectors,
  y: Float64Array,
  analysis: Pick<GpAnalysis, 'kernel' | 'trend'>,
): Problem {
  const predictors = coordinates.map((values, k) => ({ name: String(k + 1), values }))
  const problem = createProblem({ response: { name: '', values: y }, predictors }, analysis)
  const scale = Math.max(...problem.inputs.map((input) => input.scale)) || 1
  return { ...problem, inputs: problem.inputs.map((input) => ({ ...input, scale })) }
}

export const leading = (problem: Problem, order: Int32Array, most: number): Problem =>
  order.length > most || order.length < problem.y.length ? onRows(problem, order.subarray(0, most)) : problem

const layoutOf = (dimension: number, shared: boolean): Layout => ({ inputs: Array.from(range(0, dimension)), shared })

export const sharedSurface = (problem: Problem, dimension: number): Required<Surface> => ({
  problem,
  layout: layoutOf(dimension, true),
  prior: DEFAULT_PRIOR,
})

/** One length scale for each coordinate, each drawn towards the shared one at `x`. */
function separateSurface({ problem, layout }: Surface, x: Float64Array): Required<Surface> {
  const prior = { ...DEFAULT_PRIOR, theta: { mean: x[1], sd: OWN_SCALE_SD } }
  return { problem, layout: { ...layout, shared: false }, prior }
}

/** A peak of the posterior, with the surface that it lies on. */
export interface Found {
  surface: Required<Surface>
  mode: Mode
}

export function climbFrom(surface: Required<Surface>, start: Float64Array, runtime: Runtime): Found {
  const mode = climb(surface, start, TOLERANCE.rough, runtime)
  if (!mode) throw new Error('The likelihood of the compressed process is not finite')
  return { surface, mode }
}

/** Pairs of log g and the inverse length scale, in units of the coordinates' whole spread: from nearly linear to wiggly. */
const STARTS = [
  [5, 0.1],
  [2.5, 0.6],
  [1.5, 3],
  [1.5, 12],
]

/** Climbs from the highest of a few widely spread starts and `guesses`. */
export function fitShared(problem: Problem, dimension: number, runtime: Runtime, guesses: Float64Array[] = []): Found {
  const surface = sharedSurface(problem, dimension)
  const squares = problem.inputs
    .slice(0, dimension)
    .reduce(
      (sum, { values, centre, scale }) => sum + values.reduce((own, value) => own + ((value - centre) / scale) ** 2, 0),
      0,
    )
  const spread = Math.sqrt(squares / problem.y.length) || 1
  const starts = [...guesses, ...STARTS.map(([logG, theta]) => Float64Array.of(logG, Math.log(theta / spread)))]
  const heights = starts.map(
    (x) => logLikelihood(problem, hyperparametersAt(surface.layout, x), runtime) + logPrior(surface.prior, x),
  )
  return climbFrom(surface, starts[heights.indexOf(Math.max(...heights))], runtime)
}

export function fitSeparate({ surface, mode: { x } }: Found, runtime: Runtime): Found {
  const separate = separateSurface(surface, x)
  return climbFrom(
    separate,
    fillVector(separate.layout, x[0], () => x[1]),
    runtime,
  )
}

/** The process at a peak, on all the rows of `problem`. `order` is a shuffle of them. */
export function drawAt(
  problem: Problem,
  { surface, mode }: Found,
  order: Int32Array,
  rank: number,
  runtime: Runtime,
): Draw {
  const at = hyperparametersAt(surface.layout, mode.x)
  if (order.length <= EXACT_COMPRESSED_ROWS) return { ...at, weight: 1 }
  const inducing = chooseInducing(problem, at, order.subarray(0, CANDIDATE_ROWS), rank, LOST_VARIANCE)
  return { ...at, weight: 1, lowRank: summariseRows(problem, at, inducing, runtime) }
}
