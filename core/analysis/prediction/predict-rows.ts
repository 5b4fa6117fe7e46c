import type { Table } from '../../data/table'
import { LatestPer } from '../../remember'
import type { Engine, Fitted, Predictions, SectionContext, Spread } from '../engine'
import { extrapolationTest } from './extrapolation'
import { rankPredictors } from './leading'
import { secondFileRows, type NewRows } from './new-rows'

const ROWS_PER_REPORT = 8192

/** One entry for each new row, and NaN where a row cannot be predicted. */
export interface RowPredictions extends Predictions, Omit<NewRows, 'places'> {
  /** Why a row has no prediction, or why it is an extrapolation. Otherwise ''. */
  flags: string[]
}

export function predictRows<Analysis, Fit extends object>(
  fitted: Fitted<Analysis, Fit>,
  engine: Engine<Analysis, Fit>,
  { places, ...newRows }: NewRows,
  level: number,
): RowPredictions {
  const { points, obstacles } = newRows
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
    ...newRows,
    mean: byRow(predicted?.mean),
    ofMean: spreadByRow(predicted?.ofMean),
    ofObservation: spreadByRow(predicted?.ofObservation),
    flags: Array.from(places, (place, position) => {
      if (position % ROWS_PER_REPORT === 0)
        fitted.runtime.progress('Checking for extrapolation', position / places.length)
      return obstacles.get(position) ?? extrapolation(points, place)
    }),
  }
}

/** The command line wants the same predictions for its result and for its report. */
const latest = new LatestPer<RowPredictions>()

export function predictSecondFile<Analysis, Fit extends object>(
  context: SectionContext<Analysis, Fit>,
  engine: Engine<Analysis, Fit>,
  file: Table,
  level: number,
): RowPredictions {
  return latest.get(context.fit, [file, level], () =>
    predictRows(context, engine, secondFileRows(context.table, context.sample, file), level),
  )
}

/** For the command line's JSON, where NaN becomes null. */
export const predictionRecords = ({ file, rows, ...predicted }: RowPredictions): object[] =>
  Array.from(rows, (row, i) => ({
    row: file.sheetRows[row],
    mean: predicted.mean[i],
    sd: predicted.ofObservation.sd[i],
    lower: predicted.ofObservation.lower[i],
    upper: predicted.ofObservation.upper[i],
    ofMean: { sd: predicted.ofMean.sd[i], lower: predicted.ofMean.lower[i], upper: predicted.ofMean.upper[i] },
    flag: predicted.flags[i] || undefined,
  }))
