import { clamp } from '../../numeric/arrays'
import { evidenceOf, type Degrees, type Evidence, type SettledLaw } from '../evidence/evidence'
import type { EvidenceTable } from '../evidence/table'

/** A few points that stand for one model's posterior of u = 1/(1+g). */
export type ShrinkageNodes = { weight: number; u: number }[]

/**
 * Shares of the posterior at which it is cut into parts. They crowd towards small g, where its long tail is.
 * The last is for weak evidence, where the rare large values of g set an interval's ends.
 */
const CUTS = [0.005, 0.04, 0.15, 0.45, 0.85]
/** The shape of u's posterior changes slowly, so models whose statistics are this close, in log, share one. */
const SHAPE_STEP = 0.1

/** The two-point Gauss rule of some weighted points: it keeps their mass and first three moments. */
function twoPointRule(points: ShrinkageNodes): ShrinkageNodes {
  const mass = points.reduce((sum, { weight }) => sum + weight, 0)
  const moment = (power: number, about: number): number =>
    points.reduce((sum, { weight, u }) => sum + weight * (u - about) ** power, 0) / mass
  const mean = moment(1, 0)
  const sd = Math.sqrt(moment(2, mean))
  if (!(sd > 1e-12 * mean)) return [{ weight: mass, u: mean }]
  const halfSkew = moment(3, mean) / sd ** 3 / 2
  const root = Math.hypot(1, halfSkew)
  return [-1, 1].map((side) => ({
    weight: (mass * (root - side * halfSkew)) / (2 * root),
    u: mean + sd * (halfSkew + side * root),
  }))
}

/** Rules of two and of up to twelve points, in standard units. */
function standardRules({ u, weights }: Evidence): { coarse: ShrinkageNodes; fine: ShrinkageNodes } {
  const mean = u.reduce((sum, value, i) => sum + weights[i] * value, 0)
  const sd = Math.sqrt(u.reduce((sum, value, i) => sum + weights[i] * (value - mean) ** 2, 0))
  const parts: ShrinkageNodes[] = [[], ...CUTS.map(() => [])]
  let below = 0
  u.forEach((value, i) => {
    parts[CUTS.filter((cut) => below >= cut).length].push({ weight: weights[i], u: value })
    below += weights[i]
  })
  const standardise = (rule: ShrinkageNodes): ShrinkageNodes =>
    rule.map((node) => ({ weight: node.weight, u: sd > 0 ? (node.u - mean) / sd : 0 }))
  const fine = parts.filter((part) => part.length > 0).flatMap(twoPointRule)
  return { coarse: standardise(twoPointRule(parts.flat())), fine: standardise(fine) }
}

/** Gives a model's nodes, with the exact mean and variance of u. `weight` is its share of the mixture. */
export function shrinkageNodes(
  law: SettledLaw,
  degrees: Degrees,
  table: EvidenceTable,
): (k: number, r: number, weight: number) => ShrinkageNodes {
  const rules: ReturnType<typeof standardRules>[][] = []
  return (k, r, weight) => {
    if (law.type !== 'density' || k === 0) return [{ weight: 1, u: evidenceOf(law, degrees, k, r).u[0] }]
    const x = table.statistic(k, r)
    const mean = table.at(k, x, 1)
    const sd = Math.sqrt(Math.max(table.at(k, x, 2) - mean * mean, 0))
    const shape = Math.round(Math.log(x) / SHAPE_STEP)
    const { coarse, fine } = ((rules[k] ??= [])[shape] ??= standardRules(evidenceOf(law, degrees, k, r)))
    const rule = weight > 1e-3 || sd > 0.08 ? fine : coarse
    return rule.map((node) => ({ weight: node.weight, u: clamp(mean + sd * node.u, 0, 1 - 1e-9) }))
  }
}
