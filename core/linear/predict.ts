import type { Points, Predictions, Spread } from '../analysis/engine'
import { meanWeightOf, type Sample } from '../analysis/sample'
import { dot } from '../numeric/dense'
import { mixtureInterval, mixtureLogDensity } from '../numeric/student-mixture'
import { defineTask, type Runtime } from '../runtime'
import { designRow } from './design/columns'
import { StandardMatrix } from './design/standard-matrix'
import type { LinearFit } from './fit'
import { calibrated } from './posterior/mixture-builder'
import { fitAt, Posterior } from './posterior/posterior'

/** With many points, fewer models shape each interval. Means stay as they are, and so do the SDs of an exact search. */
const MODELS_TIMES_POINTS = 1_000_000
const MIN_MODELS = 64
const POINTS_PER_PIECE = 128
/** A point's mean, then SD and interval of the mean and of an observation, then its log density. */
const FIELDS = 8

interface PredictInput {
  sample: Sample
  fit: LinearFit
  points: Points
  level: number
}

const predictTask = defineTask('linear.predict', ({ sample, fit, points, level }: PredictInput) => {
  const posterior = Posterior.ofAverage(
    sample,
    fit,
    Math.max(MIN_MODELS, Math.ceil(MODELS_TIMES_POINTS / points.count)),
  )
  const { intercept, slopes } = (posterior.moments ? posterior : Posterior.ofAverage(sample, fit)).meanCoefficients()
  const usualWeight = meanWeightOf(sample)
  return (piece) => {
    const first = piece * POINTS_PER_PIECE
    const results = new Float64Array(FIELDS * Math.min(POINTS_PER_PIECE, points.count - first))
    for (let i = first, at = 0; at < results.length; i++, at += FIELDS) {
      const row = designRow(fit.reduction.design.columns, ({ predictor }) => points.values[predictor][i])
      const combination = fitAt(fit, row)
      const mean = intercept + dot(combination.multipliers, slopes)
      const estimates = posterior.estimates(combination, [0, usualWeight / (points.weights?.[i] ?? usualWeight)])
      const mixtures = estimates.map(({ mixture }) => (posterior.moments ? mixture : calibrated(mixture, mean)))
      const spreads = mixtures.flatMap((mixture, which) => {
        const { lower, upper } = mixtureInterval(mixture, level)
        return [estimates[which].sd, lower, upper]
      })
      results.set([mean, ...spreads, points.observed ? mixtureLogDensity(mixtures[1], points.observed[i]) : NaN], at)
    }
    return results
  }
})

export function predictLinear(
  sample: Sample,
  fit: LinearFit,
  points: Points,
  level: number,
  runtime: Runtime,
): Predictions {
  const pieces = runtime.map(
    predictTask,
    { sample, fit, points, level },
    Math.ceil(points.count / POINTS_PER_PIECE),
    'Predicting',
  )
  const field = (index: number): Float64Array =>
    new Float64Array(points.count).map(
      (_, i) => pieces[Math.floor(i / POINTS_PER_PIECE)][FIELDS * (i % POINTS_PER_PIECE) + index],
    )
  const spread = (from: number): Spread => ({ sd: field(from), lower: field(from + 1), upper: field(from + 2) })
  return { mean: field(0), ofMean: spread(1), ofObservation: spread(4), logDensity: points.observed && field(7) }
}

/** The posterior mean of the regression function at each row of the sample. */
export function fittedValues(sample: Sample, posterior: Posterior): Float64Array {
  const { design, scaling } = posterior.fit.reduction
  const { intercept, slopes } = posterior.meanCoefficients()
  const matrix = new StandardMatrix({ ...sample, weights: undefined }, design.columns, scaling)
  const fitted = new Float64Array(sample.rows.length)
  slopes.forEach((slope, j) => slope !== 0 && matrix.addColumn(j, slope * scaling.norms[j], fitted))
  return fitted.map((value) => value + intercept)
}
