import type { Runtime } from '../../runtime'
import { interpolate } from '../polynomial'
import { located, type Matrix } from './matrix'
import { runRows, TABLE, workspace } from './workspace'

// A function of x ≥ 0 as piecewise polynomials of degree 7. The top 16 bits of x pick one of 16 cells in each power of
// two, so cells shrink towards 0, where correlation functions are not smooth. This is exact to rounding, quicker than a
// vectorised exp, and as quick for a Bessel function as for any other.
const CELLS_PER_OCTAVE = 16
const TERMS = 8
const [LOWEST_OCTAVE, HIGHEST_OCTAVE] = [-100, 24]
const CELLS = (HIGHEST_OCTAVE - LOWEST_OCTAVE) * CELLS_PER_OCTAVE
const FIRST_CELL = (1023 + LOWEST_OCTAVE) * CELLS_PER_OCTAVE
/** Smaller values become 0, because their products would be subnormal numbers, which are slow. */
const NEGLIGIBLE = 1e-40

const NODES = Array.from({ length: TERMS }, (_, k) => Math.cos((Math.PI * (k + 0.5)) / TERMS) / 2)

/** The table of a function that is smooth above 0 and dies away. It gives f(0) up to 1e-30, and 0 from 1.6e7. */
export function tabulate(f: (x: number) => number): Float64Array {
  const table = new Float64Array(CELLS * TERMS)
  const values = new Float64Array(TERMS)
  table[0] = f(0)
  for (let cell = 1; cell < CELLS - 1; cell++) {
    const octave = 2 ** (LOWEST_OCTAVE + Math.floor(cell / CELLS_PER_OCTAVE))
    const middle = (cell % CELLS_PER_OCTAVE) + 0.5
    for (let k = 0; k < TERMS; k++) values[k] = f(octave * (1 + (middle + NODES[k]) / CELLS_PER_OCTAVE))
    if (octave > 1 && Math.abs(values[0]) < NEGLIGIBLE) break
    interpolate(NODES, values)
    table.set(values, cell * TERMS)
  }
  return table
}

export interface PairOptions {
  scale?: number
  /** Only the lower triangle is wanted, and the rest is left unspecified. */
  lower?: boolean
  runtime?: Runtime
}

let loaded: Float64Array | undefined

/** Sets each cell of `out` to `scale` · f(that cell of `source`). They may be one matrix, but not blocks of columns. */
export function applyTable(out: Matrix, source: Matrix, table: Float64Array, options: PairOptions = {}): Matrix {
  const { scale = 1, lower = false, runtime } = options
  const { rows, columns } = out
  if (loaded !== table) new Float64Array(workspace().buffer, TABLE).set((loaded = table))
  runRows(
    'applyTable',
    [...located(out), ...located(source), TABLE, FIRST_CELL, FIRST_CELL + CELLS - 1, scale, columns, lower],
    { rows, flops: (lower ? 20 : 40) * rows * columns, rowsFor: lower ? Math.sqrt : undefined },
    runtime,
  )
  return out
}
