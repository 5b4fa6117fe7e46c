import { applyTable, scoped, squaredDistances, unfilled } from '../../numeric/dense'
import { createRandom, permutation } from '../../numeric/random'
import type { Runtime } from '../../runtime'
import { kernelTable } from '../kernels/tables'
import { cloudAt } from './hyperparameters'
import { costOfPlace, defineDrawWork, posteriorOf, thinDraws, type Draw, type Model } from './model'
import { meansOf } from './posterior'
import { ownPlaces, range, stacked, type Places, type Problem } from './problem'
import { trendAt } from './trend'
import { vecchiaMoments, withFewNeighbours } from './vecchia'

// An input's total effect is half the mean squared change in the fitted mean when its value is swapped for another row's
// (Jansen 1999). It counts the input's interactions, and is not fooled by a short length scale with a tiny amplitude.

export interface Shares {
  /** For each input. They sum to 1, unless some draws have no inputs. */
  mean: Float64Array
  byDraw: { weight: number; shares: Float64Array }[]
}

const PAIRS = { least: 48, most: 2048 }
/** Correlations computed for one draw: about a tenth of a second. */
const WORK = 2e7
const MAX_DRAWS = 16

interface Swaps {
  base: Places
  other: Places
}

const swapped = ({ base, other }: Swaps, input: number): Places => ({
  ...base,
  values: base.values.with(input, other.values[input]),
})

/** The fitted means at the base places, and then with each input swapped. Only that input's distances are redone. */
function denseMeans(problem: Problem, draw: Draw, swaps: Swaps, inputs: number[], runtime: Runtime): Float64Array[] {
  return scoped(() => {
    const { base, other } = swaps
    const posterior = posteriorOf(problem, draw, runtime)
    const rows = range(0, base.count)
    const distances = squaredDistances(cloudAt(problem, draw, base), posterior.centres)
    const meansAt = (squares: typeof distances, places: Places): Float64Array => {
      const covariances = unfilled(squares.rows, squares.columns)
      applyTable(covariances, squares, kernelTable(problem.kernel, 'correlation'), { scale: posterior.g })
      return meansOf(posterior, covariances, trendAt(problem, places, rows))
    }
    const withSwap = (input: number): Float64Array => {
      runtime.progress('Measuring each input’s share')
      const alone = { inputs: [input], theta: [draw.theta[draw.inputs.indexOf(input)] ?? 0] }
      const centres = cloudAt(problem, alone, ownPlaces(problem), draw.lowRank?.inducing)
      const without = squaredDistances(cloudAt(problem, alone, base), centres, { base: distances, scale: -1 })
      return meansAt(
        squaredDistances(cloudAt(problem, alone, other), centres, { base: without }),
        swapped(swaps, input),
      )
    }
    return [scoped(() => meansAt(distances, base)), ...inputs.map((input) => scoped(() => withSwap(input)))]
  })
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
    const random = createRandom(pairing, 6, side)
    const rows = new Int32Array(count)
    for (let at = 0; at < count; at += n) rows.set(permutation(n, random).subarray(0, count - at), at)
    const unused = new Float64Array(count)
    const values = problem.inputs.map(() => unused)
    for (const j of inputs) values[j] = unused.map((_, i) => problem.inputs[j].values[rows[i]])
    return { count, values }
  })
  return { base, other }
}

/** Draws with the same `pairing` use the same pairs of rows. */
const sharesByDraw = defineDrawWork(
  'gp-shares',
  (problem, draw: Draw & { pairing?: number }, pairs: number, runtime): Float64Array => {
    const inputs = [...new Set([...draw.inputs, ...problem.trend.flatMap(({ input }) => input ?? [])])]
    const shares = new Float64Array(problem.inputs.length)
    if (inputs.length < 2) return shares.map((_, j) => (j === inputs[0] ? 1 : 0))
    const swaps = swapsOf(problem, inputs, pairs, draw.pairing ?? 0)
    const [base, ...changed] = (draw.neighbours ? vecchiaMeans : denseMeans)(problem, draw, swaps, inputs, runtime)
    inputs.forEach((input, k) => (shares[input] = base.reduce((sum, mean, i) => sum + (changed[k][i] - mean) ** 2, 0)))
    const total = shares.reduce((sum, share) => sum + share)
    return total > 0 ? shares.map((share) => share / total) : shares
  },
)

/** Each input's share of the variation that the fitted function explains. Draws differ by their hyperparameters alone. */
export function varianceShares({ problem, draws: all }: Model, runtime: Runtime, maxDraws = MAX_DRAWS): Shares {
  const draws = thinDraws(all, maxDraws)
  const cost = costOfPlace({ problem, draws }) * Math.max(...draws.map(({ inputs }) => inputs.length + 1))
  const pairs = Math.round(Math.min(Math.max(WORK / Math.sqrt(draws.length) / cost, PAIRS.least), PAIRS.most))
  const found = sharesByDraw({ problem, draws }, pairs, runtime, 'Measuring each input’s share')
  const byDraw = found.map((shares, k) => ({ weight: draws[k].weight, shares }))
  return {
    byDraw,
    mean: found[0].map((_, j) => byDraw.reduce((sum, { weight, shares }) => sum + weight * shares[j], 0)),
  }
}

/** The mean alone, for which each draw takes its own pairs of rows, so that their errors average out. */
export const meanShares = ({ problem, draws }: Model, runtime: Runtime): Float64Array =>
  varianceShares({ problem, draws: draws.map((draw, pairing) => ({ ...draw, pairing })) }, runtime).mean
