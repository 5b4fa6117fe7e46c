import type { Sample } from '../analysis/sample'
import { createRandom } from '../numeric/random'
import type { Runtime } from '../runtime'
import type { LinearAnalysis } from './analysis'
import { evidenceOf } from './evidence/evidence'
import { createSolver } from './least-squares'
import { packModels, thin, type ModelSet } from './model-set'
import { affordableModels } from './posterior/neighbourhood'
import { gLawOf, type GPrior } from './priors/g-priors'
import type { ModelPrior } from './priors/model-priors'
import { priorSetting, settledLaw, type Problem } from './problem'
import { rSquared } from './reduction'
import { RANKED_MODELS, tailErrorOf, type Moments, type PriorMass, type Search } from './search'
import { setUp } from './setup'
import { modelColumns, type Masses } from './space'
import { searchModels } from './strategy'
import { bestPredictingG, mostProbableG } from './tuning'

/** The natural log of a Bayes factor. With `isBound` the true one is at least this far from 1. NaN if undefined. */
export interface BoundedBayesFactor {
  log: number
  isBound: boolean
}

export interface Inclusion {
  prior: number
  posterior: number
  /** 1 − `posterior`, without the rounding. */
  exclusion: number
  /** The Monte Carlo standard error of `posterior`. */
  error?: number
  overAll: BoundedBayesFactor
  /** Among models that have all the term's parents and nothing that needs it. */
  overMatched: BoundedBayesFactor
}

export interface ScoredModel {
  /** Its free terms. */
  model: number[]
  /** Its columns under the g-prior, and the share of the reduced response that they leave. */
  k: number
  r: number
  r2: number
  /** Against the intercept and the terms that are always included. */
  logBayesFactor: number
  logPrior: number
  /** NaN when sampling could not estimate the sum over all models. */
  logPosterior: number
}

export interface LinearFit extends Omit<Problem, 'sample'> {
  /** As used, with the default filled in. `prior` is likewise a fixed g where one was tuned. */
  modelPrior: ModelPrior
  /** Where one g serves all models. */
  g?: number
  search: Search['summary']
  /** Whether the prior probabilities are Monte Carlo estimates. */
  isPriorEstimated: boolean
  /** Most probable first. */
  ranking: ScoredModel[]
  /** The most probable model of each size that the search met, smallest first. */
  bestBySize: ScoredModel[]
  /** By term. */
  inclusion: Inclusion[]
  /** By the number of free terms. */
  sizes: { prior: Float64Array; posterior: Float64Array }
  /** The logs of the total prior weight, and of the total prior weight times Bayes factor. */
  logTotals: { prior: number; posterior: number }
  /** Stands for the whole posterior in intervals and densities. */
  mixture: ModelSet
  moments?: Moments
}

type Scoring = Omit<Problem, 'sample'> & Pick<LinearFit, 'logTotals'>

/** Scores any model afresh, by least squares and quadrature. It must have no more than `space.maxColumns` columns. */
export function modelScorer(sample: Sample, fit: Scoring): (model: number[]) => ScoredModel {
  const { reduction, space, logTotals } = fit
  const [solve, law] = [createSolver(sample, reduction), settledLaw(fit)]
  function weigh(model: number[]): { k: number; r: number; log: number } {
    const { columns, r } = solve(modelColumns(space, model))
    return { k: columns.length, r, log: evidenceOf(law, reduction, columns.length, r).logBayesFactor }
  }
  const baseline = reduction.logPriorMeanGain === undefined ? weigh([]).log : -reduction.logPriorMeanGain
  return (model) => {
    const { k, r, log } = weigh(model)
    const logWeight = space.logWeights[model.length]
    return {
      model,
      k,
      r,
      r2: rSquared(reduction, r),
      logBayesFactor: log - baseline,
      logPrior: logWeight - logTotals.prior,
      logPosterior: Math.min(logWeight + log - logTotals.posterior, 0),
    }
  }
}

function inclusionOf(term: number, { masses, smallestMass, errors }: Search, prior: PriorMass): Inclusion {
  function bayesFactor(present: keyof Masses, absent: keyof Masses): BoundedBayesFactor {
    const [before, after] = [prior.masses, masses].map((of) => [of[present][term], of[absent][term]])
    if (Math.min(...before) === 0 || Math.max(...after) < smallestMass) return { log: NaN, isBound: false }
    const [numerator, denominator] = after.map((mass) => Math.max(mass, smallestMass))
    const log = Math.log(numerator / denominator) - Math.log(before[0] / before[1])
    return { log, isBound: Math.min(...after) < smallestMass }
  }
  return {
    prior: Math.min(prior.masses.with[term], 1),
    posterior: Math.min(masses.with[term], 1),
    exclusion: Math.min(masses.without[term], 1),
    error: errors?.[term],
    overAll: bayesFactor('with', 'without'),
    overMatched: bayesFactor('matchedWith', 'matchedWithout'),
  }
}

const UNDEFINED = { log: NaN, isBound: false }
const ALWAYS: Inclusion = { prior: 1, posterior: 1, exclusion: 0, overAll: UNDEFINED, overMatched: UNDEFINED }

function settlePrior(setting: Omit<Problem, 'prior'>, analysis: LinearAnalysis, runtime: Runtime): GPrior {
  const law = gLawOf(analysis.prior, priorSetting(setting))
  if (law.type !== 'tuned') return analysis.prior
  const g =
    law.by === 'evidence'
      ? mostProbableG(setting, analysis, runtime)
      : bestPredictingG(setting.sample, analysis, runtime)
  return { kind: 'fixed', g }
}

export function fitLinear(sample: Sample, analysis: LinearAnalysis, runtime: Runtime): LinearFit {
  const { modelPrior, ...setting } = setUp(sample, analysis, runtime)
  const { space } = setting
  const prior = settlePrior(setting, analysis, runtime)
  const search = searchModels({ ...setting, prior }, analysis, runtime)
  const priorMass = search.prior()
  const scoring = {
    reduction: search.reduction,
    space,
    prior,
    logTotals: { prior: priorMass.logTotal, posterior: search.logTotal },
  }
  const score = modelScorer(sample, scoring)
  const scored = search.candidates.map(({ model }) => score(model))
  scored.sort((a, b) => b.logBayesFactor + b.logPrior - (a.logBayesFactor + a.logPrior))
  const bySize = new Map(scored.toReversed().map((model) => [model.model.length, model]))
  const law = settledLaw(scoring)
  const mixture = thin(
    search.mixture,
    affordableModels(space, scored[0].model, search.mixture),
    createRandom(analysis.seed),
  )
  const { summary } = search
  if (summary.method === 'exact' && mixture !== search.mixture) summary.tailError = tailErrorOf(1 / mixture.length)
  return {
    ...scoring,
    modelPrior,
    g: law.type === 'point' ? law.g : undefined,
    search: summary,
    isPriorEstimated: priorMass.estimated,
    ranking: scored.slice(0, RANKED_MODELS),
    bestBySize: [...bySize.values()].sort((a, b) => a.model.length - b.model.length),
    inclusion: space.design.terms.map(({ role }, term) =>
      role === 'free' ? inclusionOf(term, search, priorMass) : ALWAYS,
    ),
    sizes: { prior: priorMass.masses.bySize, posterior: search.masses.bySize },
    mixture: packModels(mixture),
    moments: search.moments,
  }
}
