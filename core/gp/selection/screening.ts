import { meanOf } from '../../numeric/arrays'
import * as dense from '../../numeric/dense'
import { row, scoped, type Matrix } from '../../numeric/dense'
import type { Runtime } from '../../runtime'
import type { Problem } from '../model/problem'

// Quick scores that say which inputs are worth proposing. They change a sampler's speed, and never its posterior.
// Each is a χ² statistic less a charge for its degrees of freedom, so that all are on about one scale.

export type Pair = [number, number]

/** Standardised values are clipped here, so that one outlier cannot make a score. */
const CLIP = 2.5
const BINS = 12
const BINNED_RANGE = 1.8
const CHARGE_PER_DF = 2.5
const CHUNK = 256
const MAX_PARTNERS = 8
/** The search for interactions costs rows × inputs². */
const PAIRING_WORK = 4e8
const GRID = { inputs: 2000, work: 3e6, rowsPerCell: 4 }
const LOOKALIKE = { correlation: 0.5, most: 4 }

/** A row for each input. A factor's codes stand in for numbers. Call it inside `scoped`. */
function standardised({ inputs, y }: Problem, chosen: number[]): Matrix {
  const n = y.length
  const z = dense.zeros(chosen.length, n)
  const { data, stride } = z
  for (let k = 0; k < chosen.length; k++) {
    const { values, levels } = inputs[chosen[k]]
    let { centre, scale } = inputs[chosen[k]]
    if (levels) {
      centre = values.reduce((sum, code) => sum + code / n, 0)
      scale = Math.sqrt(values.reduce((sum, code) => sum + (code - centre) ** 2 / n, 0))
    }
    const factor = scale > 0 ? 1 / scale : 0
    for (let i = 0; i < n; i++) {
      const value = (values[i] - centre) * factor
      data[k * stride + i] = value > CLIP ? CLIP : value < -CLIP ? -CLIP : value
    }
  }
  return z
}

function inChunks(
  problem: Problem,
  inputs: number[],
  runtime: Runtime,
  work: (z: Matrix, chunk: number[]) => void,
): void {
  for (let from = 0; from < inputs.length; from += CHUNK) {
    runtime.progress('Screening the predictors')
    const chunk = inputs.slice(from, from + CHUNK)
    scoped(() => work(standardised(problem, chunk), chunk))
  }
}

function withUnitVariance(values: Float64Array): Float64Array {
  const mean = meanOf(values)
  const sd = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length) || 1
  return values.map((value) => (value - mean) / sd)
}

/** Of the residuals' means in groups of `width` neighbouring cells. */
function groupScore(sums: Float64Array, counts: Float64Array, width: number, charge = CHARGE_PER_DF): number {
  let score = charge
  for (let from = 0; from < sums.length; from += width) {
    let [sum, count] = [0, 0]
    for (let k = from; k < from + width; k++) {
      sum += sums[k]
      count += counts[k]
    }
    if (count > 0) score += (sum * sum) / count - charge
  }
  return score
}

function factorScore(codes: Float64Array, levels: number, r: Float64Array): number {
  const [sums, counts] = [new Float64Array(levels), new Float64Array(levels)]
  for (let i = 0; i < r.length; i++) {
    sums[codes[i]] += r[i]
    counts[codes[i]]++
  }
  return groupScore(sums, counts, 1)
}

function binOf(z: number, bins: number): number {
  const cell = (((z + BINNED_RANGE) * bins) / (2 * BINNED_RANGE)) | 0
  return cell < 0 ? 0 : cell >= bins ? bins - 1 : cell
}

const [binSums, binCounts] = [new Float64Array(BINS), new Float64Array(BINS)]

/** The best of a line, a parabola, and coarse and fine steps. */
function curveScore(z: Float64Array, r: Float64Array): number {
  const n = r.length
  let [zr, z2r, z2, z3, z4] = [0, 0, 0, 0, 0]
  binSums.fill(0)
  binCounts.fill(0)
  for (let i = 0; i < n; i++) {
    const value = z[i]
    const square = value * value
    zr += value * r[i]
    z2r += square * r[i]
    z2 += square
    z3 += square * value
    z4 += square * square
    const bin = binOf(value, BINS)
    binSums[bin] += r[i]
    binCounts[bin]++
  }
  if (z2 === 0) return 0
  const line = (zr * zr) / z2
  const bend = (z2r - (z3 / z2) * zr) ** 2 / Math.max(z4 - (z2 * z2) / n - (z3 * z3) / z2, n / 10)
  const steps = Math.max(groupScore(binSums, binCounts, 3), groupScore(binSums, binCounts, 1))
  return Math.max(line - CHARGE_PER_DF, line + bend - 2 * CHARGE_PER_DF, steps)
}

