import type { Engine, Fitted, Points, SectionContext } from '../analysis/engine'
import type { Block } from '../report/report'
import type { GpAnalysis } from './analysis'
import type { Draw, Model } from './model/model'

/** What every way of fitting a process leaves. Plain data. */
export interface GpFit {
  draws: Draw[]
  /** Positions in the sample of the rows fitted, if copies were set aside. */
  distinctRows?: Int32Array
}

export type GpFitted<Fit = GpFit> = Fitted<GpAnalysis, Fit>
export type GpContext<Fit = GpFit> = SectionContext<GpAnalysis, Fit>

/** A method's part of the settings and methods section. The model, kernel and trend are described for it. */
export interface Description {
  settings: [label: string, value: string][]
  sentences: string[]
  citations: string[]
}

/**
 * One way of fitting a process: on all inputs, with selection or with compression. Predictions, effects, shares and
 * leave-one-out checks all follow from `model`. Its own `sections` come straight after the finding.
 */
export interface Method<Fit extends GpFit = GpFit> extends Omit<Engine<GpAnalysis, Fit>, 'roles' | 'predict'> {
  applies(analysis: GpAnalysis): boolean
  model(fitted: GpFitted<Fit>): Model
  /** Set if the model's inputs are not the sample's predictors: turns the one into the other. There are then no effects. */
  locate?(fitted: GpFitted<Fit>, points: Points): Points
  /** Set if the fit holds each predictor's share of the explained variation. The method then shows them itself. */
  shares?(fitted: GpFitted<Fit>): Float64Array
  /** They follow the leave-one-out check. */
  laterSections?: Engine<GpAnalysis, Fit>['sections']
  finding(context: GpContext<Fit>): Block[]
  describe(context: GpContext<Fit>): Description
}
