import type { Evaluation } from '../../../numeric/maximise'
import { logLikelihoodDerivatives } from '../../model/exact'
import { MAX_G, type Hyperparameters } from '../../model/hyperparameters'
import type { Problem } from '../../model/problem'
import type { Visit } from '../chains'
import { SLAB, type LocalScale } from '../priors'

// The chains move in x = (log g, log τ, u₁ … uₚ). Each u is standard logistic under the prior, and λ is the quantile that
// matches |u|. The likelihood depends on θ², so an idle input is a smooth bell about u = 0. In log λ it would be a long
// tail that ends in a wall, which Hamiltonian steps cross far more slowly.

export const [LOG_G, LOG_TAU, FIRST_INPUT] = [0, 1, 2]

/** The log-likelihood, and its gradient in log g and each log θ. Undefined where rounding defeats it. */
export type Likelihood = (at: Hyperparameters) => Evaluation | undefined

/** The log posterior and its gradient at x. */
export interface Position extends Evaluation {
  x: Float64Array
  visit: Visit
}

export type Posterior = (x: Float64Array) => Position | undefined

/** Of blocks of rows that are taken to be independent. One block is the exact likelihood. */
export const likelihoodOf =
  (blocks: Problem[]): Likelihood =>
  (at) => {
    const total = { value: 0, gradient: new Float64Array(1 + at.inputs.length) }
    for (const block of blocks) {
      const part = logLikelihoodDerivatives(block, at)
      if (!part) return undefined
      total.value += part.value
      part.gradient.forEach((slope, k) => (total.gradient[k] += slope))
    }
    return total
  }

/** log P(|U| > |u|) */
const logisticTail = (u: number): number => Math.LN2 - Math.abs(u) - Math.log1p(Math.exp(-Math.abs(u)))

/** The positive u that stands for λ. */
export function coordinateOf(lambda: number, local: LocalScale): number {
  const logTail = local.logTail(lambda)
  return Math.log(2 - Math.exp(logTail)) - logTail
}

export function posteriorOf(local: LocalScale, inputs: number[], likelihood: Likelihood): Posterior {
  return (x) => {
    const [g, tau] = [Math.exp(x[LOG_G]), Math.exp(x[LOG_TAU])]
    const logTails = inputs.map((_, k) => logisticTail(x[FIRST_INPUT + k]))
    const lambdas = logTails.map(local.quantile)
    const at = { inputs, theta: lambdas.map((lambda) => tau * lambda), g }
    const found = g <= MAX_G && at.theta.every((theta) => theta < 1e100) ? likelihood(at) : undefined
    if (!found) return undefined
    const z = (x[LOG_G] - SLAB.g.mean) / SLAB.g.sd
    let value = found.value - (z * z) / 2 + x[LOG_TAU] - Math.log1p(tau * tau)
    const gradient = new Float64Array(x.length)
    gradient[LOG_G] = found.gradient[0] - z / SLAB.g.sd
    gradient[LOG_TAU] = -Math.tanh(x[LOG_TAU])
    lambdas.forEach((lambda, k) => {
      const [u, slope] = [x[FIRST_INPUT + k], found.gradient[1 + k]]
      const logDensity = logTails[k] + Math.log1p(-Math.exp(logTails[k]) / 2)
      const stretch = lambda > 0 ? Math.exp(logDensity - local.logDensity(lambda)) / lambda : 0
      value += logDensity
      gradient[LOG_TAU] += slope
      gradient[FIRST_INPUT + k] = Math.sign(u) * slope * stretch - Math.tanh(u / 2)
    })
    const visit = { ...at, logLikelihood: found.value, globalScale: tau }
    return Number.isFinite(value) && gradient.every(Number.isFinite) ? { x, value, gradient, visit } : undefined
  }
}