/** By input: how well it would explain the residuals, alone or together with one of the `included`. */
export function scoreInputs(
  problem: Problem,
  inputs: number[],
  included: number[],
  residuals: Float64Array,
  runtime: Runtime,
): Float64Array {
  const r = withUnitVariance(residuals)
  const scores = new Float64Array(problem.inputs.length)
  scoped(() => {
    const partners = standardised(problem, included.slice(0, MAX_PARTNERS))
    for (let k = 0; k < partners.rows; k++) row(partners, k).set(row(partners, k).map((value, i) => value * r[i]))
    inChunks(problem, inputs, runtime, (z, chunk) => {
      const { data, stride } = dense.product(z, partners, { transposeB: true })
      chunk.forEach((j, k) => {
        const { values, levels } = problem.inputs[j]
        scores[j] = levels ? factorScore(values, levels.length, r) : curveScore(row(z, k), r)
        for (let m = 0; m < partners.rows; m++) {
          scores[j] = Math.max(scores[j], data[k * stride + m] ** 2 / r.length - 3 * CHARGE_PER_DF)
        }
      })
    })
  })
  return scores
}

/** Pairs whose product explains the residuals better than chance allows. Neither need show anything alone. */
export function interactingPairs(problem: Problem, candidates: number[], residuals: Float64Array): Pair[] {
  const r = withUnitVariance(residuals)
  const inputs = candidates.slice(0, Math.floor(Math.sqrt(PAIRING_WORK / r.length)))
  const threshold = r.length * (3 * Math.log(inputs.length) + 2)
  return scoped(() => {
    const [z, weighted] = [standardised(problem, inputs), standardised(problem, inputs)]
    for (let k = 0; k < z.rows; k++) {
      for (let i = 0; i < r.length; i++) weighted.data[k * weighted.stride + i] *= r[i]
    }
    const { data, stride } = dense.product(z, weighted, { transposeB: true, lower: true })
    const found: { pair: Pair; score: number }[] = []
    for (let a = 1; a < inputs.length; a++) {
      for (let b = 0; b < a; b++) {
        const score = data[a * stride + b] ** 2
        if (score > threshold) found.push({ pair: [inputs[a], inputs[b]], score })
      }
    }
    return found
      .sort((a, b) => b.score - a.score)
      .slice(0, 3)
      .map(({ pair }) => pair)
  })
}

/**
 * The pair on whose grid the residuals' means differ most, if that is beyond chance. It sees ripples that no product
 * does. The earlier `candidates` are paired with more of the others.
 */
export function ripplingPair(problem: Problem, candidates: number[], residuals: Float64Array): Pair | undefined {
  const r = withUnitVariance(residuals)
  const inputs = candidates.slice(0, GRID.inputs)
  const side = Math.floor(Math.sqrt(r.length / GRID.rowsPerCell))
  if (side < 3) return undefined
  const bins = scoped(() => dense.toRows(standardised(problem, inputs))).map((z) =>
    Uint8Array.from(z, (value) => binOf(value, side)),
  )
  const [sums, counts] = [new Float64Array(side * side), new Float64Array(side * side)]
  const partners = Math.max(GRID.work / (r.length * inputs.length), MAX_PARTNERS)
  let best: { pair?: Pair; score: number } = { score: 0 }
  for (let a = 1; a < inputs.length; a++) {
    for (let b = 0; b < Math.min(a, partners); b++) {
      const [across, up] = [bins[a], bins[b]]
      sums.fill(0)
      counts.fill(0)
      for (let i = 0; i < r.length; i++) {
        sums[across[i] * side + up[i]] += r[i]
        counts[across[i] * side + up[i]]++
      }
      const score = groupScore(sums, counts, 1, 1 + 5 / side)
      if (score > best.score) best = { pair: [inputs[a], inputs[b]], score }
    }
  }
  return best.pair
}

/** Each of `chosen` with the few inputs that are so correlated with it that they could take its place. */
export function lookalikePairs(problem: Problem, inputs: number[], chosen: number[], runtime: Runtime): Pair[] {
  const alike = chosen.map((): { input: number; correlation: number }[] => [])
  scoped(() => {
    const own = standardised(problem, chosen)
    inChunks(problem, inputs, runtime, (z, chunk) => {
      const products = dense.product(own, z, { transposeB: true, scale: 1 / problem.y.length })
      alike.forEach((found, k) =>
        row(products, k).forEach((product, m) => {
          const correlation = Math.abs(product)
          if (correlation > LOOKALIKE.correlation && chunk[m] !== chosen[k])
            found.push({ input: chunk[m], correlation })
        }),
      )
    })
  })
  return alike.flatMap((found, k) =>
    found
      .sort((a, b) => b.correlation - a.correlation)
      .slice(0, LOOKALIKE.most)
      .map(({ input }): Pair => [chosen[k], input]),
  )
}
