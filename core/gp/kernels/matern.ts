import gammaln from '@stdlib/math-base-special-gammaln'
import { sumOf } from '../../numeric/arrays'
import type { Shape } from './kernels'

/** Terms smaller than exp(−CUT) are below rounding. */
const CUT = 40
/** log s of the least distance that is ever tabulated, less a margin. */
const LOWEST_NODE = -76

/** Rasmussen and Williams (2006), equation 4.17: p(z) exp(−z) with z = √(2νs). `q` is (p − p′)/z. */
function closedForm(nu: number, p: (z: number) => number, q: (z: number) => number): Shape {
  const withDecay = (f: (z: number) => number, s: number): number => {
    const z = Math.sqrt(2 * nu * s)
    return f(z) * Math.exp(-z)
  }
  return { correlation: (s) => withDecay(p, s), slope: (s) => -nu * withDecay(q, s) }
}

/**
 * The Matérn function is the mean of exp(−s/2u) over u ~ Gamma(ν, ν). The trapezoid rule in log u converges
 * geometrically, needs no Bessel function, and is itself a mixture of kernels, so it is exactly positive definite.
 */
function gammaMixture(nu: number): Shape {
  const step = 0.22 / Math.sqrt(1 + nu / 4)
  const logWeight = (t: number): number => -nu * (Math.expm1(t) - t)
  let top = 0
  while (logWeight(top * step) > -CUT) top++
  const nodes: number[] = []
  for (let t = top * step; t > LOWEST_NODE && (t > 0 || logWeight(t) - t > -CUT); t = --top * step) nodes.push(t)
  const rates = Float64Array.from(nodes, (t) => Math.exp(-t) / 2)
  const weights = Float64Array.from(nodes, (t) => Math.exp(logWeight(t)))
  // A rough kernel has weight beyond the last node, and for a smooth one the gamma function's logs would cancel.
  const total = nu < 1 ? Math.exp(gammaln(nu) + nu - nu * Math.log(nu)) / step : sumOf(weights)
  const slopes = weights.map((weight, k) => -weight * rates[k])
  function mean(values: Float64Array, s: number): number {
    let sum = 0
    for (let k = 0; k < rates.length && s * rates[k] < 2 * CUT; k++) {
      const x = s * rates[k]
      sum += values[k] * (x < 1e-8 ? 1 - x : Math.exp(-x))
    }
    return sum / total
  }
  return {
    correlation: (s) => (s === 0 ? 1 : mean(weights, s)),
    slope: (s) => (s === 0 && nu <= 1 ? -Infinity : mean(slopes, s)),
  }
}

// prettier-ignore
export function matern(nu: number): Shape {
  if (nu === 0.5) return closedForm(nu, () => 1, (z) => 1 / z)
  if (nu === 1.5) return closedForm(nu, (z) => 1 + z, () => 1)
  if (nu === 2.5) return closedForm(nu, (z) => 1 + z + (z * z) / 3, (z) => (1 + z) / 3)
  return gammaMixture(nu)
}
