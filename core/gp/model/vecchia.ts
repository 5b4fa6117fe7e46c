import { range } from '../../numeric/arrays'
import * as dense from '../../numeric/dense'
import { row, scoped } from '../../numeric/dense'
import { nearestSearch } from '../../numeric/nearest'
import { sharedFloat64 } from '../../numeric/shared-memory'
import { defineTask, type Runtime } from '../../runtime'
import { cloudAt, covariance, type Hyperparameters } from './hyperparameters'
import type { Draw } from './model'
import type { Moments } from './posterior'
import type { DrawMoments } from './predict'
import { ownPlaces, type Places, type Problem } from './problem'
import { coefficientsOf, orthonormaliseRows } from './regression'
import { trendAndResponse, trendAt } from './trend'

// Scaled Vecchia (Katzfuss, Guinness and Lawrence 2022): each value depends only on its nearest rows, where distance is
// measured in length scales. The trend is fitted first, by least squares, since so many rows leave no doubt about it.

const PIECE = 64

export interface Detrended {
  residuals: Float64Array
  coefficients: Float64Array
}

export const detrend = (problem: Problem): Detrended =>
  scoped(() => {
    const q = problem.trend.length
    const stack = trendAndResponse(problem)
    const factor = orthonormaliseRows(stack)
    const length = row(factor, q)[q]
    const residuals = sharedFloat64(problem.y.length)
    residuals.set(row(stack, q).map((value) => value * length))
    return { residuals, coefficients: row(coefficientsOf(factor), 0).slice() }
  })

export type NeighbourSearch = (places: Places, i: number, count: number, except?: number) => Int32Array

/** Searches the given rows of the problem, or all. `except` is a position among them. */
export function neighbourSearch(problem: Problem, at: Hyperparameters, rows?: Int32Array): NeighbourSearch {
  const search = scoped(() => {
    const { coordinates, caps } = cloudAt(problem, at, ownPlaces(problem), rows)
    const columns = at.inputs.map((_, k) => row(coordinates, k))
    return nearestSearch(columns, row(caps, 0).slice(), coordinates.columns)
  })
  const query = new Float64Array(at.inputs.length)
  return ({ values }, i, count, except) => {
    at.inputs.forEach((j, k) => {
      query[k] = (values[j][i] - problem.inputs[j].centre) * (at.theta[k] / problem.inputs[j].scale)
    })
    const found = search(query, count, except)
    return rows ? found.map((position) => rows[position]) : found
  }
}

/** New places, or rows of the problem that are each to be predicted from the others. */
type Targets = { places: Places } | { leftOut: Int32Array }

interface Request extends Detrended {
  problem: Problem
  draw: Draw
  targets: Targets
}

const countOf = (targets: Targets): number => ('places' in targets ? targets.places.count : targets.leftOut.length)

const predictTask = defineTask('gp-vecchia-predict', ({ problem, draw, targets, residuals, coefficients }: Request) => {
  const own = ownPlaces(problem)
  const places = 'places' in targets ? targets.places : own
  const search = neighbourSearch(problem, draw)
  const neighbours = Math.min(draw.neighbours!, own.count - 1)

  function predictOne(i: number, g: number): [mean: number, variance: number] {
    const rows = search(places, i, neighbours, 'leftOut' in targets ? i : undefined)
    const near = cloudAt(problem, draw, own, rows)
    const l = covariance(problem, g, near, near, { lower: true })
    dense.addToDiagonal(l, 1)
    if (!dense.cholesky(l) && g > 1) return predictOne(i, g / 10)
    const toTarget = covariance(problem, g, cloudAt(problem, draw, places, [i]), near)
    const whitened = dense.fromRows([row(toTarget, 0), Float64Array.from(rows, (index) => residuals[index])])
    const [k, y] = dense.toRows(dense.solveRows(l, whitened))
    const trend = dense.dot(coefficients, trendAt(problem, places, [i]).data)
    return [trend + dense.dot(k, y), Math.max(g - dense.dot(k, k), 0)]
  }
  return (piece) =>
    Array.from(range(piece * PIECE, Math.min((piece + 1) * PIECE, countOf(targets))), (i) =>
      scoped(() => predictOne('leftOut' in targets ? targets.leftOut[i] : i, draw.g)),
    )
})

export function vecchiaMoments(problem: Problem, draw: Draw, targets: Targets, runtime: Runtime): DrawMoments {
  const request = { problem, draw, targets, ...detrend(problem) }
  const pairs = runtime
    .map(predictTask, request, Math.ceil(countOf(targets) / PIECE), 'Predicting from neighbours')
    .flat()
  const moments: Moments = {
    means: Float64Array.from(pairs, ([mean]) => mean),
    variances: Float64Array.from(pairs, ([, variance]) => variance),
  }
  return { ...moments, noise: { variance: draw.noiseVariance! * (draw.calibration ?? 1), df: Infinity } }
}

/** For summaries that average thousands of predictions, where the last of the accuracy is not worth its time. */
export const withFewNeighbours = (draw: Draw): Draw => ({ ...draw, neighbours: Math.min(draw.neighbours!, 40) })
