import { dot } from '../../numeric/dense'
import { thinDraws } from '../model/model'
import type { WeightedPoint } from './score'
import { covarianceOf, proposalFrom } from './proposal'
import type { Mode } from './search'

/** The log of a standardised quantity, as a mixture of normals with one SD. */
export interface LogSpread {
  centres: number[]
  sd: number
}

export interface Uncertainty {
  /** Of the mixtures' components. */
  weights: number[]
  signalSd: LogSpread
  noiseSd: LogSpread
  /** One for each input in use, or one for all. */
  theta: LogSpread[]
}

const COMPONENTS = 200
/** Keeps the curvature invertible where the likelihood is flat. It stands for a standard deviation of 100. */
const FLAT = 1e-4

/** Given the rest, log σ has about this variance. */
const logNoiseVariance = (df: number): number => 1 / (2 * df)

/** The weighted draws, smoothed so that the tails are not cut short, with their variance kept (West 1993). */
export function uncertaintyOfDraws(all: WeightedPoint[], df: number): Uncertainty {
  const points = thinDraws(all, COMPONENTS)
  const weights = points.map(({ weight }) => weight)
  const smoothing = Math.min(dot(weights, weights) ** 0.4, 1) ** 1.5
  function spread(valueOf: (point: WeightedPoint) => number, extraVariance = 0): LogSpread {
    const values = points.map(valueOf)
    const mean = dot(weights, values)
    const variance = dot(
      weights,
      values.map((value) => (value - mean) ** 2),
    )
    const centres = values.map((value) => mean + Math.sqrt(1 - smoothing) * (value - mean))
    return { centres, sd: Math.sqrt(smoothing * variance + extraVariance) }
  }
  return {
    weights,
    signalSd: spread(({ x, noiseVariance }) => (x[0] + Math.log(noiseVariance)) / 2, logNoiseVariance(df)),
    noiseSd: spread(({ noiseVariance }) => Math.log(noiseVariance) / 2, logNoiseVariance(df)),
    theta: Array.from(points[0].x.subarray(1), (_, k) => spread(({ x }) => x[k + 1])),
  }
}

/** The normal approximation at a peak. */
export function uncertaintyAtPeak({ x, curvature, noiseVariance, noiseGradient }: Mode, df: number): Uncertainty {
  const precision = curvature.map((row, a) => row.map((value, b) => (a === b ? value + FLAT : value)))
  const covariance = covarianceOf(proposalFrom(x, precision))
  function halfOf(logVariance: number, gradient: Float64Array): LogSpread {
    const variance =
      dot(
        gradient,
        covariance.map((row) => dot(row, gradient)),
      ) / 4
    return { centres: [logVariance / 2], sd: Math.sqrt(Math.max(variance, 0) + logNoiseVariance(df)) }
  }
  return {
    weights: [1],
    signalSd: halfOf(
      x[0] + Math.log(noiseVariance),
      noiseGradient.map((slope, k) => slope + (k === 0 ? 1 : 0)),
    ),
    noiseSd: halfOf(Math.log(noiseVariance), noiseGradient),
    theta: Array.from(x.subarray(1), (value, k) => ({ centres: [value], sd: Math.sqrt(covariance[k + 1][k + 1]) })),
  }
}
