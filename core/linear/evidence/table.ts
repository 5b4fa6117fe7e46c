import { chebyshevPoints, interpolate } from '../../numeric/polynomial'

/** A model's log weight and two quantities to average, as smooth functions of its columns k and of r = 1 − R². */
export type Channels = (k: number, r: number) => [number, number, number]

/** Rounding can take r to zero or below it. */
export const SMALLEST_R = 1e-18

const ORDER = 10
const POINTS = chebyshevPoints(ORDER).map((point) => point - 0.5)
const ONE_HIGH_WORD = 0x3ff00000
const float = new Float64Array(1)
const words = new Int32Array(float.buffer)

/**
 * Channels as piecewise polynomials, each piece built when first needed. The variable is x = 1 + scale · R²/r, an
 * F statistic: its leading bits then name a piece, and pieces are fine both near R² = 0 and near R² = 1.
 */
export class EvidenceTable {
  private readonly scales: Float64Array
  private readonly pieces: Float64Array[][] = []
  private readonly bits: number

  constructor(
    private readonly channels: Channels,
    df: number,
    maxColumns: number,
  ) {
    // The error grows with the rows, and falls a thousandfold for each bit.
    this.bits = df > 100_000 ? 4 : df > 2000 || maxColumns > 100 ? 3 : 2
    this.scales = Float64Array.from({ length: maxColumns + 1 }, (_, k) => {
      // F = 1, where local empirical Bayes has a kink, falls on a power of two and so between two pieces.
      const perF = 2 ** Math.ceil(Math.log2(1 + k / (df - k))) - 1
      return k > 0 && k < df ? (perF * (df - k)) / k : 0
    })
    for (let k = 0; k <= maxColumns; k++) this.pieces.push([])
  }

  /** At least 1 for every k above 0. */
  scale(k: number): number {
    return this.scales[k]
  }

  statistic(k: number, r: number): number {
    return r < 1 ? 1 + (this.scales[k] * (1 - r)) / Math.max(r, SMALLEST_R) : 1
  }

  logWeight(k: number, r: number): number {
    return this.at(k, this.statistic(k, r), 0)
  }

  at(k: number, x: number, channel: 0 | 1 | 2): number {
    float[0] = x
    const index = (words[1] - ONE_HIGH_WORD) >> (20 - this.bits)
    const c = this.pieces[k][index] ?? this.build(k, index)
    const t = (x - c[3 * ORDER]) * c[3 * ORDER + 1]
    const [i, t2] = [channel * ORDER, t * t]
    const even = c[i] + t2 * (c[i + 2] + t2 * (c[i + 4] + t2 * (c[i + 6] + t2 * c[i + 8])))
    return even + t * (c[i + 1] + t2 * (c[i + 3] + t2 * (c[i + 5] + t2 * (c[i + 7] + t2 * c[i + 9]))))
  }

  private build(k: number, index: number): Float64Array {
    const perOctave = 1 << this.bits
    const width = 2 ** Math.floor(index / perOctave) / perOctave
    const centre = width * (perOctave + (index % perOctave) + 0.5)
    const piece = new Float64Array(3 * ORDER + 2)
    POINTS.forEach((point, i) => {
      const r = k > 0 ? this.scales[k] / (this.scales[k] + centre + width * point - 1) : 1
      this.channels(k, r).forEach((value, channel) => (piece[channel * ORDER + i] = value))
    })
    for (const channel of [0, 1, 2]) interpolate(POINTS, piece.subarray(channel * ORDER, (channel + 1) * ORDER))
    piece.set([centre, 1 / width], 3 * ORDER)
    return (this.pieces[k][index] = piece)
  }
}
