import * as dense from '../../numeric/dense'
import { row, scoped } from '../../numeric/dense'
import { defineTask, type Runtime } from '../../runtime'
import { kernelTable } from '../kernels/tables'
import { cloudAt, type Hyperparameters } from '../model/hyperparameters'
import { ownPlaces, type Problem } from '../model/problem'
import { LEAST_VARIANCE } from '../model/regression'
import { neighbourSearch } from '../model/vecchia'
import type { Slopes } from './parameters'

// With the rows in random order, the likelihood is a product of each row's density given its nearest earlier ones. A
// sample of those terms, taken all along the order, sees every scale from the whole range to the closest pairs.

const NEIGHBOURS = 30
const TERMS = { finest: 1600, coarser: 300 }
const PIECES = 16

/** Each set is some rows and, last, the row that is conditioned on them. */
export interface Conditionals {
  problem: Problem
  residuals: Float64Array
  sets: Int32Array[]
}

export function conditioningSets(problem: Problem, at: Hyperparameters, order: Int32Array): Int32Array[] {
  const sets: Int32Array[] = []
  for (let end = order.length; end >= 2; end = Math.floor(end / 4)) {
    const earlier = Math.max(end - (sets.length ? TERMS.coarser : TERMS.finest), Math.ceil(end / 2))
    const search = neighbourSearch(problem, at, order.subarray(0, earlier))
    const places = ownPlaces(problem)
    for (const i of order.subarray(earlier, end))
      sets.push(Int32Array.of(...search(places, i, Math.min(NEIGHBOURS, earlier)), i))
  }
  return sets
}

/** Sums over terms of the log conditional variance and the squared standardised error, with their gradients. */
interface Sums {
  logVariances: number
  squares: number
  logVarianceSlopes: Float64Array
  squareSlopes: Float64Array
  information: Float64Array[]
}

/**
 * With A = L L' for the set, u the last row of L⁻¹, z = L⁻¹y and v = L⁻¹ ∂A u, the last entry of v is the derivative of
 * the log variance, and the rest give that of the error and the Fisher information (Guinness 2021).
 */
function addTerm(
  { problem, residuals }: Conditionals,
  at: Hyperparameters,
  set: Int32Array,
  sums: Sums,
  information: dense.Matrix,
): void {
  const last = set.length - 1
  const cloud = cloudAt(problem, at, ownPlaces(problem), set)
  const slopes = dense.squaredDistances(cloud, cloud)
  const l = dense.unfilled(set.length, set.length)
  dense.applyTable(l, slopes, kernelTable(problem.kernel, 'correlation'), { scale: at.g, lower: true })
  dense.addToDiagonal(l, 1)
  if (!dense.cholesky(l)) return void (sums.squares = NaN)
  dense.applyTable(slopes, slopes, kernelTable(problem.kernel, 'slope'), { scale: 2 * at.g })
  const u = dense.zeros(1, set.length)
  u.data[last] = 1
  dense.solveRowsTransposed(l, u)

  const size = at.inputs.length + 1
  const stack = dense.unfilled(size + 1, set.length)
  const { data, stride } = stack
  dense.paste(dense.rowBlock(stack, 1, size - 1), dense.distanceSums(slopes, u, cloud, cloud), 0)
  for (let i = 0; i <= last; i++) {
    data[i] = -u.data[i]
    data[size * stride + i] = residuals[set[i]]
  }
  dense.solveRows(l, stack)
  // In log g, ∂A = A − I, and L⁻¹ A u is the last unit vector.
  data[last] += 1
  const error = data[size * stride + last]
  sums.logVariances += 2 * Math.log(l.data[last * l.stride + last])
  sums.squares += error * error
  for (let k = 0; k < size; k++) {
    let along = 0
    for (let i = 0; i < last; i++) along += data[k * stride + i] * data[size * stride + i]
    sums.logVarianceSlopes[k] += data[k * stride + last]
    sums.squareSlopes[k] -= error * (2 * along + error * data[k * stride + last])
    data[k * stride + last] *= Math.SQRT1_2
  }
  dense.addProduct(information, stack, stack, { transposeB: true })
}

const sumsTask = defineTask(
  'gp-vecchia-likelihood',
  ({ at, ...conditionals }: Conditionals & { at: Hyperparameters }) =>
    (piece) =>
      scoped((): Sums => {
        const size = at.inputs.length + 1
        const information = dense.zeros(size, size)
        const [logVarianceSlopes, squareSlopes] = [new Float64Array(size), new Float64Array(size)]
        const sums: Sums = { logVariances: 0, squares: 0, logVarianceSlopes, squareSlopes, information: [] }
        for (let k = piece; k < conditionals.sets.length; k += PIECES) {
          scoped(() => addTerm(conditionals, at, conditionals.sets[k], sums, information))
        }
        return { ...sums, information: Array.from(squareSlopes, (_, k) => row(information, k).slice()) }
      }),
)

/** The log-likelihood of the sampled terms, at the best σ². */
export function vecchiaSlopes(conditionals: Conditionals, at: Hyperparameters, runtime: Runtime): Slopes | undefined {
  const pieces = runtime.map(sumsTask, { ...conditionals, at }, PIECES)
  const total = (part: (sums: Sums) => number): number => pieces.reduce((sum, sums) => sum + part(sums), 0)
  const terms = conditionals.sets.length
  const squares = Math.max(
    total((sums) => sums.squares),
    terms * LEAST_VARIANCE,
  )
  if (!Number.isFinite(squares)) return undefined
  const inVariances = pieces[0].logVarianceSlopes.map((_, k) => total((sums) => sums.logVarianceSlopes[k]))
  const noiseGradient = inVariances.map((_, k) => total((sums) => sums.squareSlopes[k]) / squares)
  return {
    value: -0.5 * (total((sums) => sums.logVariances) + terms * Math.log(squares)),
    gradient: inVariances.map((slope, k) => -0.5 * (slope + terms * noiseGradient[k])),
    curvature: Array.from(inVariances, (slope, a) =>
      inVariances.map((other, b) => total((sums) => sums.information[a][b]) - (slope * other) / (2 * terms)),
    ),
    noiseVariance: squares / terms,
    noiseGradient,
  }
}
