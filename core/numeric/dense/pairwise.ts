import { located, unfilled, type Matrix } from './matrix'
import type { PairOptions } from './tabulate'
import { runRows, type Work } from './workspace'

/**
 * Points as the columns of a matrix from `zeros`. Coordinate j adds min(difference², caps[j]) to a squared distance:
 * the cap is infinite for a number, and makes all the codes of a category equally far apart.
 */
export interface Cloud {
  coordinates: Matrix
  /** One row. */
  caps: Matrix
}

function pairs(a: Cloud, b: Cloud, lower: boolean): { values: (number | boolean)[]; work: Work } {
  const { rows: dimensions, columns } = b.coordinates
  const rows = a.coordinates.columns
  return {
    values: [...located(a.coordinates), ...located(b.coordinates), b.caps.data.byteOffset, dimensions, columns, lower],
    work: { rows, flops: (lower ? 3 : 6) * rows * columns * dimensions, rowsFor: lower ? Math.sqrt : undefined },
  }
}

/** A row for each point of `a` and a column for each of `b`. With `base`, the result is `base` + `scale` · distances. */
export function squaredDistances(a: Cloud, b: Cloud, options: PairOptions & { base?: Matrix } = {}): Matrix {
  const { base, scale = 1, lower = false, runtime } = options
  const out = unfilled(a.coordinates.columns, b.coordinates.columns)
  const { values, work } = pairs(a, b, lower)
  runRows('squaredDistances', [...located(out), ...(base ? located(base) : [0, 0]), scale, ...values], work, runtime)
  return out
}

/**
 * Cell (j, i) is Σₖ U[i, k] V[i, k] · (coordinate j's part of the squared distance from aᵢ to bₖ), over k ≤ i if
 * `lower`. A V of one row serves for every i.
 */
export function distanceSums(
  u: Matrix,
  v: Matrix,
  a: Cloud,
  b: Cloud,
  options: Omit<PairOptions, 'scale'> = {},
): Matrix {
  const out = unfilled(a.coordinates.rows, a.coordinates.columns)
  const { values, work } = pairs(a, b, options.lower ?? false)
  const second = v.rows === 1 ? [v.data.byteOffset, 0] : located(v)
  runRows('distanceSums', [...located(out), ...located(u), ...second, ...values], work, options.runtime)
  return out
}
