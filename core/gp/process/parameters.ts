import { sumOf } from '../../numeric/arrays'
import type { Evaluation } from '../../numeric/maximise'
import { MAX_G, type Hyperparameters } from '../model/hyperparameters'

/** How a vector x gives hyperparameters: log g, and then log θ for each input or one for all. */
export interface Layout {
  inputs: number[]
  shared: boolean
}

/** Independent normal priors on log g and on each log θ. */
export type Prior = Record<'g' | 'theta', { mean: number; sd: number }>

/** They must be this wide: a nearly linear effect wants θ near 0.005 and g near 1e6. */
export const DEFAULT_PRIOR: Prior = { g: { mean: 4, sd: 4 }, theta: { mean: Math.log(0.1), sd: 3 } }

const { g, theta } = DEFAULT_PRIOR

/** For the Bayes factor's sensitivity. They are near enough to the default for its draws to be reweighted. */
export const OTHER_PRIORS: (Prior & { label: string })[] = [
  { label: 'Length scales 3 times as long', g, theta: { ...theta, mean: theta.mean - Math.log(3) } },
  { label: 'Length scales a third as long', g, theta: { ...theta, mean: theta.mean + Math.log(3) } },
  { label: 'Signal 10 times as strong', theta, g: { ...g, mean: g.mean + Math.log(100) } },
  { label: 'Signal a tenth as strong', theta, g: { ...g, mean: g.mean - Math.log(100) } },
  { label: 'Priors a quarter narrower', g: { ...g, sd: 0.75 * g.sd }, theta: { ...theta, sd: 0.75 * theta.sd } },
  { label: 'Priors a quarter wider', g: { ...g, sd: 1.25 * g.sd }, theta: { ...theta, sd: 1.25 * theta.sd } },
]

/** A likelihood at one x, with what is needed to carry the uncertainty of x into σ². */
export interface Slopes extends Required<Evaluation> {
  noiseVariance: number
  noiseGradient: Float64Array
  /** Of the exact model. */
  residuals?: Float64Array
}

/** With fewer rows than this for each of several hyperparameters, the peaks do not describe the posterior. */
const ROWS_FOR_EACH = 12
const FEW_DIMENSIONS = 5

export const isDiffuse = (rows: number, dimensions: number): boolean =>
  dimensions > FEW_DIMENSIONS && rows < ROWS_FOR_EACH * dimensions

export const fillVector = ({ inputs, shared }: Layout, logG: number, logTheta: (k: number) => number): Float64Array =>
  Float64Array.from({ length: 1 + (shared ? 1 : inputs.length) }, (_, k) => (k === 0 ? logG : logTheta(k - 1)))

/** Beyond these the likelihood is flat, or lost in rounding. */
export const boundsOf = (layout: Layout): { lower: Float64Array; upper: Float64Array } => ({
  lower: fillVector(layout, -20, () => -18),
  upper: fillVector(layout, Math.log(MAX_G), () => 16),
})

export const hyperparametersAt = ({ inputs, shared }: Layout, x: ArrayLike<number>): Hyperparameters => ({
  inputs,
  theta: inputs.map((_, k) => Math.exp(x[shared ? 1 : k + 1])),
  g: Math.exp(x[0]),
})

export const priorOf = (prior: Prior, k: number): Prior['g'] => (k === 0 ? prior.g : prior.theta)

export const logNormal = (value: number, { mean, sd }: Prior['g']): number =>
  -0.5 * ((value - mean) / sd) ** 2 - Math.log(sd * Math.sqrt(2 * Math.PI))

export const logPrior = (prior: Prior, x: Float64Array): number =>
  x.reduce((sum, value, k) => sum + logNormal(value, priorOf(prior, k)), 0)

const pool = (vector: Float64Array): Float64Array => Float64Array.of(vector[0], sumOf(vector.subarray(1)))

function shareSlopes(slopes: Slopes): Slopes {
  const rows = slopes.curvature.map(pool)
  const curvature = [0, 1].map((column) => pool(Float64Array.from(rows, (values) => values[column])))
  return { ...slopes, curvature, gradient: pool(slopes.gradient), noiseGradient: pool(slopes.noiseGradient) }
}

/** The log posterior as a function of x, or without a prior the log-likelihood. */
export function objectiveOf(
  layout: Layout,
  prior: Prior | undefined,
  likelihood: (at: Hyperparameters) => Slopes | undefined,
): (x: Float64Array) => Slopes | undefined {
  return (x) => {
    const found = likelihood(hyperparametersAt(layout, x))
    const slopes = found && layout.shared ? shareSlopes(found) : found
    if (!slopes || !prior) return slopes
    x.forEach((value, k) => {
      const { mean, sd } = priorOf(prior, k)
      slopes.gradient[k] -= (value - mean) / sd ** 2
      slopes.curvature[k][k] += 1 / sd ** 2
    })
    return { ...slopes, value: slopes.value + logPrior(prior, x) }
  }
}
