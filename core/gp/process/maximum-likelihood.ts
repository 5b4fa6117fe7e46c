import { maximise, type MaximiseOptions, type Peak } from '../../numeric/maximise'
import { MAX_G } from '../model/hyperparameters'
import type { Slopes } from './parameters'

// Without a prior, the best θ of a useless input is 0, which steps in log θ only creep towards. A weak input acts as a
// variance component of size g θ², and the likelihood is nearly quadratic in that. So this climbs in log g and in
// w = log(1 + g θ² / unit), which is linear for a weak input, a log for a strong one, and 0 at the bound.

const LEAST_W = 1e-7
const MOST_W = 50

/** Maximises a log-likelihood of `rows` rows, given and returned as a function of log g and each log θ. */
export function maximiseLikelihood(
  likelihood: (x: Float64Array) => Slopes | undefined,
  start: Float64Array,
  rows: number,
  options: MaximiseOptions,
): Peak<Slopes> | undefined {
  // About the smallest variance component that the rows can detect.
  const unit = 1 / rows
  const peak = maximise(
    (w) => {
      const x = w.map((value, k) => (k === 0 ? value : (Math.log(unit * Math.expm1(value)) - w[0]) / 2))
      const slopes = likelihood(x)
      if (!slopes) return undefined
      const chain = (inLogs: Float64Array): Float64Array =>
        inLogs.map((slope, k) =>
          k === 0
            ? inLogs.reduce((sum, other, j) => (j === 0 ? sum : sum - other / 2), slope)
            : slope / (-2 * Math.expm1(-w[k])),
        )
      const halfway = slopes.curvature.map(chain)
      const curvature = halfway.map((_, k) => chain(Float64Array.from(halfway, (row) => row[k])))
      return { value: slopes.value, gradient: chain(slopes.gradient), curvature, inLogs: { ...slopes, x } }
    },
    start.map((value, k) => (k === 0 ? value : Math.log1p(Math.exp(start[0] + 2 * value) / unit))),
    {
      ...options,
      lower: start.map((_, k) => (k === 0 ? -20 : LEAST_W)),
      upper: start.map((_, k) => (k === 0 ? Math.log(MAX_G) : MOST_W)),
    },
  )
  return peak && { ...peak.inLogs, converged: peak.converged }
}
