import { clamp, range } from '../../numeric/arrays'
import { addProduct, applyTable, product, scoped, squaredDistances, toRows, unfilled } from '../../numeric/dense'
import { createRandom, permutation } from '../../numeric/random'
import type { Runtime } from '../../runtime'
import { kernelTable } from '../kernels/tables'
import { STREAMS } from '../streams'
import { cloudAt } from './hyperparameters'
import { costOfPlace, defineDrawWork, posteriorOf, thinDraws, type Draw, type Model } from './model'
import type { Posterior } from './posterior'
import { ownPlaces, stacked, type Places, type Problem } from './problem'
import { trendAt } from './trend'
import { vecchiaMoments, withFewNeighbours } from './vecchia'
import { asShares } from './weights'

// An input's total effect is half the mean squared change in the fitted mean when its value is swapped for another row's
// (Jansen 1999). It counts the input's interactions, and is not fooled by a short length scale with a tiny amplitude.

const PAIRS = { least: 48, most: 2048 }
/** Correlations computed for one draw, which may grow with the fit's own cost: up to a tenth of a second. */
const workFor = (rows: number): number => Math.min(5e6 + 8e3 * rows, 3e7)
const MAX_DRAWS = 16

interface Swaps {
  base: Places
  other: Places
}

const swapped = ({ base, other }: Swaps, input: number): Places => ({
  ...base,
  values: base.values.with(input, other.values[input]),
})

/** One or more functions, each a row of `weights` and of `coefficients`. Their centres are `rows`, or all the rows. */
export type Functions = Pick<Posterior, 'g' | 'centres' | 'weights' | 'coefficients'> & { rows?: Int32Array }

/** Each function at the base places, and then with each input swapped. Only that input's distances are redone. */
function denseMeans(
  problem: Problem,
  draw: Draw,
  functions: Functions,
  swaps: Swaps,
  inputs: number[],
  runtime: Runtime,
): Float64Array[][] {
  const { base, other } = swaps
  const rows = range(0, base.count)
  const distances = squaredDistances(cloudAt(problem, draw, base), functions.centres)
  const meansAt = (squares: typeof distances, places: Places): Float64Array[] => {
    const covariances = unfilled(squares.rows, squares.columns)
    applyTable(covariances, squares, kernelTable(problem.kernel, 'correlation'), { scale: functions.g })
    const means = product(functions.weights, covariances, { transposeB: true })
    return toRows(addProduct(means, functions.coefficients, trendAt(problem, places, rows), { transposeB: true }))
  }
  const own = ownPlaces(problem)
  const withSwap = (input: number): Float64Array[] => {
    runtime.progress('Measuring each predictor’s share')
    const alone = { inputs: [input], theta: [draw.theta[draw.inputs.indexOf(input)] ?? 0] }
    const centres = cloudAt(problem, alone, own, functions.rows)
    const without = squaredDistances(cloudAt(problem, alone, base), centres, { base: distances, scale: -1 })
    return meansAt(squaredDistances(cloudAt(problem, alone, other), centres, { base: without }), swapped(swaps, input))
  }
  return [scoped(() => meansAt(distances, base)), ...inputs.map((input) => scoped(() => withSwap(input)))]
}

function vecchiaMeans(problem: Problem, draw: Draw, swaps: Swaps, inputs: number[], runtime: Runtime): Float64Array[] {
  const all = [swaps.base, ...inputs.map((input) => swapped(swaps, input))]
  const { count } = swaps.base
  const { means } = vecchiaMoments(problem, withFewNeighbours(draw), { places: stacked(all) }, runtime)
  return all.map((_, k) => means.subarray(k * count, (k + 1) * count))
}

/** Random pairs of rows, in which every row takes part about as often as any other. Only `inputs` get values. */
function swapsOf(problem: Problem, inputs: number[], count: number, pairing: number): Swaps {
  const n = problem.y.length
  const [base, other] = [0, 1].map((side) => {
    const random = createRandom(pairing, STREAMS.swaps, side)
    const rows = new Int32Array(count)
    for (let at = 0; at < count; at += n) rows.set(permutation(n, random).subarray(0, count - at), at)
    const unused = new Float64Array(count)
    const values = problem.inputs.map(() => unused)
    for (const j of inputs) values[j] = unused.map((_, i) => problem.inputs[j].values[rows[i]])
    return { count, values }
  })
  return { base, other }
}

const inputsInUse = ({ trend }: Problem, draw: Draw): number[] => [
  ...new Set([...draw.inputs, ...trend.flatMap(({ input }) => input ?? [])]),
]

function sharesFrom(problem: Problem, inputs: number[], [base, ...changed]: Float64Array[]): Float64Array {
  const shares = new Float64Array(problem.inputs.length)
  inputs.forEach((input, k) => (shares[input] = base.reduce((sum, mean, i) => sum + (changed[k][i] - mean) ** 2, 0)))
  return asShares(shares)
}

/** Draws with the same `pairing` use the same pairs of rows. */
export type PairedDraw = Draw & { pairing?: number }

/** The inputs' shares in each of the functions. Call it inside `scoped`. */
export function sharesOfFunctions(
  problem: Problem,
  draw: PairedDraw,
  functions: Functions,
  pairs: number,
  runtime: Runtime,
): Float64Array[] {
  const inputs = inputsInUse(problem, draw)
  const means = denseMeans(
    problem,
    draw,
    functions,
    swapsOf(problem, inputs, pairs, draw.pairing ?? 0),
    inputs,
    runtime,
  )
  return means[0].map((_, f) =>
    sharesFrom(
      problem,
      inputs,
      means.map((ofAll) => ofAll[f]),
    ),
  )
}

const sharesByDraw = defineDrawWork('gp-shares', (problem, draw: PairedDraw, pairs: number, runtime): Float64Array => {
  const inputs = inputsInUse(problem, draw)
  if (inputs.length < 2) return Float64Array.from(problem.inputs, (_, j) => (j === inputs[0] ? 1 : 0))
  if (draw.neighbours) {
    const swaps = swapsOf(problem, inputs, pairs, draw.pairing ?? 0)
    return sharesFrom(problem, inputs, vecchiaMeans(problem, draw, swaps, inputs, runtime))
  }
  return scoped(() => {
    const mean = { ...posteriorOf(problem, draw, runtime), rows: draw.lowRank?.inducing }
    return sharesOfFunctions(problem, draw, mean, pairs, runtime)[0]
  })
})

/**
 * Each input's share of the variation that the fitted function explains. They sum to 1, unless some draws have no inputs.
 * Each draw takes its own pairs of rows, so that their errors average out.
 */
export function meanShares({ problem, draws: all }: Model, runtime: Runtime): Float64Array {
  const draws = thinDraws(
    all.map((draw, pairing) => ({ ...draw, pairing })),
    MAX_DRAWS,
  )
  const cost = costOfPlace({ problem, draws }) * Math.max(...draws.map(({ inputs }) => inputs.length + 1))
  const pairs = Math.round(clamp(workFor(problem.y.length) / Math.sqrt(draws.length) / cost, PAIRS.least, PAIRS.most))
  const found = sharesByDraw({ problem, draws }, pairs, runtime, 'Measuring each predictor’s share')
  return found[0].map((_, j) => draws.reduce((sum, { weight }, k) => sum + weight * found[k][j], 0))
}
