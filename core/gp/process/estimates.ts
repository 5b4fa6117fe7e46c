import { mixtureInterval, mixtureQuantile } from '../../numeric/student-mixture'
import type { GpFitted } from '../method'
import type { ProcessFit } from './fit'
import { modelOf } from './rows'
import type { LogSpread } from './uncertainty'

/** In the data's units. Without an interval, it was given, or the likelihood is too flat to bound it. */
export interface Estimate {
  estimate: number
  lower?: number
  upper?: number
}

export interface Estimates {
  lengthScales: (Estimate & { name: string })[]
  signalSd: Estimate
  noiseSd: Estimate
}

/** The normal approximation at a peak means nothing once the SD of a log is as large as this. */
const FLAT_SD = 4

/** Medians and equal-tailed intervals of the hyperparameters. */
export function estimatesOf(fitted: GpFitted<ProcessFit>, level: number): Estimates {
  const { inputs, response } = modelOf(fitted).problem
  const { uncertainty, draws } = fitted.fit
  const [{ inputs: used, theta, g, noiseVariance }] = draws
  if (!uncertainty) {
    const noiseSd = response.scale * Math.sqrt(noiseVariance!)
    const lengthScales = used.map((j, k) => ({ name: inputs[j].name, estimate: inputs[j].scale / theta[k] }))
    return { lengthScales, signalSd: { estimate: noiseSd * Math.sqrt(g) }, noiseSd: { estimate: noiseSd } }
  }
  function summarise({ centres, sd }: LogSpread, unit: number, power: 1 | -1): Estimate {
    const mixture = centres.map((centre, k) => ({
      weight: uncertainty!.weights[k],
      centre: power * centre,
      scale: sd,
      df: Infinity,
    }))
    const estimate = unit * Math.exp(mixtureQuantile(mixture, 0.5))
    if (!(sd < FLAT_SD)) return { estimate }
    const { lower, upper } = mixtureInterval(mixture, level)
    return { estimate, lower: unit * Math.exp(lower), upper: unit * Math.exp(upper) }
  }
  return {
    lengthScales: used.map((j, k) => ({
      name: inputs[j].name,
      ...summarise(uncertainty.theta[k] ?? uncertainty.theta[0], inputs[j].scale, -1),
    })),
    signalSd: summarise(uncertainty.signalSd, response.scale, 1),
    noiseSd: summarise(uncertainty.noiseSd, response.scale, 1),
  }
}
