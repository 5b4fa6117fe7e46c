import { subsample, type Sample } from '../../analysis/sample'
import { InputError } from '../../errors'
import { scoped } from '../../numeric/dense'
import { formatCount, formatInteger, listNames } from '../../report/format'
import type { Runtime } from '../../runtime'
import type { GivenHyperparameters, GpAnalysis } from '../analysis'
import type { GpFit } from '../method'
import { exactPosterior } from '../model/exact'
import { MAX_G } from '../model/hyperparameters'
import { thinDraws } from '../model/model'
import { createProblem, varyingInputs, type Problem } from '../model/problem'
import { collapsedLogLikelihood } from '../model/regression'
import { EXACT_ROWS, EXACT_ROWS_IF_GIVEN, MAX_EXACT_ROWS, MAX_INPUTS } from '../options'
import { approximate, type Approximation, type ApproximationKind, type Estimate } from './approximate'
import { withoutCopies } from './copies'
import { integrate, type Evidence } from './integrate'
import { DEFAULT_PRIOR, hyperparametersAt, type Layout } from './parameters'
import { findPeaks, type Surface } from './search'
import { uncertaintyAtPeak, uncertaintyOfDraws, type Uncertainty } from './uncertainty'

/** A process on all of its inputs. */
export interface ProcessFit extends GpFit {
  /** Positions in the sample of the rows fitted, if copies were set aside. */
  distinctRows?: Int32Array
  /** The peaks of the posterior or the likelihood, best first, as vectors of the layout. None if given. */
  peaks: Float64Array[]
  converged: boolean
  uncertainty?: Uncertainty
  /** Of the exact model with its hyperparameters integrated out. */
  evidence?: Evidence
  /** Of the exact model at given or maximum-likelihood hyperparameters, in the data's units. */
  logMarginalLikelihood?: number
  approximation?: Approximation
}

/** Each draw that is kept costs a factorisation whenever something is predicted. */
export const keptDraws = (rows: number): number => Math.round(Math.min(Math.max(12_000 / rows, 4), 64))

export const problemOf = (sample: Sample, analysis: GpAnalysis, rows?: Int32Array): Problem =>
  createProblem(rows ? subsample(sample, rows) : sample, analysis)

export const layoutOf = (problem: Problem, { lengthScales }: GpAnalysis): Layout => ({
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

function requireFeasible({ inputs, y }: Problem, layout: Layout, analysis: GpAnalysis): void {
  if (inputs.length === 0) throw new InputError('Choose at least one predictor for the Gaussian process.')
  if (layout.inputs.length === 0) {
    const names = listNames(inputs.map(({ name }) => `“${name}”`))
    throw new InputError(
      `No predictor varies: ${names} ${inputs.length > 1 ? 'are' : 'is'} constant in the rows used. Choose one that varies.`,
    )
  }
  const most = typeof analysis.hyperparameters === 'object' ? MAX_INPUTS.shared : MAX_INPUTS[analysis.lengthScales]
  if (layout.inputs.length > most) {
    throw new InputError(
      `${formatCount(layout.inputs.length, 'predictor')} are too many for an ordinary Gaussian process, whose limit is ${formatInteger(most)}. Choose a selection prior such as spike-and-slab, or compression, or fewer predictors.`,
    )
  }
  if (analysis.approximation === 'exact' && y.length > MAX_EXACT_ROWS) {
    throw new InputError(
      `The exact Gaussian process is limited to ${formatInteger(MAX_EXACT_ROWS)} rows, and there are ${formatInteger(y.length)}. Set the approximation to automatic, or filter the rows.`,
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
    return { draws: [{ ...at, weight: 1 }], peaks: [], converged: true, logMarginalLikelihood: value }
  })
}

function fitExact(surface: Surface, seed: number, runtime: Runtime): ProcessFit {
  const { problem, layout, prior } = surface
  const df = problem.y.length - problem.trend.length
  const modes = findPeaks(surface, seed, runtime)
  const [{ x, value, noiseVariance, converged }] = modes
  const search = { peaks: modes.map((mode) => mode.x), converged }
  if (!prior) {
    return {
      ...search,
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
  return { ...search, draws, evidence, uncertainty: uncertaintyOfDraws(points, df) }
}

export function fitProcess(sample: Sample, analysis: GpAnalysis, runtime: Runtime): ProcessFit {
  const { hyperparameters, seed } = analysis
  const isGiven = typeof hyperparameters === 'object'
  const distinctRows = isGiven ? undefined : withoutCopies(sample)
  const problem = problemOf(sample, analysis, distinctRows)
  const layout = layoutOf(problem, analysis)
  requireFeasible(problem, layout, analysis)
  const given = isGiven ? standardise(hyperparameters, problem, layout) : undefined
  const surface = { problem, layout, prior: hyperparameters === 'bayes' ? DEFAULT_PRIOR : undefined }
  const kinds = approximationsFor(problem.y.length, analysis)
  if (kinds.length === 0)
    return given ? fitGiven(problem, given, runtime) : { ...fitExact(surface, seed, runtime), distinctRows }
  const { draw, estimate, approximation } = approximate(surface, { kinds, given, seed }, runtime)
  const { peak } = estimate
  return {
    draws: [draw],
    distinctRows,
    approximation,
    peaks: peak ? [peak.mode.x] : [],
    converged: true,
    uncertainty: peak && uncertaintyAtPeak(peak.mode, peak.rows),
  }
}
