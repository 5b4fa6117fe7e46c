import { applyTable, squaredDistances, zeros, type Cloud, type Matrix, type PairOptions } from '../../numeric/dense'
import { kernelTable } from '../kernels/tables'
import type { Places, Problem } from './problem'

/** The covariance of the process, over σ², is g · correlation(Σ θⱼ² (xⱼ − xⱼ′)²) on the standardised inputs. */
export interface Hyperparameters {
  /** Indexes of the inputs in use, none of them constant. The others have θ = 0. */
  inputs: number[]
  /** The inverse length scale of each input in use. */
  theta: number[]
  g: number
}

/** Above this, rounding in g R rivals the identity in A = I + g R. So noise is at least 1e-5 of the signal's SD. */
export const MAX_G = 1e10

/** The given rows, or all, in length scales. Call it inside `scoped`. */
export function cloudAt(
  problem: Problem,
  { inputs, theta }: Omit<Hyperparameters, 'g'>,
  { values, count }: Places,
  rows?: ArrayLike<number>,
): Cloud {
  const size = rows?.length ?? count
  const coordinates = zeros(inputs.length, size)
  const caps = zeros(1, inputs.length)
  const { data, stride } = coordinates
  for (let k = 0; k < inputs.length; k++) {
    const { centre, scale, levels } = problem.inputs[inputs[k]]
    const column = values[inputs[k]]
    const factor = theta[k] / scale
    for (let i = 0; i < size; i++) data[k * stride + i] = (column[rows ? rows[i] : i] - centre) * factor
    caps.data[k] = levels ? factor ** 2 : Infinity
  }
  return { coordinates, caps }
}

/** g times the correlation of each point of `a` with each of `b`. */
export function covariance(problem: Problem, g: number, a: Cloud, b: Cloud, options: PairOptions = {}): Matrix {
  const distances = squaredDistances(a, b, options)
  return applyTable(distances, distances, kernelTable(problem.kernel, 'correlation'), { ...options, scale: g })
}
