import type { Input } from '../model/problem'
import type { Surface } from './search'

// At a false peak, detail that the fit takes for noise stays in its residuals. Rows that share a small cell of one input,
// or of two, then have residuals of one sign. Looking for that costs a pass over the rows, and no factorisation.

/** In standard errors. Cells of two inputs are many more to try, so they must show more. */
const PLAIN = { single: 3.7, pair: 4.5 }
const MIN_CELL_ROWS = 1.5
/** Pairs are tried only where there are no more inputs than this. */
const MAX_PAIRED = 16

export interface Leftover {
  /** Positions in x of the one or two length scales concerned. */
  positions: number[]
  /** The width of the cells in which it shows best, in SDs. */
  width: number
  score: number
}

/** Cells span 2 SDs either side of the mean, and the end ones take in the tails. */
const SPAN = 4

function binsOf({ values, centre, scale, levels }: Input, count: number): { bins: Int32Array; count: number } {
  const bins = new Int32Array(values.length)
  if (levels) bins.set(values)
  for (let i = 0; i < bins.length && !levels; i++) {
    bins[i] = Math.min(Math.max(count * (0.5 + (values[i] - centre) / (SPAN * scale)), 0), count - 1)
  }
  return { bins, count: levels?.length ?? count }
}

/** How far the cells' sums are from those of residuals with random signs, in standard errors. Uneven noise does not fool it. */
function agreement(residuals: Float64Array, cellOf: (row: number) => number, cells: number): number {
  const moments = new Float64Array(3 * cells)
  for (let i = 0; i < residuals.length; i++) {
    const at = 3 * cellOf(i)
    const square = residuals[i] * residuals[i]
    moments[at] += residuals[i]
    moments[at + 1] += square
    moments[at + 2] += square * square
  }
  let [excess, df] = [0, 0]
  for (let at = 0; at < moments.length; at += 3) {
    if (!(moments[at + 2] > 0)) continue
    excess += moments[at] ** 2 / moments[at + 1] - 1
    df += 1 - moments[at + 2] / moments[at + 1] ** 2
  }
  // df + excess is about χ², which Wilson and Hilferty's cube root makes nearly normal.
  return df > 0.5 ? (Math.cbrt(1 + excess / df) - 1 + 2 / (9 * df)) / Math.sqrt(2 / (9 * df)) : 0
}

/** What the fit has missed, the plainest first. */
export function findLeftovers({ problem, layout }: Surface, residuals: Float64Array): Leftover[] {
  const mostCells = residuals.length / MIN_CELL_ROWS
  const best = new Map<string, Leftover>()
  function note(inputs: number[], count: number, score: number): void {
    const positions = layout.shared ? [1] : inputs.map((k) => k + 1)
    const least = best.get(positions.join())?.score ?? PLAIN[inputs.length > 1 ? 'pair' : 'single']
    if (score > least) best.set(positions.join(), { positions, width: SPAN / count, score })
  }
  for (let count = 4; count <= mostCells; count *= 2) {
    const binned = layout.inputs.map((j) => binsOf(problem.inputs[j], count))
    binned.forEach((a, k) => {
      note(
        [k],
        count,
        agreement(residuals, (i) => a.bins[i], a.count),
      )
      if (binned.length > MAX_PAIRED || count ** 2 > 2 * mostCells) return
      binned.slice(0, k).forEach((b, other) => {
        if (a.count * b.count > 2 * mostCells) return
        note(
          [other, k],
          count,
          agreement(residuals, (i) => a.bins[i] * b.count + b.bins[i], a.count * b.count),
        )
      })
    })
  }
  return [...best.values()].sort((a, b) => b.score - a.score)
}

/** Starts near `x` from which the process can follow a leftover: with the same signal, and with a modest one. */
export function startsFor({ positions, width }: Leftover, x: Float64Array): Float64Array[] {
  return [Math.max(x[0], 1) + 1, Math.min(Math.max(x[0], 1), 4)].flatMap((logG) =>
    [0, 0.7].map((further) => {
      // A Matérn 5/2 process of variance g varies within a cell by about g (θ · width)⁵, which should rival the noise.
      const logTheta = further - Math.log(width) - logG / 5
      // The other inputs keep their straight effects, whose variance is g θ².
      const others = Math.max(x[0] - logG, 0) / 3
      return x.map((value, k) => (k === 0 ? logG : positions.includes(k) ? Math.max(logTheta, value) : value + others))
    }),
  )
}
