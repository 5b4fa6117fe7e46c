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
