import type { Sample } from '../../analysis/sample'
import { InputError } from '../../errors'
import { scoped } from '../../numeric/dense'
import { formatCount, formatInteger } from '../../report/format'
import type { Runtime } from '../../runtime'
import type { GivenHyperparameters, GpAnalysis } from '../analysis'
import type { GpFit } from '../method'
import { exactPosterior } from '../model/exact'
import { MAX_G } from '../model/hyperparameters'
import { thinDraws } from '../model/model'
import { varyingInputs, type Problem } from '../model/problem'
import { collapsedLogLikelihood } from '../model/regression'
import { EXACT_ROWS, EXACT_ROWS_IF_GIVEN, MAX_EXACT_ROWS, MAX_INPUTS } from '../options'
import { noPredictorVaries } from '../refusals'
import { approximate, type Approximation, type ApproximationKind, type Estimate } from './approximate'
import { copiesAreHarmless, FEW, withoutCopies } from './copies'
import { integrate, type Evidence } from './integrate'
import { DEFAULT_PRIOR, hyperparametersAt, type Layout } from './parameters'
import { problemOf } from './rows'
import { findPeaks, type Mode, type Surface } from './search'
import { uncertaintyAtPeak, uncertaintyOfDraws, type Uncertainty } from './uncertainty'

/** A process on all of its inputs. */
export interface ProcessFit extends GpFit {
  converged: boolean
  uncertainty?: Uncertainty
  /** Of the exact model with its hyperparameters integrated out. */
  evidence?: Evidence
  /** Of the exact model at given or maximum-likelihood hyperparameters, in the data's units. */
  logMarginalLikelihood?: number
  approximation?: Approximation
}

/** Each draw that is kept costs a factorisation whenever something is predicted. */
export const keptDraws = (rows: number): number =>
  Math.round(Math.max(Math.min(12_000 / rows, 450 / Math.sqrt(rows), 64), 4))

const layoutOf = (problem: Problem, { lengthScales }: GpAnalysis): Layout => ({
  inputs: varyingInputs(problem),
  shared: lengthScales === 'shared',
})

/** The approximations to try, or none for the exact model. */
export function approximationsFor(rows: number, { approximation, hyperparameters }: GpAnalysis): ApproximationKind[] {
  if (approximation !== 'auto') return approximation === 'exact' ? [] : [approximation]
  return rows > (typeof hyperparameters === 'object' ? EXACT_ROWS_IF_GIVEN : EXACT_ROWS)
    ? ['inducing-points', 'vecchia']
    : []
}

export const inputLimit = ({ hyperparameters, lengthScales }: GpAnalysis): number =>
  MAX_INPUTS[typeof hyperparameters === 'object' ? 'shared' : lengthScales]

function requireFeasible({ predictors, rows }: Sample, analysis: GpAnalysis): void {
  if (predictors.length === 0) throw noPredictorVaries(predictors)
  const most = inputLimit(analysis)
  if (predictors.length > most) {
    throw new InputError(
      `${formatCount(predictors.length, 'predictor')} are too many for an ordinary Gaussian process, whose limit is ${formatInteger(most)}. Turn on selection or compression (under “With many predictors”), or use fewer.`,
    )
  }
  if (analysis.approximation === 'exact' && rows.length > MAX_EXACT_ROWS) {
    throw new InputError(
      `The exact Gaussian process is limited to ${formatInteger(MAX_EXACT_ROWS)} rows, and there are ${formatInteger(rows.length)}. Set the approximation to automatic, or filter the rows.`,
    )
  }
}

function standardise(
  { lengthScales, signalSd, noiseSd }: GivenHyperparameters,
  problem: Problem,
  { inputs }: Layout,
): Estimate['at'] {
  if (lengthScales.length !== 1 && lengthScales.length !== problem.inputs.length) {
    throw new InputError(
      `There are ${formatCount(lengthScales.length, 'length scale')} for ${formatCount(problem.inputs.length, 'predictor')}. Give one for each predictor, in their order, or one for all.`,
    )
  }
  const g = Math.min((signalSd / noiseSd) ** 2, MAX_G)
  const theta = inputs.map((j) => problem.inputs[j].scale / (lengthScales[j] ?? lengthScales[0]))
  const noiseVariance = (signalSd / problem.response.scale) ** 2 / g
  if (![noiseVariance, ...theta].every((value) => value < 1e100) || !(noiseVariance > 1e-100)) {
    throw new InputError(
      'The given hyperparameters are out of all proportion to the data. Give them in the data’s own units.',
    )
  }
  return { inputs, theta, g, noiseVariance }
}

