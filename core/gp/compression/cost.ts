import type { Sample } from '../../analysis/sample'
import { sumOf } from '../../numeric/arrays'
import type { GpAnalysis } from '../analysis'
import { EXACT_ROWS_IF_GIVEN } from '../options'
import { planOf } from './choose'
import { OVERSAMPLING, passesFor } from './components'
import { columnCount } from './limits'
import { ESTIMATION_ROWS, EXACT_COMPRESSED_ROWS } from './processes'
import { formsGram, READING_COST } from './products'
import { dimensionsToAverage } from './projections'
import { heldOutPerSplit, splitCount, TRIAL_ROWS } from './trials'

/** Multiplications a second on one thread. */
const RATE = 1e10

/** Seconds on one thread for each step of a fit. */
export type Costs = Record<'measure' | 'sketch' | 'trials' | 'fit', number>

/** One likelihood with its gradient. */
const evaluation = (rows: number, dimension: number): number => rows ** 3 / 2 + rows ** 2 * (6 * dimension + 40) + 2e6

/** Factoring the final process and predicting each row from the others. */
const finishing = (rows: number, dimension: number): number =>
  rows <= EXACT_COMPRESSED_ROWS ? evaluation(rows, dimension) : 4e9 + rows * 500 * (600 + 3 * dimension)

export function costsOf(sample: Sample, analysis: GpAnalysis): Costs {
  const [n, width] = [sample.rows.length, columnCount(sample)]
  const { projections, components, directions } = planOf(n, width, analysis)
  const { scaling = 'auto', components: given } = analysis.compression
  const [scalings, splits, vectors] = [
    scaling === 'auto' ? 2 : 1,
    splitCount(n),
    Math.min(components + OVERSAMPLING, width),
  ]
  const pass = (count: number): number => n * width * (count + READING_COST)
  const iterating = (sets: number, count: number): number =>
    passesFor(n, width, count) *
    (30 * sets * n * count ** 2 + (formsGram(n, width) ? n * n * sets * count : pass(2 * sets * count)))
  const principal = components && pass(formsGram(n, width) ? n / 2 : 0) + iterating(splits, vectors)
  const training = n - heldOutPerSplit(n)
  const trial = (dimension: number, steps: number): number =>
    (6 + steps * splits) * evaluation(Math.min(training, TRIAL_ROWS.estimate), dimension) +
    splits * evaluation(Math.min(training, TRIAL_ROWS.predict), dimension)
  const estimation = Math.min(n, ESTIMATION_ROWS)
  const averaging = dimensionsToAverage(sample.predictors.length, projections, n).reduce(
    (sum, m) => sum + 6 * evaluation(estimation, m) + finishing(n, m),
    0,
  )
  // About half of all long tables end with the exact process, which is factored and inverted.
  const perhapsExact = n > EXACT_COMPRESSED_ROWS && n <= EXACT_ROWS_IF_GIVEN ? n ** 3 / 6 : 0
  const ladder = given ? 1 : Math.min(components, 11)
  return {
    measure: (pass(50) + 600 * width * directions + 2e4 * width) / RATE,
    sketch: (scalings * (pass(directions) + principal)) / RATE,
    trials:
      (scalings * ((projections && trial(projections, 3)) + ladder * trial(components / 3, 3)) +
        (components && 2 * trial(components / 3, 12))) /
      RATE,
    // Which method wins is not known in advance, and it is usually principal components.
    fit:
      (components
        ? iterating(1, 20) + pass(10) + 20 * evaluation(estimation, 10) + 2 * finishing(n, 10) + perhapsExact
        : averaging) / RATE,
  }
}

/** The share of the work that runs on one thread whatever their number. */
const SERIAL = 0.2

export function estimateSeconds(sample: Sample, analysis: GpAnalysis, threads: number): number {
  const seconds = sumOf(Object.values(costsOf(sample, analysis)))
  return seconds * (SERIAL + (1 - SERIAL) / Math.min(threads, 8))
}
