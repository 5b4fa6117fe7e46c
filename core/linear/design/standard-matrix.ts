import { meanWeightOf, type Sample } from '../../analysis/sample'
import { meanAndNorm } from '../../numeric/moments'
import { columnValues, type DesignColumn } from './columns'

export interface Scaling {
  means: Float64Array
  /** 0 for a constant column. */
  norms: Float64Array
}

/** Rows at a time: a block stays in cache, and summing by blocks keeps rounding errors small. */
export const BLOCK_ROWS = 1024

export function measureColumns(sample: Sample, columns: DesignColumn[]): Scaling {
  const predictors = sample.predictors.map(({ values }) => values)
  const scratch = new Float64Array(sample.rows.length)
  const measured = columns.map((column) =>
    meanAndNorm(columnValues(column, predictors, 0, scratch.length, scratch), sample.weights?.values),
  )
  return { means: Float64Array.from(measured, (m) => m.mean), norms: Float64Array.from(measured, (m) => m.norm) }
}

/** Σ (x − mean) · v */
function centredDot(x: Float64Array, mean: number, v: Float64Array): number {
  let a = 0, b = 0, c = 0, d = 0, i = 0 // prettier-ignore
  for (const end = x.length - 3; i < end; i += 4) {
    a += (x[i] - mean) * v[i]
    b += (x[i + 1] - mean) * v[i + 1]
    c += (x[i + 2] - mean) * v[i + 2]
    d += (x[i + 3] - mean) * v[i + 3]
  }
  for (; i < x.length; i++) a += (x[i] - mean) * v[i]
  return a + b + c + d
}

/** The design matrix with centred columns of unit length, each row times the root of its weight. It is never stored. */
export class StandardMatrix {
  readonly rows: number
  /** Of the weights scaled to a mean of 1. */
  readonly rootWeights?: Float64Array
  private readonly predictors: Float64Array[]
  private readonly scratch = new Float64Array(BLOCK_ROWS)

  constructor(
    sample: Sample,
    readonly columns: DesignColumn[],
    private readonly scaling: Scaling,
  ) {
    this.rows = sample.rows.length
    this.predictors = sample.predictors.map(({ values }) => values)
    const mean = meanWeightOf(sample)
    this.rootWeights = sample.weights?.values.map((weight) => Math.sqrt(weight / mean))
  }

  private inverseNorm(j: number): number {
    return this.scaling.norms[j] > 0 ? 1 / this.scaling.norms[j] : 0
  }

  /** Adds `factor` times rows `from` to `to` of column j, at most a block of them, to the start of `target`. */
  addBlock(j: number, factor: number, from: number, to: number, target: Float64Array): void {
    const x = columnValues(this.columns[j], this.predictors, from, to, this.scratch)
    const [mean, scale, { rootWeights }] = [this.scaling.means[j], factor * this.inverseNorm(j), this]
    if (rootWeights) for (let i = 0; i < x.length; i++) target[i] += (x[i] - mean) * scale * rootWeights[from + i]
    else for (let i = 0; i < x.length; i++) target[i] += (x[i] - mean) * scale
  }

  /** Adds `factor` times column j to `target`, and returns it. */
  addColumn(j: number, factor = 1, target: Float64Array = new Float64Array(this.rows)): Float64Array {
    for (let from = 0; from < this.rows; from += BLOCK_ROWS) {
      this.addBlock(j, factor, from, Math.min(from + BLOCK_ROWS, this.rows), target.subarray(from))
    }
    return target
  }

  /** X'v, for all columns or the `chosen` ones. */
  project(v: Float64Array, chosen?: number[]): Float64Array {
    const { rootWeights } = this
    const weighted = rootWeights ? v.map((value, i) => value * rootWeights[i]) : v
    const products = new Float64Array(chosen?.length ?? this.columns.length)
    for (let from = 0; from < this.rows; from += BLOCK_ROWS) {
      const to = Math.min(from + BLOCK_ROWS, this.rows)
      const block = weighted.subarray(from, to)
      for (let at = 0; at < products.length; at++) {
        const j = chosen ? chosen[at] : at
        const x = columnValues(this.columns[j], this.predictors, from, to, this.scratch)
        products[at] += centredDot(x, this.scaling.means[j], block) * this.inverseNorm(j)
      }
    }
    return products
  }
}
