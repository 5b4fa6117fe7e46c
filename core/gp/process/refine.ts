import { range } from '../../numeric/arrays'
import { scoped } from '../../numeric/dense'
import { maximise } from '../../numeric/maximise'
import type { Runtime } from '../../runtime'
import {
  chooseInducing,
  lostVariance,
  lowRankLogLikelihood,
  lowRankPosterior,
  summariseRows,
  type LowRank,
} from '../model/low-rank'
import { meansAt } from '../model/posterior'
import { onRows, ownPlaces } from '../model/problem'
import { findLeftovers, startsFor, type Leftover } from './leftovers'
import { lowRankSlopes } from './low-rank-likelihood'
import { boundsOf, fillVector, hyperparametersAt, logPrior, objectiveOf } from './parameters'
import type { Mode, Surface } from './search'

// A sample of 1,500 rows cannot see an effect that is small beside the noise, although all the rows show it plainly. Where
// a few inducing points carry the process, the hyperparameters can be climbed again on far more rows.

const STAGE = 'Refining the length scales on more rows'
const MAX_ROWS = 60_000
const CANDIDATES = 1500
const POINTS = { cheap: 100, most: 220 }
/** In log-likelihood: what the inducing points should miss, and the most that leaves the bound worth climbing. */
const LOSS = { wanted: 1, most: 150 }
const WEAK_LOG_G = Math.log(0.02)
const ROUNDS = 3
const MAX_LEFTOVERS = 3
const FINEST_CELL = 1 / 32
const MAX_LOG_THETA = Math.log(12)

/** A place in the search, with the inducing rows that suit it. */
interface Footing {
  x: Float64Array
  summary: LowRank
  height: number
  loss: number
}

function footingAt({ problem, layout, prior }: Surface, x: Float64Array, runtime: Runtime): Footing {
  runtime.progress(STAGE)
  const rows = problem.y.length
  const at = hyperparametersAt(layout, x)
  const inducing = chooseInducing(
    problem,
    at,
    range(0, Math.min(CANDIDATES, rows)),
    POINTS.most,
    (2 * LOSS.wanted) / rows,
  )
  const summary = summariseRows(problem, at, inducing, runtime, false)
  const height = lowRankLogLikelihood(problem, at.g, summary) + (prior ? logPrior(prior, x) : 0)
  return { x, height, loss: lostVariance(problem, at.g, summary) / 2, summary }
}

function residualsAt({ problem, layout }: Surface, { x, summary }: Footing): Float64Array {
  const at = hyperparametersAt(layout, x)
  const means = scoped(() => meansAt(problem, at, lowRankPosterior(problem, at, summary), ownPlaces(problem)))
  return problem.y.map((value, i) => value - means[i])
}

const leftoversAt = (surface: Surface, footing: Footing): Leftover[] =>
  findLeftovers(surface, residualsAt(surface, footing))

/** A few inducing points could follow it. */
const isCoarse = ({ positions, width }: Leftover): boolean => width ** positions.length >= FINEST_CELL

/** Tries ever shorter length scales for a leftover, since a valley may lie between the present ones and the right ones. */
function shorten(surface: Surface, from: Footing, { positions }: Leftover, runtime: Runtime): Footing {
  let best = from
  // Below this an input would explain nothing that these rows could show.
  const least = 2 - (from.x[0] + Math.log(surface.problem.y.length)) / 2
  const longest = Math.min(...positions.map((k) => from.x[k]))
  for (let logTheta = Math.max(longest + 1, least); logTheta < MAX_LOG_THETA; logTheta += 1) {
    const next = footingAt(
      surface,
      from.x.map((value, k) => (positions.includes(k) ? Math.max(value, logTheta) : value)),
      runtime,
    )
    if (next.height > best.height) best = next
    else if (best !== from || next.loss > from.loss + LOSS.most) break
  }
  return best
}

/** Climbs with the inducing rows fixed, and again with new ones while that gains. */
function settle(
  surface: Surface,
  from: Footing,
  mustClimb: boolean,
  runtime: Runtime,
): { mode?: Mode; footing: Footing } {
  const { problem, layout, prior } = surface
  let footing = from
  let mode: Mode | undefined
  for (let round = 0; round < ROUNDS && footing.loss < LOSS.most; round++) {
    const before = footing
    const leftovers = leftoversAt(surface, footing).filter(isCoarse)
    // An input that was missed by itself shows in all of its pairs too.
    const own = leftovers.filter(
      ({ positions }, rank) =>
        !leftovers.slice(0, rank).some((other) => other.positions.some((k) => positions.includes(k))),
    )
    for (const leftover of own.slice(0, MAX_LEFTOVERS)) footing = shorten(surface, footing, leftover, runtime)
    if (footing === before && !(mode ? footing.height > mode.value + 2 || !mode.converged : mustClimb)) break
    const { inducing } = footing.summary
    const objective = objectiveOf(layout, prior, (at) => {
      runtime.progress(STAGE)
      return lowRankSlopes(problem, at, inducing, runtime)
    })
    mode = maximise(objective, footing.x, { ...boundsOf(layout), tolerance: 0.3, maxEvaluations: 8 }) ?? mode
    if (!mode) break
    footing = footingAt(surface, mode.x, runtime)
  }
  return { mode, footing }
}

export interface Refinement {
  /** Absent where the sample's peak will do, or too many inducing points are needed. */
  peak?: { mode: Mode; rows: number }
  /** Starts towards detail that is still missed, which neighbours may be able to follow. */
  finer: Float64Array[]
}

/** `start` is the sample's peak. A `faint` one may be chance, so the climb then starts afresh from a weak signal in every input. */
export function refineOnManyRows(
  whole: Surface,
  start: Float64Array,
  faint: boolean,
  order: Int32Array,
  runtime: Runtime,
): Refinement {
  const surface = { ...whole, problem: onRows(whole.problem, order.subarray(0, MAX_ROWS)) }
  const { problem, layout } = surface
  const sampled = footingAt(surface, start, runtime)
  const afresh = fillVector(layout, WEAK_LOG_G, () => -Math.log(layout.inputs.length) / 2)
  const { mode, footing } = faint
    ? settle(surface, footingAt(surface, afresh, runtime), true, runtime)
    : settle(surface, sampled, sampled.summary.inducing.length <= POINTS.cheap, runtime)
  const isBetter = footing.height > sampled.height
  const best = isBetter ? footing : sampled
  const [leftover] = leftoversAt(surface, best)
  return {
    peak: mode && isBetter ? { mode, rows: problem.y.length } : undefined,
    finer: leftover ? startsFor(leftover, best.x) : [],
  }
}
