import { fromRows, row, scoped } from '../../numeric/dense'
import type { Runtime } from '../../runtime'
import { drawCurves } from '../model/curves'
import { exactPosterior } from '../model/exact'
import { MAX_G } from '../model/hyperparameters'
import { defineDrawWork, type Draw } from '../model/model'
import { onRows, ownPlaces, shuffledRows, type Problem } from '../model/problem'
import { sharesOfFunctions, type PairedDraw } from '../model/shares'
import type { Visit } from './chains'
import { relevancePlan } from './plan'
import { spreadDraws } from './predictive'
import { narrowed } from './spike/target'

// The shares of the fitted mean vary only with the hyperparameters, and an interval from those would be far too narrow.
// So whole functions are drawn from the posterior, at some of the rows, and the shares are those of their interpolants.

export interface Relevance {
  /** By input, the posterior mean of its share of the explained variation. */
  shares: Float64Array
  /** By input, its share in each drawn function, in ascending order. Absent if that was always 0. */
  sharesByInput: (Float32Array | undefined)[]
}

/** An interpolant has this many times the draw's signal-to-noise ratio. */
const SHARPENING = 1e4

type Request = ReturnType<typeof relevancePlan> & { seed: number }

function sharesOfDraw(problem: Problem, draw: PairedDraw, request: Request, runtime: Runtime): Float64Array[] {
  const seed = request.seed * request.draws + draw.pairing!
  const rows = shuffledRows(problem, seed).slice(0, Math.max(request.knots, 2 * problem.trend.length))
  const knots = onRows(problem, rows)
  const { centre, scale } = problem.response
  const curves = drawCurves({ problem, draws: [draw] }, ownPlaces(knots), request.functions, seed, runtime)
  return scoped(() => {
    const sharp = { ...draw, g: Math.min(SHARPENING * Math.max(draw.g, 1), MAX_G) }
    const fits = curves.map((curve) =>
      exactPosterior({ ...knots, y: Float64Array.from(curve, (f) => (f - centre) / scale) }, sharp),
    )
    const [weights, coefficients] = (['weights', 'coefficients'] as const).map((part) =>
      fromRows(fits.map((fit) => row(fit[part], 0))),
    )
    return sharesOfFunctions(
      { ...problem, trend: knots.trend },
      draw,
      { ...fits[0], rows, weights, coefficients },
      request.pairs,
      runtime,
    )
  })
}

const sharesByDraw = defineDrawWork('gp-relevance', (whole, draw: Draw, request: Request, runtime) => {
  const [problem, at] = narrowed(whole, draw)
  if (problem.inputs.length === 0) return { inputs: [], shares: [] }
  const inputs = problem === whole ? [...whole.inputs.keys()] : draw.inputs
  return { inputs, shares: sharesOfDraw(problem, { ...draw, ...at, weight: 1 }, request, runtime) }
})

export function relevanceOf(problem: Problem, chains: Visit[][], seed: number, runtime: Runtime): Relevance {
  const inUse = Math.max(problem.trend.length, ...chains.map((visits) => visits.at(-1)!.inputs.length))
  const plan = relevancePlan({ rows: problem.y.length, inputs: inUse })
  const draws = spreadDraws(chains, plan.draws).map((draw, pairing) => ({ ...draw, pairing }))
  const found = sharesByDraw({ problem, draws }, { ...plan, seed }, runtime, 'Measuring each predictor’s share')
  const count = draws.length * plan.functions
  const sharesByInput = problem.inputs.map((): Float32Array | undefined => undefined)
  found.forEach(({ inputs, shares }, d) =>
    shares.forEach((ofFunction, f) =>
      inputs.forEach(
        (j, k) => ((sharesByInput[j] ??= new Float32Array(count))[d * plan.functions + f] = ofFunction[k]),
      ),
    ),
  )
  return {
    shares: Float64Array.from(sharesByInput, (values) => (values?.reduce((sum, value) => sum + value) ?? 0) / count),
    sharesByInput: sharesByInput.map((values) => values?.sort()),
  }
}

/** The equal-tailed interval of one input's sorted shares. */
export function intervalOf(sorted: Float32Array | undefined, level: number): { lower: number; upper: number } {
  if (!sorted) return { lower: 0, upper: 0 }
  const tail = Math.floor((sorted.length * (1 - level)) / 2)
  return { lower: sorted[tail], upper: sorted[sorted.length - 1 - tail] }
}
