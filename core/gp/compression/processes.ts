import { range } from '../../numeric/arrays'
import type { Runtime } from '../../runtime'
import type { GpAnalysis } from '../analysis'
import { chooseInducing, LOST_VARIANCE, summariseRows } from '../model/low-rank'
import type { Draw } from '../model/model'
import { createProblem, onRows, type Problem } from '../model/problem'
import { nullLogLikelihood } from '../model/regression'
import { DEFAULT_PRIOR, fillVector, hyperparametersAt, type Layout } from '../process/parameters'
import { climb, FAINT, highestFirst, TOLERANCE, type Mode, type Surface } from '../process/search'
import type { Vectors } from './products'

// Processes on the compressed coordinates.

/** Hyperparameters are estimated from at most this many rows. */
export const ESTIMATION_ROWS = 1000
/** With more rows, the process is carried by inducing points. */
export const EXACT_COMPRESSED_ROWS = 2000
const FEW_ROWS = 300
const CANDIDATES_PER_POINT = 3
/** The prior SD of a component's own log inverse length scale about the shared one. */
const OWN_SCALE_SD = 2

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

/** One length scale for each coordinate, each drawn towards the shared one. */
export function separateSurface({ surface: { problem, layout }, mode: { x } }: Found): Required<Surface> {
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

/** The root mean square distance of the rows from their centre, in the first coordinates. */
export function spreadOf({ inputs, y }: Problem, dimension: number): number {
  let squares = 0
  for (const { values, centre, scale } of inputs.slice(0, dimension)) {
    for (let i = 0; i < values.length; i++) squares += ((values[i] - centre) / scale) ** 2
  }
  return Math.sqrt(squares / y.length) || 1
}

/** Climbs from the highest of a few widely spread starts and `guesses`. */
export function fitShared(problem: Problem, dimension: number, runtime: Runtime, guesses: Float64Array[] = []): Found {
  const surface = sharedSurface(problem, dimension)
  const spread = spreadOf(problem, dimension)
  const starts = [...guesses, ...STARTS.map(([logG, theta]) => Float64Array.of(logG, Math.log(theta / spread)))]
  return climbFrom(surface, highestFirst(surface, starts, runtime)[0].x, runtime)
}

/** On as many rows as can be afforded, led by a climb on a few. `order` is a shuffle of the rows. */
export function estimateShared(problem: Problem, order: Int32Array, dimension: number, runtime: Runtime): Found {
  const [few, many] = [FEW_ROWS, ESTIMATION_ROWS].map((rows) => leading(problem, order, rows))
  if (order.length < 1.5 * FEW_ROWS) return fitShared(many, dimension, runtime)
  const { x, value } = fitShared(few, dimension, runtime).mode
  if (value - nullLogLikelihood(few) < FAINT) return fitShared(many, dimension, runtime, [x])
  return climbFrom(sharedSurface(many, dimension), x, runtime)
}

export function fitSeparate(shared: Found, runtime: Runtime): Found {
  const [surface, [logG, logTheta]] = [separateSurface(shared), shared.mode.x]
  return climbFrom(
    surface,
    fillVector(surface.layout, logG, () => logTheta),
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
  const inducing = chooseInducing(
    problem,
    at,
    order.subarray(0, Math.min(CANDIDATES_PER_POINT * rank, order.length / 2)),
    rank,
    LOST_VARIANCE,
  )
  return { ...at, weight: 1, lowRank: summariseRows(problem, at, inducing, runtime) }
}
