import { InputError } from '../../errors'
import { sharedColumns } from '../../numeric/shared-memory'
import { evenIndexes } from '../../report/thin'
import { defineTask, findTask, withStage, type Runtime, type Task } from '../../runtime'
import type { RegressionAnalysis } from '../common'
import type { Engine } from '../engine'
import { splitIntoFolds, type Fold } from '../folds'
import { MIN_ROWS, pointsOf, requireVariation, subsample, type Sample } from '../sample'

/** Past this many scored rows the standard errors are already small. Every fit still uses all its rows. */
export const MAX_SCORED = 20_000
/** Above this many cells the folds run one after another in one copy of the data, each on all threads. */
const CELLS_IN_PARALLEL = 4_000_000

export interface Scheme {
  folds: number
  seed: number
  level: number
}

/** Each row's prediction from the fit that did not see it. All are NaN for a row that was not scored. */
export interface HeldOut {
  mean: Float64Array
  logDensity: Float64Array
  /** 1 if the interval for a new observation holds the response, and 0 if not. */
  covered: Float64Array
  /** Rows with a level that the other folds lack. */
  unknownLevels: number
  /** Why a fold could not be fitted, for each that could not. */
  failures: string[]
}

export interface Validation {
  sample: Sample
  analysis: RegressionAnalysis
  scheme: Scheme
}

type FoldResult = { failure: string } | ({ test: Int32Array } & Omit<HeldOut, 'failures'>)

/** What cross-validation needs of an engine. */
export type Learner = Pick<Engine<RegressionAnalysis, object>, 'fit' | 'predict'>

/** Like any new row, one whose level the fit has not seen gets no prediction. */
function withKnownLevels({ predictors }: Sample, { train, test }: Fold): Int32Array {
  return predictors.reduce((kept, { levels, values }) => {
    if (!levels) return kept
    const seen = new Uint8Array(levels.length)
    for (let i = 0; i < train.length; i++) seen[values[train[i]]] = 1
    return kept.filter((position) => seen[values[position]])
  }, test)
}

function foldRunner(
  learner: Learner,
  { sample, analysis, scheme }: Validation,
): (index: number, runtime: Runtime) => FoldResult {
  const folds = splitIntoFolds(sample.rows.length, scheme.folds, scheme.seed)
  const room = sharedColumns(sample.predictors.length + 2, sample.rows.length)
  return (index, runtime) => {
    const { train, test: all } = folds.at(index)
    const chosen = Int32Array.from(evenIndexes(all.length, Math.ceil(MAX_SCORED / folds.count)), (i) => all[i])
    const test = withKnownLevels(sample, { train, test: chosen })
    const unknownLevels = chosen.length - test.length
    const none = new Float64Array()
    if (test.length === 0) return { test, mean: none, logDensity: none, covered: none, unknownLevels }
    try {
      const training = subsample(sample, train, room)
      requireFittable(training)
      const fit = learner.fit(training, analysis, runtime)
      const held = subsample(sample, test)
      const points = { ...pointsOf(held), observed: held.response.values }
      const predicted = learner.predict!({ sample: training, analysis, fit, runtime }, points, scheme.level)
      const { lower, upper } = predicted.ofObservation
      const covered = points.observed.map((y, i) => Number(y >= lower[i] && y <= upper[i]))
      return { test, mean: predicted.mean, logDensity: predicted.logDensity!, covered, unknownLevels }
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      return { failure: error.message }
    }
  }
}

function requireFittable({ response, rows }: Sample): void {
  if (rows.length < MIN_ROWS) throw new InputError(`Fewer than ${MIN_ROWS} rows are left to fit.`)
  requireVariation(response)
}

const taskName = (kind: string): string => `${kind}.folds`

/** Lets any thread run the folds of this kind of analysis. Call it at a module's top level. */
export function defineFoldTask(kind: string, learner: Learner): void {
  defineTask(taskName(kind), (validation: Validation, runtime) => {
    const run = foldRunner(learner, validation)
    return (index) => run(index, runtime)
  })
}

function inTurn(
  learner: Learner,
  validation: Validation,
  count: number,
  runtime: Runtime,
  stage: string,
): FoldResult[] {
  const run = foldRunner(learner, validation)
  return Array.from({ length: count }, (_, index) => run(index, withStage(runtime, stage, index / count)))
}

function merge(results: FoldResult[], rows: number): HeldOut {
  const [mean, logDensity, covered] = [0, 1, 2].map(() => new Float64Array(rows).fill(NaN))
  const merged: HeldOut = { mean, logDensity, covered, unknownLevels: 0, failures: [] }
  for (const result of results) {
    if ('failure' in result) {
      merged.failures.push(result.failure)
      continue
    }
    merged.unknownLevels += result.unknownLevels
    for (const field of ['mean', 'logDensity', 'covered'] as const) {
      result.test.forEach((position, i) => (merged[field][position] = result[field][i]))
    }
  }
  if (mean.some(Number.isFinite)) return merged
  const reason = merged.failures[0] ?? 'Every row has a level that the other folds lack. Leave that factor out.'
  throw new InputError(`No fold could be predicted from the others. ${reason}`)
}

/** Repeats the whole fit without each fold, and predicts that fold. */
export function holdOut(learner: Learner, validation: Validation, runtime: Runtime, stage: string): HeldOut {
  const { sample, analysis, scheme } = validation
  const rows = sample.rows.length
  const count = Math.min(scheme.folds, rows)
  const isSmall = rows * sample.predictors.length <= CELLS_IN_PARALLEL
  const task = findTask(taskName(analysis.analysis)) as Task<Validation, FoldResult>
  return merge(
    isSmall ? runtime.map(task, validation, count, stage) : inTurn(learner, validation, count, runtime, stage),
    rows,
  )
}
