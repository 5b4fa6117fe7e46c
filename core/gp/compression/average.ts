import { scoped } from '../../numeric/dense'
import { normaliseLogs } from '../../numeric/log-space'
import { mixtureLogDensity, type Mixture } from '../../numeric/student-mixture'
import { defineTask, type Runtime } from '../../runtime'
import { leaveOneOut, type LeftOutRow } from '../model/leave-out'
import { posteriorOf, type Draw } from '../model/model'
import type { Problem } from '../model/problem'
import { collapsedLogLikelihood, nullLogLikelihood } from '../model/regression'
import { asShares } from '../model/weights'
import { logPrior } from '../process/parameters'
import { missOf, summariseErrors, type Errors } from './errors'
import type { weightings } from './options'
import { drawAt, ESTIMATION_ROWS, estimateShared } from './processes'
import { stackingWeights } from './stacking'
import { partOf } from './stages'

/** The process on one number of random projections. */
export interface Dimension {
  dimension: number
  /** Against the trend alone. */
  logBayesFactor: number
  probability: number
  stackingWeight: number
  /** Of each row predicted from the others, in the standardised response. */
  rmse: number
}

const RANDOM_RANK = 500
/** Each model that is kept costs a factorisation whenever something is predicted. */
const LEAST_WEIGHT = 1e-3

interface Request {
  problem: Problem
  order: Int32Array
  dimensions: number[]
}

function fitDimension(
  { problem, order }: Request,
  dimension: number,
  runtime: Runtime,
): { draw: Draw; logEvidence: number } {
  const found = estimateShared(problem, order, dimension, runtime)
  const draw = drawAt(problem, found, order, RANDOM_RANK, runtime)
  const {
    x,
    value,
    curvature: [[a, b], [, c]],
  } = found.mode
  const height =
    order.length > ESTIMATION_ROWS
      ? scoped(() => collapsedLogLikelihood(posteriorOf(problem, draw, runtime))) + logPrior(found.surface.prior, x)
      : value
  // Laplace's approximation to the integral over log g and log θ.
  return { draw, logEvidence: height + Math.log(2 * Math.PI) - 0.5 * Math.log(a * c - b * b) }
}

const dimensionTask = defineTask(
  'gp-compress-dimension',
  (request: Request, runtime) => (index) => fitDimension(request, request.dimensions[index], runtime),
)

/** Those below the least weight are dropped, and the rest sum to 1 again. */
const withoutSlight = (weights: Float64Array): Float64Array =>
  asShares(weights.map((weight) => (weight < LEAST_WEIGHT ? 0 : weight)))

/** A left-out row's mixture had equal weights but for the row's own say in them, which stays out. */
function reweighted(mixture: Mixture, weights: Float64Array): Mixture {
  const adjusted = normaliseLogs(
    mixture.map(({ weight }, k) => Math.log(weights[k]) + Math.log(weight + Number.MIN_VALUE)),
  )
  return mixture.map((part, k) => ({ ...part, weight: adjusted[k] }))
}

/** Fits a process for each number of projections, and weighs them. The errors are those of the weighted average. */
export function averageDimensions(
  request: Request,
  weighting: keyof typeof weightings,
  runtime: Runtime,
): { draws: Draw[]; dimensions: Dimension[]; errors: Errors } {
  const { problem, dimensions } = request
  const fits = partOf(runtime, '', 0, 0.8).map(dimensionTask, request, dimensions.length, 'Fitting the process')
  const draws = fits.map(({ draw }) => draw)
  const leftOut = leaveOneOut({ problem, draws }, partOf(runtime, '', 0.8, 1))
  const logDensities = ({ row, mixture }: LeftOutRow): number[] =>
    mixture.map((part) => mixtureLogDensity([{ ...part, weight: 1 }], problem.y[row]))
  const probabilities = normaliseLogs(fits.map(({ logEvidence }) => logEvidence))
  const stacked = stackingWeights(leftOut.map(logDensities))
  const weights = withoutSlight(weighting === 'stacking' ? stacked : probabilities)
  const ofNull = nullLogLikelihood(problem)
  return {
    draws: draws.map((draw, k) => ({ ...draw, weight: weights[k] })).filter(({ weight }) => weight > 0),
    errors: summariseErrors(leftOut.map(({ row, mixture }) => missOf(reweighted(mixture, weights), problem.y[row]))),
    dimensions: dimensions.map((dimension, k) => ({
      dimension,
      logBayesFactor: fits[k].logEvidence - ofNull,
      probability: probabilities[k],
      stackingWeight: stacked[k],
      rmse: summariseErrors(leftOut.map(({ row, mixture }) => ({ error: problem.y[row] - mixture[k].centre, sd: 1 })))
        .rmse,
    })),
  }
}
