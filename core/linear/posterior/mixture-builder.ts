import { mixtureMoments, varianceRatio, type Mixture } from '../../numeric/student-mixture'

/** In scales. Together with eight cells to each doubling of the variance, it moves a 2.5% quantile by under 0.001 SD. */
const CENTRE_STEP = 0.4
const float = new Float64Array(1)
const words = new Int32Array(float.buffer)

interface Cell {
  origin: number
  df: number
  weight: number
  /** Weighted sums, with centres measured from the origin. */
  offset: number
  squaredOffset: number
  squaredScale: number
}

/** Collects t distributions, and merges near neighbours while keeping the mean and the variance. */
export class MixtureBuilder {
  private readonly cells = new Map<number, Cell>()
  private readonly atoms = new Map<number, number>()
  private first?: { centre: number; scaleCell: number; df: number }

  add(weight: number, centre: number, squaredScale: number, df: number): void {
    if (!(squaredScale > 0)) {
      this.atoms.set(centre, weight + (this.atoms.get(centre) ?? 0))
      return
    }
    // The leading bits of a double are a logarithm that costs nothing.
    float[0] = squaredScale
    const scaleCell = words[1] >> 17
    words[0] = 0
    words[1] = scaleCell << 17
    const first = (this.first ??= { centre, scaleCell, df })
    const centreCell = Math.round((centre - first.centre) / (CENTRE_STEP * Math.sqrt(float[0])))
    const wide = (centreCell * 1024 + (scaleCell - first.scaleCell)) * 1024 + (df - first.df)
    // A map finds small integers several times faster than doubles.
    const key = Math.abs(wide) < 2 ** 30 ? wide | 0 : wide
    const cell = this.cells.get(key)
    if (!cell) {
      this.cells.set(key, {
        origin: centre,
        df,
        weight,
        offset: 0,
        squaredOffset: 0,
        squaredScale: weight * squaredScale,
      })
      return
    }
    const offset = centre - cell.origin
    cell.weight += weight
    cell.offset += weight * offset
    cell.squaredOffset += weight * offset * offset
    cell.squaredScale += weight * squaredScale
  }

  /** With weights that sum to 1. Empty if nothing was added. */
  finish(): Mixture {
    const mixture: Mixture = [...this.atoms].map(([centre, weight]) => ({ weight, centre, scale: 0, df: Infinity }))
    for (const { origin, df, weight, offset, squaredOffset, squaredScale } of this.cells.values()) {
      const spread = Math.max(squaredOffset / weight - (offset / weight) ** 2, 0)
      const scale = Math.sqrt(squaredScale / weight + spread / varianceRatio(df))
      mixture.push({ weight, centre: origin + offset / weight, scale, df })
    }
    return reweighted(mixture, 1 / mixture.reduce((sum, { weight }) => sum + weight, 0))
  }
}

export const reweighted = (mixture: Mixture, factor: number): Mixture =>
  mixture.map(({ weight, centre, scale, df }) => ({ weight: weight * factor, centre, scale, df }))

/** The distribution of `shift` + `factor` · X, for a positive factor. */
export const transformed = (mixture: Mixture, shift: number, factor: number): Mixture =>
  mixture.map(({ weight, centre, scale, df }) => ({
    weight,
    centre: shift + factor * centre,
    scale: factor * scale,
    df,
  }))

/**
 * Shifts and stretches a mixture made from a sample of models to a known mean and, if given, variance. That removes most
 * of the sample's error from its quantiles. Point masses stay where they are.
 */
export function calibrated(mixture: Mixture, mean: number, variance?: number): Mixture {
  const atoms = mixture.filter(({ scale }) => scale === 0)
  const spread = mixture.filter(({ scale }) => scale > 0)
  const mass = spread.reduce((sum, { weight }) => sum + weight, 0)
  if (mass === 0) return mixture
  const found = mixtureMoments(reweighted(spread, 1 / mass))
  const drift = -atoms.reduce((sum, { weight, centre }) => sum + weight * (centre - mean), 0) / mass
  const inAtoms = atoms.reduce((sum, { weight, centre }) => sum + weight * (centre - mean) ** 2, 0)
  const stretch = Math.sqrt(((variance ?? NaN) - inAtoms) / mass - drift * drift) / found.sd
  const factor = stretch > 0 && stretch < Infinity ? stretch : 1
  return [...atoms, ...transformed(transformed(spread, -found.mean, 1), mean + drift, factor)]
}
