import { chebyshevPoints, interpolate } from '../../numeric/polynomial'
import { hasFullModel } from '../climb'
import type { EvidenceTable } from '../evidence/table'
import { createSolver } from '../least-squares'
import type { Problem } from '../problem'
import { modelColumns } from '../space'

/** Models this far below the best, in log units, have no weight: 10⁻¹⁰⁰. */
const FLOOR = 230
/** So masses are exact down to this share of the whole, even with 2⁴⁰ models under the floor. */
export const SMALLEST_EXACT_MASS = 1e-80
/** Keeps the polynomials' coefficients within a double's range. */
const LOG_RANGE = 300
/** The most that a log weight may change across one piece, for a relative error of 2·10⁻¹⁰. */
const LOG_STEP = 0.25

/** How the walk turns a model's 1 − R² into its weight. */
export interface WeightScale {
  /** The log weight that counts as 1. */
  reference: number
  /** Each doubling of the table's statistic has 2^bits pieces. */
  bits: number
  largestR: number
}

export function chooseScale(
  { sample, reduction, space }: Problem,
  table: EvidenceTable,
  reference: number,
): WeightScale {
  const leastR = hasFullModel(reduction) ? createSolver(sample, reduction)(modelColumns(space, space.free)).r : 0
  let slope = 1
  for (let k = 1; k <= space.maxColumns; k++) {
    slope = Math.max(slope, (reduction.rows / 2) * (1 / table.scale(k) + 1 - leastR))
  }
  const bits = Math.max(8, Math.ceil(Math.log2(slope / LOG_STEP)))

  // At a given r no model has a larger Bayes factor than one with a single column.
  const lowest = reference - FLOOR - Math.max(...space.logWeights)
  if (lowest < 0) return { reference, bits, largestR: 2 }
  let [below, above] = [Math.max(leastR, 1e-18), 1]
  for (let step = 0; step < 40; step++) {
    const middle = Math.sqrt(below * above)
    if (table.logWeight(1, middle) > lowest) below = middle
    else above = middle
  }
  return { reference, bits, largestR: above }
}

const [WEIGHT_POINTS, MOMENT_POINTS] = [chebyshevPoints(6), chebyshevPoints(3)]
const [weights, firsts, seconds] = [new Float64Array(6), new Float64Array(3), new Float64Array(3)]

/**
 * Writes the polynomials in x − `start` that the kernel evaluates for one piece: six coefficients of the weight, and
 * then three pairs for the table's other two channels.
 */
export function writePiece(
  slot: Float64Array,
  at: number,
  table: EvidenceTable,
  { k, start, logOffset, bits }: { k: number; start: number; logOffset: number; bits: number },
): void {
  const width = 2 ** (Math.floor(Math.log2(start)) - bits)
  for (let i = 0; i < 6; i++) {
    const log = table.at(k, start + width * WEIGHT_POINTS[i], 0) + logOffset
    weights[i] = Math.exp(Math.min(log, LOG_RANGE))
  }
  if (weights[5] < Math.exp(-LOG_RANGE)) weights.fill(0)
  for (let i = 0; i < 3; i++) {
    firsts[i] = table.at(k, start + width * MOMENT_POINTS[i], 1)
    seconds[i] = table.at(k, start + width * MOMENT_POINTS[i], 2)
  }
  interpolate(WEIGHT_POINTS, weights)
  interpolate(MOMENT_POINTS, firsts)
  interpolate(MOMENT_POINTS, seconds)
  for (let i = 0, scale = 1; i < 6; i++, scale /= width) {
    slot[at + i] = weights[i] * scale
    if (i >= 3) continue
    slot[at + 6 + 2 * i] = firsts[i] * scale
    slot[at + 7 + 2 * i] = seconds[i] * scale
  }
}
