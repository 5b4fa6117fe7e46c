import type { Predictor } from '../../analysis/sample'
import { meanOf } from '../../numeric/arrays'
import { student } from '../../numeric/student'
import { formatPercent, listNames } from '../../report/format'
import { evenIndexes, pick } from '../../report/thin'
import { rankedTerms, type LinearContext } from '../sections/context'

const FALSE_ALARMS = 0.003
/** A bend must hold this share of the residuals' variance to matter. */
const NOTABLE_SHARE = 0.1
const [MAX_BINS, ROWS_PER_BIN] = [8, 12]
const [TESTED_ROWS, TESTED_TERMS] = [2000, 30]

/** The upper tail of the F distribution, by Paulson's normal approximation. */
function tailOfF(f: number, df1: number, df2: number): number {
  const [a, b, root] = [2 / (9 * df1), 2 / (9 * df2), Math.cbrt(f)]
  return student(Infinity).cdf(-((1 - b) * root - (1 - a)) / Math.sqrt(b * root * root + a))
}

/** Shrinkage leaves a straight trend in the residuals, which is no fault. */
function lessTrend(x: number[], y: number[]): number[] {
  const [meanX, meanY] = [meanOf(x), meanOf(y)]
  const slope = meanOf(x.map((value, i) => (value - meanX) * y[i])) / meanOf(x.map((value) => (value - meanX) ** 2))
  return y.map((value, i) => value - meanY - slope * (x[i] - meanX))
}

/** A test of lack of fit: whether the residuals' mean differs between bins of `x` that hold equally many rows. */
function bendAlong(x: number[], residuals: number[]): { share: number; chance: number } {
  const sorted = Float64Array.from(x).sort()
  const count = Math.min(MAX_BINS, Math.floor(x.length / ROWS_PER_BIN))
  const cuts = Array.from({ length: count - 1 }, (_, k) => sorted[Math.floor(((k + 1) * x.length) / count)])
  const bins = Array.from({ length: count }, () => ({ rows: 0, sum: 0 }))
  let total = 0
  lessTrend(x, residuals).forEach((residual, i) => {
    const bin = bins[cuts.findLastIndex((cut) => x[i] >= cut) + 1]
    bin.rows++
    bin.sum += residual
    total += residual * residual
  })
  const filled = bins.filter(({ rows }) => rows > 0)
  const between = filled.reduce((squares, { rows, sum }) => squares + (sum * sum) / rows, 0)
  const [df1, df2] = [filled.length - 1, x.length - filled.length]
  if (df1 < 2) return { share: 0, chance: 1 }
  const noise = (total - between) / df2
  return { share: (between - df1 * noise) / total, chance: tailOfF(between / df1 / noise, df1, df2) }
}

/** The predictors that the forced and the most probable terms are made from. */
export function leadingPredictors(context: LinearContext, count: number): Predictor[] {
  const { sample, fit } = context
  const { terms, columns } = fit.space.design
  const leading = [...rankedTerms(context).slice(0, count), ...fit.space.held.slice(0, count)]
  return [...new Set(leading.map((term) => sample.predictors[columns[terms[term].columns[0]].parts[0].predictor]))]
}

export function curvedEffects(context: LinearContext, residuals: Float64Array): string | undefined {
  if (residuals.length < 3 * ROWS_PER_BIN) return undefined
  const positions = evenIndexes(residuals.length, TESTED_ROWS)
  const tested = leadingPredictors(context, TESTED_TERMS).filter(({ levels }) => !levels)
  const bends = tested
    .map(({ name, values }) => ({ name, ...bendAlong(pick(values, positions), pick(residuals, positions)) }))
    .filter(({ share, chance }) => share >= NOTABLE_SHARE && chance < FALSE_ALARMS / tested.length)
    .sort((a, b) => b.share - a.share)
  if (bends.length === 0) return undefined
  const [{ name, share }, ...others] = bends
  const also =
    others.length > 0
      ? ` The residuals also bend along ${listNames(
          others.map((bend) => bend.name),
          4,
        )}.`
      : ''
  return `The effect of ${name} bends in a way that the model misses: the bend holds about ${formatPercent(share, 0)} of the variance left unexplained.${also} Try polynomial terms, a log, or a Gaussian process.`
}
