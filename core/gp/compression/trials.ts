import { scoped } from '../../numeric/dense'
import { defineTask, type Runtime } from '../../runtime'
import type { GpAnalysis } from '../analysis'
import { exactPosterior } from '../model/exact'
import { noiseOf } from '../model/model'
import { momentsAt } from '../model/posterior'
import { ownPlaces, placesAt, type Problem } from '../model/problem'
import { hyperparametersAt } from '../process/parameters'
import type { Scaling } from './encoding'
import { missOf, summariseErrors, type Errors, type Miss } from './errors'
import { climbFrom, fitSeparate, fitShared, leading, problemOn, sharedSurface, type Found } from './processes'
import type { Vectors } from './products'

/** One way of compressing. */
export interface Candidate {
  method: 'random' | 'principal-components'
  scaling: Scaling
  dimension: number
  /** Whether each coordinate has its own length scale. */
  separate: boolean
}

export type Trial = Candidate & Errors

/** Rows to fit to, in random order, and rows to predict. */
export interface Split {
  train: Int32Array
  test: Int32Array
}

/** A trial estimates its hyperparameters from so many rows, and predicts from so many. */
export const TRIAL_ROWS = { estimate: 300, predict: 800 }
const FOLDS = 5
/** Up to this many rows, a trial has all those that are not held out. */
export const LIKE_TRIAL_ROWS = (TRIAL_ROWS.estimate * FOLDS) / (FOLDS - 1)
const HELD_OUT = { enough: 400, most: 1000 }

export const heldOutPerSplit = (rows: number): number => Math.min(rows / FOLDS, HELD_OUT.most)
export const splitCount = (rows: number): number => Math.min(Math.ceil(HELD_OUT.enough / heldOutPerSplit(rows)), FOLDS)

/** Folds of five-fold cross-validation, but only as many as it takes to hold out enough rows. */
export function splitsOf(order: Int32Array): Split[] {
  const size = heldOutPerSplit(order.length)
  return Array.from({ length: splitCount(order.length) }, (_, fold) => {
    const [from, to] = [Math.round(fold * size), Math.round((fold + 1) * size)]
    return { train: order.filter((_, k) => k < from || k >= to), test: order.slice(from, to) }
  })
}

export interface Entry {
  candidate: Candidate
  /** For each split, coordinates of all the rows that owe nothing to its held-out ones. */
  coordinates: Vectors[]
}

interface Contest {
  entries: Entry[]
  splits: Split[]
  y: Float64Array
  analysis: Pick<GpAnalysis, 'kernel' | 'trend'>
}

function missesOf(problem: Problem, { surface, mode }: Found, { train, test }: Split, runtime: Runtime): Miss[] {
  const draw = { ...hyperparametersAt(surface.layout, mode.x), weight: 1 }
  const training = leading(problem, train, TRIAL_ROWS.predict)
  return scoped(() => {
    const posterior = exactPosterior(training, draw, runtime)
    const { means, variances } = momentsAt(training, draw, posterior, placesAt(ownPlaces(problem), test), runtime)
    const { variance, df } = noiseOf(draw, posterior)
    return Array.from(test, (row, i) =>
      missOf([{ weight: 1, centre: means[i], scale: Math.sqrt(variance * (1 + variances[i])), df }], problem.y[row]),
    )
  })
}

function tryOut({ candidate, coordinates }: Entry, { splits, y, analysis }: Contest, runtime: Runtime): Trial {
  const { dimension, separate } = candidate
  let shared: Found | undefined
  const misses = splits.flatMap((split, fold) => {
    const problem = problemOn(coordinates[fold].slice(0, dimension), y, analysis)
    const few = leading(problem, split.train, TRIAL_ROWS.estimate)
    shared = shared
      ? climbFrom(sharedSurface(few, dimension), shared.mode.x, runtime)
      : fitShared(few, dimension, runtime)
    return missesOf(problem, separate ? fitSeparate(shared, runtime) : shared, split, runtime)
  })
  return { ...candidate, ...summariseErrors(misses) }
}

const trialTask = defineTask(
  'gp-compress-trial',
  (contest: Contest, runtime) => (index) => tryOut(contest.entries[index], contest, runtime),
)

/** Predicts the held-out rows by each entry. */
export const runTrials = (contest: Contest, runtime: Runtime): Trial[] =>
  runtime.map(trialTask, contest, contest.entries.length, 'Predicting held-out rows')

/** The error of predicting the held-out rows by the mean of the others, in the units of `y`. */
export function errorOfMean(y: Float64Array, splits: Split[]): number {
  const misses = splits.flatMap(({ train, test }) => {
    const mean = train.reduce((sum, row) => sum + y[row], 0) / train.length
    return Array.from(test, (row) => ({ error: y[row] - mean, sd: 1 }))
  })
  return summariseErrors(misses).rmse
}
