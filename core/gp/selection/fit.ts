import type { Sample } from '../../analysis/sample'
import { InputError } from '../../errors'
import { formatCount, formatInteger } from '../../report/format'
import type { Runtime } from '../../runtime'
import type { GpAnalysis } from '../analysis'
import type { GpFit } from '../method'
import { onSomeRows, varyingInputs } from '../model/problem'
import type { Approximation } from '../process/approximate'
import { withoutCopies } from '../process/copies'
import { problemOf } from '../process/rows'
import { noPredictorVaries, requireDefaults } from '../refusals'
import { drawsToKeep, limitsOf, planFor, RELEVANCE_ROWS, type Plan } from './plan'
import { readyToPredict, spreadDraws } from './predictive'
import { selectionPrior, type SelectionKind } from './priors'
import { relevanceOf, type Relevance } from './relevance'
import { runChains, type Checks, type Run } from './run'
import { startShrinkage } from './shrinkage/sampler'
import { startSpikeAndSlab } from './spike/sampler'
import { rankSets, type InputSet } from './summary'

export interface SelectionFit extends GpFit, Checks {
  kind: SelectionKind
  /** The inputs that vary, and so could be selected. */
  candidates: number[]
  relevance: Relevance
  plan: Plan
  run: Run
  /** Under spike-and-slab. */
  sets?: InputSet[]
  /** Of the predictions, where the rows are too many for exact ones. */
  approximation?: Approximation
}

export function requireFeasible(predictors: number, analysis: GpAnalysis): void {
  requireDefaults(analysis, 'selection')
  const { label } = selectionPrior(analysis.selection.kind as SelectionKind)
  const { inputs: most } = limitsOf(analysis)
  if (predictors > most) {
    const others = analysis.selection.kind === 'spike-and-slab' ? 'compression' : 'spike-and-slab or compression'
    throw new InputError(
      `${formatCount(predictors, 'predictor')} are too many for the prior “${label}”, whose limit is ${formatInteger(most)}. Choose ${others}, or fewer predictors.`,
    )
  }
}

export function fitSelection(sample: Sample, analysis: GpAnalysis, runtime: Runtime): SelectionFit {
  const { seed } = analysis
  const kind = analysis.selection.kind as SelectionKind
  requireFeasible(sample.predictors.length, analysis)
  const distinctRows = withoutCopies(sample)
  const whole = problemOf(sample, analysis, distinctRows)
  const candidates = varyingInputs(whole)
  if (candidates.length === 0) throw noPredictorVaries(sample.predictors)
  const plan = planFor({ rows: whole.y.length, inputs: candidates.length }, analysis)
  const setting = { ...plan, problem: onSomeRows(whole, plan.rows, seed), candidates, kind, seed }
  const sampler = kind === 'spike-and-slab' ? startSpikeAndSlab(setting, runtime) : startShrinkage(setting, runtime)

  const { chains, checks, run } = runChains(sampler, plan, whole.inputs.length, runtime)
  return {
    ...readyToPredict(whole, spreadDraws(chains, drawsToKeep(whole.y.length)), seed, runtime),
    ...checks,
    run,
    kind,
    distinctRows,
    plan,
    candidates,
    relevance: relevanceOf(onSomeRows(whole, RELEVANCE_ROWS, seed), chains, seed, runtime),
    sets: checks.inclusion && rankSets(chains),
  }
}
