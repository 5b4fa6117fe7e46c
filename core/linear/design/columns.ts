/** One factor of a design column: the indicator of a `level`, or else (x − centre)^power. */
export interface ColumnPart {
  predictor: number
  level?: number
  centre: number
  power: number
}

/** A column of the design matrix, as a recipe: a million rows of indicators need never be stored. */
export interface DesignColumn {
  name: string
  parts: ColumnPart[]
}

/** The column's values in rows `from` to `to`: a view of the predictor itself if it can be, and else of `scratch`. */
export function columnValues(
  { parts }: DesignColumn,
  predictors: Float64Array[],
  from: number,
  to: number,
  scratch: Float64Array,
): Float64Array {
  const first = parts[0]
  if (parts.length === 1 && first.level === undefined && first.power === 1 && first.centre === 0) {
    const values = predictors[first.predictor]
    return to - from === values.length ? values : values.subarray(from, to)
  }
  const product = scratch.subarray(0, to - from).fill(1)
  for (const { predictor, level, centre, power } of parts) {
    const x = predictors[predictor].subarray(from, to)
    if (level !== undefined) for (let i = 0; i < x.length; i++) product[i] *= +(x[i] === level)
    else for (let times = 0; times < power; times++) for (let i = 0; i < x.length; i++) product[i] *= x[i] - centre
  }
  return product
}

/** One row of the design matrix. */
export function designRow(columns: DesignColumn[], valueOf: (part: ColumnPart) => number): Float64Array {
  const row = new Float64Array(columns.length).fill(1)
  for (let j = 0; j < columns.length; j++) {
    for (const part of columns[j].parts) {
      const { level, centre, power } = part
      const x = valueOf(part)
      row[j] *= level !== undefined ? +(x === level) : power === 1 ? x - centre : (x - centre) ** power
    }
  }
  return row
}

/** The weighted mean, and the root of the weighted sum of squares about it. A constant has a norm of exactly 0. */
export function meanAndNorm(x: Float64Array, weights?: Float64Array): { mean: number; norm: number } {
  // Measuring from the first value, in units of the range, survives large offsets and extreme units.
  const origin = x[0]
  let [sum, total, range] = [0, 0, 0]
  for (let i = 0; i < x.length; i++) {
    const weight = weights ? weights[i] : 1
    const offset = x[i] - origin
    sum += weight * offset
    total += weight
    if (Math.abs(offset) > range) range = Math.abs(offset)
  }
  const mean = origin + sum / total
  if (range === 0) return { mean, norm: 0 }
  const inverseRange = 1 / range
  let squares = 0
  for (let i = 0; i < x.length; i++) {
    const deviation = (x[i] - mean) * inverseRange
    squares += (weights ? weights[i] : 1) * deviation * deviation
  }
  return { mean, norm: range * Math.sqrt((squares * x.length) / total) }
}
