import { range } from '../../numeric/arrays'
import { scoped } from '../../numeric/dense'
import { normaliseLogs } from '../../numeric/log-space'
import { student } from '../../numeric/student'
import type { Mixture } from '../../numeric/student-mixture'
import type { Runtime } from '../../runtime'
import { defineDrawWork, noiseOf, posteriorOf, type Draw, type Model } from './model'
import { shuffledRows } from './problem'
import { LEAST_VARIANCE } from './regression'
import { vecchiaMoments } from './vecchia'

/** An approximation is checked on a sample of this many rows. */
const SAMPLED_ROWS = 2000
/** A row that alone decides part of the trend has an infinite variance, which rounding turns into a huge one. */
const UNPREDICTABLE = 1e12

interface Errors {
  errors: Float64Array
  scales: Float64Array
  df: number
}

const errorsByDraw = defineDrawWork('gp-leave-out', (problem, draw, rows: Int32Array, runtime): Errors => {
  if (draw.neighbours) {
    const { means, variances, noise } = vecchiaMoments(problem, draw, { leftOut: rows }, runtime)
    const errors = means.map((mean, i) => problem.y[rows[i]] - mean)
    return { errors, scales: variances.map((variance) => Math.sqrt(noise.variance * (1 + variance))), df: noise.df }
  }
  return scoped(() => {
    const posterior = posteriorOf(problem, draw, runtime)
    const { errors, variances } = posterior.leaveOut(rows)
    const df = posterior.df - 1
    // The row leaves the estimate of σ² too.
    const noiseWithout = (i: number): number =>
      noiseOf(draw, { squares: Math.max(posterior.squares - errors[i] ** 2 / variances[i], LEAST_VARIANCE), df })
        .variance
    const scales = variances.map((variance, i) =>
      variance < UNPREDICTABLE ? Math.sqrt(variance * noiseWithout(i)) : NaN,
    )
    return { errors, scales, df: noiseOf(draw, { squares: 0, df }).df }
  })
})

export interface LeftOutRow {
  /** Its position in the problem. */
  row: number
  /** The predictive distribution of its standardised response, given all the other rows. */
  mixture: Mixture
}

/** The fit is surer of an inducing row than it can be of a new one, so those are no test, unless few others are left. */
export function withoutInducing(rows: Int32Array, draws: Pick<Draw, 'lowRank'>[]): Int32Array {
  const inducing = new Set(draws.flatMap(({ lowRank }) => [...(lowRank?.inducing ?? [])]))
  const others = rows.filter((row) => !inducing.has(row))
  return others.length >= rows.length / 4 ? others : rows
}

function rowsToCheck({ problem, draws }: Model): Int32Array {
  if (!draws.some((draw) => draw.lowRank ?? draw.neighbours)) return range(0, problem.y.length)
  return withoutInducing(shuffledRows(problem, 0), draws).slice(0, SAMPLED_ROWS).sort()
}

/** Each row has helped to weigh the draws, so its own say is taken out of their weights (Gelfand 1996). */
export function leaveOneOut(model: Model, runtime: Runtime, rows = rowsToCheck(model)): LeftOutRow[] {
  const byDraw = errorsByDraw(model, rows, runtime, 'Predicting each row from the others')
  return Array.from(rows).flatMap((row, i) => {
    if (!byDraw.every(({ scales }) => scales[i] > 0)) return []
    const weights = normaliseLogs(
      byDraw.map(
        ({ errors, scales, df }, k) =>
          Math.log(model.draws[k].weight * scales[i]) - student(df).logDensity(errors[i] / scales[i]),
      ),
    )
    const mixture = byDraw.map(({ errors, scales, df }, k) => ({
      weight: weights[k],
      centre: model.problem.y[row] - errors[i],
      scale: scales[i],
      df,
    }))
    return [{ row, mixture }]
  })
}
