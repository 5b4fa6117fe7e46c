import { splitIntoFolds } from '../analysis/folds'
import { meanWeightOf, subsample, type Sample } from '../analysis/sample'
import { InputError } from '../errors'
import { logSumExp } from '../numeric/log-space'
import { createRandom } from '../numeric/random'
import { student } from '../numeric/student'
import { defineTask, type Runtime } from '../runtime'
import type { LinearAnalysis } from './analysis'
import { designRow } from './design/columns'
import { evidenceSlopes } from './enumeration/enumerate'
import { logBayesFactorAt, nullDf } from './evidence/evidence'
import { thin } from './model-set'
import { affordableModels, Neighbourhood, type Neighbour } from './posterior/neighbourhood'
import { fitAt, reduceCombination } from './posterior/posterior'
import type { GPrior } from './priors/g-priors'
import { evidenceTable, type Problem } from './problem'
import { setUp } from './setup'
import { modelColumns } from './space'
import { searchModels } from './strategy'

/** Wide enough to reach the models that any plausible g favours. */
const PILOT: GPrior = { kind: 'hyper-g', a: 3 }
const [MIN_LOG_G, MAX_LOG_G] = [Math.log(1e-4), Math.log(1e24)]
const FOLDS = 10
const SCORED_ROWS_PER_FOLD = 200
const MODELS_PER_FOLD = 1024

interface Pilot {
  problem: Problem
  best: number[]
  isExact: boolean
  neighbourhood: Neighbourhood
  models: Neighbour[]
  /** The models' log weights under a fixed g, by importance sampling. */
  logWeightsAt(g: number): number[]
}

/** One search, whose models can then be weighed again under any g. */
function runPilot(
  setting: Omit<Problem, 'prior'>,
  analysis: LinearAnalysis,
  maxModels: number,
  runtime: Runtime,
): Pilot {
  const given = { ...setting, prior: PILOT }
  const { reduction, mixture, candidates, summary } = searchModels(given, { ...analysis, targetError: 0.01 }, runtime)
  const problem = { ...given, reduction }
  const [best, table] = [candidates[0].model, evidenceTable(problem)]
  const neighbourhood = new Neighbourhood(problem.sample, reduction, modelColumns(problem.space, best))
  const kept = thin(
    mixture,
    Math.min(maxModels, affordableModels(problem.space, best, mixture)),
    createRandom(analysis.seed),
  )
  const models = kept.map(({ model }) => neighbourhood.fit(modelColumns(problem.space, model)))
  const offsets = models.map(({ columns, r }, i) => Math.log(kept[i].weight) - table.logWeight(columns.length, r))
  return {
    problem,
    best,
    isExact: summary.method === 'exact',
    neighbourhood,
    models,
    logWeightsAt: (g) =>
      models.map(({ columns, r }, i) => offsets[i] + logBayesFactorAt(g, nullDf(reduction), columns.length, r)),
  }
}

/** The g at which `objective` peaks: the best of a grid in log g, refined by ever finer grids around it. */
function maximise(objective: (g: number) => number, tolerance: number): number {
  let best = { at: MIN_LOG_G, value: -Infinity }
  function attempt(at: number): void {
    const value = at >= MIN_LOG_G && at <= MAX_LOG_G ? objective(Math.exp(at)) : -Infinity
    if (value > best.value) best = { at, value }
  }
  for (let at = MIN_LOG_G; at <= MAX_LOG_G; at += at < 16 ? 1 : 3) attempt(at)
  for (let step = 1.5; step > tolerance; step /= 2) for (const at of [best.at - step, best.at + step]) attempt(at)
  return Math.exp(best.at)
}

