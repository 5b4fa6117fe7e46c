import type { Engine, Fitted, Predictions, Spread } from '../engine'
import { extrapolationTest } from './extrapolation'
import { rankPredictors } from './leading'
import type { NewRows } from './new-rows'

/** One entry for each new row, and NaN where a row cannot be predicted. */
export interface RowPredictions extends Predictions {
  /** Why a row has no prediction, or why it is an extrapolation. Otherwise ''. */
  flags: string[]
}

export function predictRows<Analysis, Fit extends object>(
  fitted: Fitted<Analysis, Fit>,
  engine: Engine<Analysis, Fit>,
  { points, places, obstacles }: NewRows,
  level: number,
): RowPredictions {
  const predicted = points.count > 0 ? engine.predict!(fitted, points, level) : undefined
  const byRow = (values?: Float64Array): Float64Array =>
    new Float64Array(places.length).map((_, position) => (places[position] < 0 ? NaN : values![places[position]]))
  const spreadByRow = (spread?: Spread): Spread => ({
    sd: byRow(spread?.sd),
    lower: byRow(spread?.lower),
    upper: byRow(spread?.upper),
  })
  const extrapolation = extrapolationTest(fitted.sample, rankPredictors(fitted, engine).relevant)
  return {
    mean: byRow(predicted?.mean),
    ofMean: spreadByRow(predicted?.ofMean),
    ofObservation: spreadByRow(predicted?.ofObservation),
    flags: Array.from(places, (place, position) => obstacles.get(position) ?? extrapolation(points, place)),
  }
}

/** For the command line's JSON, where NaN becomes null. */
export const predictionRecords = ({ file, rows }: NewRows, predicted: RowPredictions): object[] =>
  Array.from(rows, (row, i) => ({
    row: file.sheetRows[row],
    mean: predicted.mean[i],
    sd: predicted.ofObservation.sd[i],
    lower: predicted.ofObservation.lower[i],
    upper: predicted.ofObservation.upper[i],
    ofMean: { sd: predicted.ofMean.sd[i], lower: predicted.ofMean.lower[i], upper: predicted.ofMean.upper[i] },
    flag: predicted.flags[i] || undefined,
  }))