/** From the collapsed value. The trend's coefficients have prior density 1 in the data's units. */
function logMarginalLikelihood(problem: Problem, collapsed: number, squares: number, noiseVariance: number): number {
  const df = problem.y.length - problem.trend.length
  const logScales = problem.trend.reduce(
    (sum, { input, level }) =>
      input === undefined || level !== undefined ? sum : sum + Math.log(problem.inputs[input].scale),
    df * Math.log(problem.response.scale),
  )
  return (
    collapsed - 0.5 * (df * Math.log((2 * Math.PI * noiseVariance) / squares) + squares / noiseVariance) - logScales
  )
}

function fitGiven(problem: Problem, at: Estimate['at'], runtime: Runtime): ProcessFit {
  runtime.progress('Fitting')
  return scoped(() => {
    const posterior = exactPosterior(problem, at, runtime)
    const value = logMarginalLikelihood(
      problem,
      collapsedLogLikelihood(posterior),
      posterior.squares,
      at.noiseVariance!,
    )
    return { draws: [{ ...at, weight: 1 }], converged: true, logMarginalLikelihood: value }
  })
}

function fitExact(surface: Surface, modes: Mode[], seed: number, runtime: Runtime): ProcessFit {
  const { problem, layout, prior } = surface
  const df = problem.y.length - problem.trend.length
  const [{ x, value, noiseVariance, converged }] = modes
  if (!prior) {
    return {
      converged,
      draws: [{ ...hyperparametersAt(layout, x), noiseVariance, weight: 1 }],
      uncertainty: uncertaintyAtPeak(modes[0], df),
      logMarginalLikelihood: logMarginalLikelihood(problem, value, df * noiseVariance, noiseVariance),
    }
  }
  const { points, evidence } = integrate({ problem, layout, prior }, modes, seed, runtime)
  // In order of height, so that even a few draws are spread from the peak to the tails.
  const kept = thinDraws(
    points.toSorted((a, b) => b.logPosterior - a.logPosterior),
    keptDraws(problem.y.length),
  )
  const draws = kept.map((point) => ({ ...hyperparametersAt(layout, point.x), weight: point.weight }))
  return { converged, draws, evidence, uncertainty: uncertaintyOfDraws(points, df) }
}

function fitApproximately(
  surface: Surface,
  analysis: GpAnalysis,
  given: Estimate['at'] | undefined,
  runtime: Runtime,
): ProcessFit {
  const kinds = approximationsFor(surface.problem.y.length, analysis)
  const {
    draw,
    estimate: { peak },
    approximation,
  } = approximate(surface, { kinds, given: given && { at: given, isStated: true }, seed: analysis.seed }, runtime)
  return { draws: [draw], approximation, converged: true, uncertainty: peak && uncertaintyAtPeak(peak.mode, peak.rows) }
}

function surfaceOf(sample: Sample, analysis: GpAnalysis, distinctRows?: Int32Array): Surface {
  const problem = problemOf(sample, analysis, distinctRows)
  const layout = layoutOf(problem, analysis)
  if (layout.inputs.length === 0) throw noPredictorVaries(problem.inputs)
  return { problem, layout, prior: analysis.hyperparameters === 'bayes' ? DEFAULT_PRIOR : undefined }
}

export function fitProcess(
  sample: Sample,
  analysis: GpAnalysis,
  runtime: Runtime,
  { keepCopies = false } = {},
): ProcessFit {
  requireFeasible(sample, analysis)
  const { hyperparameters, seed } = analysis
  const isExact = (rows: number): boolean => approximationsFor(rows, analysis).length === 0
  const rows = sample.rows.length
  if (typeof hyperparameters === 'object') {
    const surface = surfaceOf(sample, analysis)
    const given = standardise(hyperparameters, surface.problem, surface.layout)
    return isExact(rows)
      ? fitGiven(surface.problem, given, runtime)
      : fitApproximately(surface, analysis, given, runtime)
  }
  const distinctRows = keepCopies ? undefined : withoutCopies(sample)
  if (distinctRows && isExact(rows) && rows - distinctRows.length <= Math.max(FEW * rows, 1)) {
    const whole = surfaceOf(sample, analysis)
    const modes = findPeaks(whole, seed, runtime)
    if (copiesAreHarmless(whole, modes[0], distinctRows, runtime)) return fitExact(whole, modes, seed, runtime)
  }
  const surface = surfaceOf(sample, analysis, distinctRows)
  const fit = isExact(surface.problem.y.length)
    ? fitExact(surface, findPeaks(surface, seed, runtime), seed, runtime)
    : fitApproximately(surface, analysis, undefined, runtime)
  return { ...fit, distinctRows }
}