/** The g that maximises Σ P(M) BF(g). An exact search polishes the pilot's value by Newton's method over all models. */
export function mostProbableG(given: Omit<Problem, 'prior'>, analysis: LinearAnalysis, runtime: Runtime): number {
  const { problem, best, isExact, logWeightsAt } = runPilot(given, analysis, Infinity, runtime)
  let g = maximise((value) => logSumExp(logWeightsAt(value)), 1e-4)
  for (let step = 0; isExact && step < 8 && Math.log(g) > MIN_LOG_G + 1e-3; step++) {
    const [slope, curvature] = evidenceSlopes(problem, g, best, runtime)
    if (!(curvature < 0)) break
    const change = Math.max(-1, Math.min(1, -slope / curvature))
    g *= Math.exp(change)
    if (Math.abs(change) < 1e-5) break
  }
  return g
}

/** A fold's pilot models, and what each says of each held-out row, on the reduced scale. */
interface ScoredFold {
  df: number
  models: { k: number; r: number; logOffset: number }[]
  rows: { target: number; noise: number; estimates: number[]; leverages: number[] }[]
}

const foldTask = defineTask(
  'linear.g-fold',
  ({ sample, analysis }: { sample: Sample; analysis: LinearAnalysis }, runtime) => {
    const folds = splitIntoFolds(sample.rows.length, FOLDS, analysis.seed)
    return (index): ScoredFold => {
      const { train, test } = folds.at(index)
      const setting = setUp(subsample(sample, train), analysis, runtime)
      const { problem, neighbourhood, models, logWeightsAt } = runPilot(setting, analysis, MODELS_PER_FOLD, runtime)
      const { design, response } = problem.reduction
      const usualWeight = meanWeightOf(problem.sample)
      const scored = thin(
        Array.from(test, (row) => ({ row, weight: 1 })),
        SCORED_ROWS_PER_FOLD,
        createRandom(analysis.seed),
      )
      const logOffsets = logWeightsAt(0)
      return {
        df: nullDf(problem.reduction),
        models: models.map(({ columns, r }, i) => ({ k: columns.length, r, logOffset: logOffsets[i] })),
        rows: scored.map(({ row }) => {
          const values = designRow(design.columns, ({ predictor }) => sample.predictors[predictor].values[row])
          const { shift, free, variance } = reduceCombination(problem, fitAt(problem, values))
          return {
            target: (sample.response.values[row] - shift) / response.unit,
            noise: variance + usualWeight / (sample.weights?.values[row] ?? 1),
            ...neighbourhood.project(models, free),
          }
        }),
      }
    }
  },
)

/** The log predictive density of a fold's rows, but for a constant that does not depend on g. */
function logScore({ df, models, rows }: ScoredFold, g: number): number {
  const [u, s, { logDensity }] = [1 / (1 + g), g / (1 + g), student(df)]
  const logWeights = models.map(({ k, r, logOffset }) => logOffset + logBayesFactorAt(g, df, k, r))
  const logTotal = logSumExp(logWeights)
  const weighty = [...models.keys()].filter((i) => logWeights[i] > logTotal - 16)
  return rows.reduce((sum, { target, noise, estimates, leverages }) => {
    const logs = weighty.map((i) => {
      const scale = Math.sqrt(((u + s * models[i].r) * (s * leverages[i] + noise)) / df)
      return logWeights[i] + logDensity((target - s * estimates[i]) / scale) - Math.log(scale)
    })
    return sum + logSumExp(logs) - logTotal
  }, 0)
}

/** The g with the best cross-validated log predictive density of the model average. Each fold repeats the search. */
export function bestPredictingG(sample: Sample, analysis: LinearAnalysis, runtime: Runtime): number {
  if (sample.rows.length < FOLDS) {
    throw new InputError(
      `A cross-validated g needs ${FOLDS} rows, and there are ${sample.rows.length}. Choose another prior.`,
    )
  }
  const folds = runtime.map(foldTask, { sample, analysis }, FOLDS, 'Cross-validating g')
  return maximise((g) => {
    runtime.progress('Choosing g')
    return folds.reduce((sum, fold) => sum + logScore(fold, g), 0)
  }, 0.01)
}
