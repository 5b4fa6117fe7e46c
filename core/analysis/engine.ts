import type { Table } from '../data/table'
import type { Block } from '../report/report'
import type { Runtime } from '../runtime'
import type { Roles, Sample } from './sample'

/** An analysis with its fit. */
export interface Fitted<Analysis, Fit> {
  sample: Sample
  analysis: Analysis
  fit: Fit
  runtime: Runtime
}

/** All that a section of the report may draw on. */
export interface SectionContext<Analysis, Fit> extends Fitted<Analysis, Fit> {
  table: Table
  /** The second file, whose rows are to be predicted. */
  newData?: Table
}

export interface SectionDefinition<Analysis, Fit> {
  id: string
  title: string
  /** Set on a section that is computed only once opened: a line on what it tells. */
  onDemand?: string
  /** Where an on-demand section costs so little that it is built without asking. */
  isCheap?(context: SectionContext<Analysis, Fit>, engine: Engine<Analysis, Fit>): boolean
  /** The fields of `view` that it reads. It is rebuilt when one of them changes, and kept otherwise. */
  viewKeys?: string[]
  applies?(context: SectionContext<Analysis, Fit>): boolean
  build(context: SectionContext<Analysis, Fit>, engine: Engine<Analysis, Fit>): Block[]
}

/** Places to predict at. */
export interface Points {
  count: number
  /** One finite array for each of the sample's predictors, coded in the same way. */
  values: Float64Array[]
  /** Precision weights of the new observations; the sample's mean weight if absent. */
  weights?: Float64Array
  /** Responses to score. */
  observed?: Float64Array
}

export interface Spread {
  sd: Float64Array
  lower: Float64Array
  upper: Float64Array
}

export interface Predictions {
  mean: Float64Array
  /** Of the regression function. */
  ofMean: Spread
  /** Of a new observation. */
  ofObservation: Spread
  /** The predictive density at `Points.observed`, in the response's units. */
  logDensity?: Float64Array
}

/** One kind of analysis. `Fit` is plain data, because the host keeps it between jobs and sends it between threads. */
export interface Engine<Analysis, Fit> {
  roles(analysis: Analysis): Roles
  /** A quick guess at the time of `fit`, which decides whether the window waits for Run. */
  estimateSeconds(sample: Sample, analysis: Analysis, threads: number): number
  fit(sample: Sample, analysis: Analysis, runtime: Runtime): Fit
  /** The command line's JSON, apart from `rowsUsed` and `predictions`, which all engines share. */
  result(fitted: Fitted<Analysis, Fit>): object
  predict?(fitted: Fitted<Analysis, Fit>, points: Points, level: number): Predictions
  /** How many points draw a curve of its predictions, if that cannot wiggle. */
  curvePoints?: number
  /** The posterior mean at each row of the sample, where that is much quicker than `predict`. */
  fittedValues?(fitted: Fitted<Analysis, Fit>): Float64Array
  /** How much each of the sample's predictors matters, on any scale. It picks the few that the user is offered. */
  importance?(fitted: Fitted<Analysis, Fit>): ArrayLike<number>
  /** A few words that tell this analysis from others of its kind, such as its prior or kernel. */
  variant?(analysis: Analysis): string
  /** The natural log of the Bayes factor against the intercept-only model, where that is defined. */
  logEvidence?(fitted: Fitted<Analysis, Fit>): number | undefined
  /** `logEvidence` under other priors. */
  evidenceSensitivity?(fitted: Fitted<Analysis, Fit>): { label: string; logEvidence: number }[]
  sections: SectionDefinition<Analysis, Fit>[]
}
