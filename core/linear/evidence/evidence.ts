import type { GLaw } from '../priors/g-priors'

/** A law whose g, if it was to be tuned, has been found. */
export type SettledLaw = Exclude<GLaw, { type: 'tuned' }>

export interface Degrees {
  rows: number
  /** Columns under a flat prior, besides the intercept. */
  flatColumns: number
}

/** n − 1 − k₀: the degrees of freedom of the null model. */
export const nullDf = ({ rows, flatColumns }: Degrees): number => rows - 1 - flatColumns

/** The degrees of freedom of the t posterior, given a model and g. */
export const posteriorDf = (law: SettledLaw, degrees: Degrees, k: number): number =>
  nullDf(degrees) - (law.type === 'criterion' ? k : 0)

/** What a model of k columns that leaves a share r = 1 − R² unexplained says. u is 1/(1+g). */
export interface Evidence {
  logBayesFactor: number
  /** The posterior of u, as points in ascending order of g, with weights that sum to 1. */
  u: number[]
  weights: number[]
}

/** log BF(g) of Liang et al. (2008, eq. 6), rearranged so that nothing cancels when n is large. */
export function logBayesFactorAt(g: number, df: number, k: number, r: number): number {
  const u = 1 / (1 + g)
  const explained = g * u * (1 - r)
  const logShare = explained < 0.5 ? Math.log1p(-explained) : Math.log(u + g * u * r)
  return -0.5 * (df * logShare + k * Math.log1p(g))
}

const atPoint = (logBayesFactor: number, u: number): Evidence => ({ logBayesFactor, u: [u], weights: [1] })

/** Nodes this far below the peak, in log units, add nothing in double precision. */
const NEGLIGIBLE = 33

/**
 * The trapezoid rule in t = log(g − lower bound), which converges geometrically. The integrand is shaped like a
 * log-gamma density, so its step follows that shape.
 */
function integrate(law: Extract<GLaw, { type: 'density' }>, degrees: Degrees, k: number, r: number): Evidence {
  const [df, columns] = [nullDf(degrees), k + degrees.flatColumns]
  const lower = law.lowerBound?.(columns) ?? 0
  const tailPower = law.logDensity(1e60, columns) - law.logDensity(Math.E * 1e60, columns)
  const step = Math.min(0.3, 0.55 / Math.sqrt(k / 2 + tailPower - 0.5))
  // A prior that lies below the likelihood can make a second peak, which the walk down must pass.
  const likely = Math.max(((1 - r) * (df - k)) / (r * k), 1)
  const right = Math.log(Math.max(likely, law.typical))
  let peak = -Infinity
  const walk = (start: number, direction: number): { u: number; log: number }[] => {
    const nodes = []
    for (let t = start, done = false; !done; t += direction * step) {
      const g = lower + Math.exp(t)
      const log = logBayesFactorAt(g, df, k, r) + law.logDensity(g, columns) + t
      if (log > peak) peak = log
      if (log > peak - NEGLIGIBLE) nodes.push({ u: 1 / (1 + g), log })
      else done = direction > 0 || g - lower < law.typical
    }
    return nodes
  }
  const upwards = walk(right, 1)
  const nodes = [...walk(right - step, -1).reverse(), ...upwards]
  const weights = nodes.map(({ log }) => Math.exp(log - peak))
  const total = weights.reduce((sum, weight) => sum + weight, 0)
  return {
    logBayesFactor: peak + Math.log(total * step),
    u: nodes.map(({ u }) => u),
    weights: weights.map((weight) => weight / total),
  }
}

/** Against the model with the intercept and the flat terms alone. */
export function evidenceOf(law: SettledLaw, degrees: Degrees, k: number, r: number): Evidence {
  if (k === 0) return atPoint(0, 0)
  if (law.type === 'density') return integrate(law, degrees, k, r)
  if (law.type === 'criterion') return atPoint((-degrees.rows / 2) * Math.log(r) - k * law.penalty, 0)
  const df = nullDf(degrees)
  const g = law.type === 'point' ? law.g : Math.max(((1 - r) * (df - k)) / (r * k) - 1, 0)
  return atPoint(logBayesFactorAt(g, df, k, r), 1 / (1 + g))
}

/** log BF, E[u] and E[u²]: all that means and SDs need. */
export function summariseEvidence({ logBayesFactor, u, weights }: Evidence): [number, number, number] {
  let [mean, meanSquare] = [0, 0]
  for (let i = 0; i < u.length; i++) {
    mean += weights[i] * u[i]
    meanSquare += weights[i] * u[i] * u[i]
  }
  return [logBayesFactor, mean, meanSquare]
}

/** The first two derivatives of log BF(g) in log g. */
export function slopesInLogG(g: number, df: number, k: number, r: number): [number, number] {
  if (k === 0) return [0, 0]
  const [u, v] = [1 / (1 + g), 1 / (1 + g * r)]
  return [(df * (v - u) - k * g * u) / 2, ((df - k) * g * u * u - df * g * r * v * v) / 2]
}
