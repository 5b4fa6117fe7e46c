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
  return -0.5 * (df * logShareLeft(u, g * u, r) + k * Math.log1p(g))
}

/** log(1 − s R²), for s = 1 − u. */
function logShareLeft(u: number, s: number, r: number): number {
  const explained = s * (1 - r)
  return explained < 0.5 ? Math.log1p(-explained) : Math.log(u + s * r)
}

const atPoint = (logBayesFactor: number, u: number): Evidence => ({ logBayesFactor, u: [u], weights: [1] })

/** Nodes this far below the peak, in log units, add nothing in double precision. */
const NEGLIGIBLE = 33

type Density = Extract<GLaw, { type: 'density' }>

/**
 * The trapezoid rule in t = log(g − lower bound), which converges geometrically. The integrand is shaped like a
 * log-gamma density, so its step follows that shape. What does not depend on r is kept for each node.
 */
class Rule {
  private readonly step: number
  private readonly lower: number
  private readonly nodes = new Map<number, { u: number; s: number; log: number }>()

  constructor(
    private readonly law: Density,
    private readonly k: number,
    private readonly columns: number,
  ) {
    const tailPower = law.logDensity(1e60, columns) - law.logDensity(Math.E * 1e60, columns)
    this.step = Math.min(0.3, 0.55 / Math.sqrt(k / 2 + tailPower - 0.5))
    this.lower = law.lowerBound?.(columns) ?? 0
  }

  integrate(df: number, r: number): Evidence {
    const { k, step } = this
    // A prior that lies below the likelihood can make a second peak, which the walk down must pass.
    const typical = Math.log(this.law.typical) / step
    const start = Math.round(Math.max(Math.log(Math.max(((1 - r) * (df - k)) / (r * k), 1)) / step, typical))
    const [u, weights]: number[][] = [[], []]
    let peak = -Infinity
    for (const direction of [-1, 1]) {
      for (let i = direction < 0 ? start - 1 : start; ; i += direction) {
        const node = this.nodes.get(i) ?? this.addNode(i)
        const log = node.log - 0.5 * df * logShareLeft(node.u, node.s, r)
        if (log > peak) peak = log
        if (log > peak - NEGLIGIBLE) {
          u.push(node.u)
          weights.push(log)
        } else if (direction > 0 || i < typical) break
      }
      if (direction < 0) for (const values of [u, weights]) values.reverse()
    }
    let total = 0
    for (let i = 0; i < weights.length; i++) total += weights[i] = Math.exp(weights[i] - peak)
    for (let i = 0; i < weights.length; i++) weights[i] /= total
    return { logBayesFactor: peak + Math.log(total * step), u, weights }
  }

  private addNode(i: number): { u: number; s: number; log: number } {
    const t = i * this.step
    const g = this.lower + Math.exp(t)
    const log = this.law.logDensity(g, this.columns) + t - 0.5 * this.k * Math.log1p(g)
    const node = { u: 1 / (1 + g), s: g / (1 + g), log }
    this.nodes.set(i, node)
    return node
  }
}

/** By the flat columns, and then by k. */
const rules = new WeakMap<Density, Rule[][]>()

function ruleFor(law: Density, k: number, flatColumns: number): Rule {
  if (!rules.has(law)) rules.set(law, [])
  return ((rules.get(law)![flatColumns] ??= [])[k] ??= new Rule(law, k, k + flatColumns))
}

/** Against the model with the intercept and the flat terms alone. */
export function evidenceOf(law: SettledLaw, degrees: Degrees, k: number, r: number): Evidence {
  if (k === 0) return atPoint(0, 0)
  if (law.type === 'density') return ruleFor(law, k, degrees.flatColumns).integrate(nullDf(degrees), r)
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
