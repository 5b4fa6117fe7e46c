import { normaliseLogs } from '../../numeric/log-space'

const MAX_STEPS = 2000
/** In log score for each row. */
const TOLERANCE = 1e-4

/**
 * The weights whose mixture has the best mean log density (Yao et al. 2018), from each row's log density under each model.
 * It is the EM algorithm for a mixture's weights, whose largest multiplier, less 1, bounds what is left to gain.
 */
export function stackingWeights(logDensities: number[][]): Float64Array {
  const densities = logDensities.map(normaliseLogs)
  const models = densities[0].length
  const weights = new Float64Array(models).fill(1 / models)
  const multipliers = new Float64Array(models)
  for (let step = 0; step < MAX_STEPS; step++) {
    multipliers.fill(0)
    for (const row of densities) {
      let mixed = 0
      for (let k = 0; k < models; k++) mixed += weights[k] * row[k]
      const share = 1 / (mixed * densities.length)
      for (let k = 0; k < models; k++) multipliers[k] += share * row[k]
    }
    for (let k = 0; k < models; k++) weights[k] *= multipliers[k]
    if (Math.max(...multipliers) < 1 + TOLERANCE) break
  }
  return weights
}
