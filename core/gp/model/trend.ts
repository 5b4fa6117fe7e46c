import { InputError } from '../../errors'
import { dot, row, zeros, type Matrix } from '../../numeric/dense'
import { formatInteger } from '../../report/format'
import type { Trend } from '../options'
import type { Input, Places, Problem } from './problem'

/** The constant, a standardised numeric input, or the indicator of one level of a factor. */
export interface TrendColumn {
  input?: number
  level?: number
}

const MAX_COLUMNS = 200
/** A column that the earlier ones give to this relative accuracy adds nothing. */
const ALIASED = 1e-7

function valueOf({ input, level }: TrendColumn, inputs: Input[], values: Places['values'], i: number): number {
  if (input === undefined) return 1
  if (level !== undefined) return values[input][i] === level ? 1 : 0
  return (values[input][i] - inputs[input].centre) / inputs[input].scale
}

/** Takes the orthonormal `basis` out of `vector` and scales what is left to length 1. Returns the coefficients. */
export function orthonormalise(vector: Float64Array, basis: Float64Array[]): number[] {
  const coefficients = basis.map((direction) => {
    const along = dot(vector, direction)
    for (let i = 0; i < vector.length; i++) vector[i] -= along * direction[i]
    return along
  })
  const length = Math.sqrt(dot(vector, vector))
  if (length > 0) for (let i = 0; i < vector.length; i++) vector[i] /= length
  return [...coefficients, length]
}

/** The trend's columns, without those that others span. */
export function trendColumns(inputs: Input[], trend: Trend, count: number): TrendColumn[] {
  if (trend !== 'linear') return trend === 'none' ? [] : [{}]
  const slopes = inputs.flatMap(({ levels, scale }, input): TrendColumn[] => {
    if (scale === 0) return []
    return levels ? levels.slice(1).map((_, k) => ({ input, level: k + 1 })) : [{ input }]
  })
  if (slopes.length > MAX_COLUMNS) {
    throw new InputError(
      `A linear trend in these predictors has ${formatInteger(slopes.length)} slopes, and the limit is ${MAX_COLUMNS}. Choose a constant trend, or fewer predictors.`,
    )
  }
  const values = inputs.map((input) => input.values)
  const basis: Float64Array[] = []
  return [{}, ...slopes].filter((column) => {
    const vector = new Float64Array(count).map((_, i) => valueOf(column, inputs, values, i))
    const isNew = orthonormalise(vector, basis).at(-1)! > ALIASED * Math.sqrt(count)
    if (isNew) basis.push(vector)
    return isNew
  })
}

/** A row for each of the given places, and a column for each of the trend's. */
export function trendAt({ trend, inputs }: Problem, { values }: Places, rows: ArrayLike<number>): Matrix {
  const basis = zeros(rows.length, trend.length)
  trend.forEach((column, k) => {
    for (let i = 0; i < rows.length; i++) basis.data[i * basis.stride + k] = valueOf(column, inputs, values, rows[i])
  })
  return basis
}

/** The problem's trend columns and then its response, each as one row. */
export function trendAndResponse({ trend, inputs, y }: Problem): Matrix {
  const stack = zeros(trend.length + 1, y.length)
  const values = inputs.map((input) => input.values)
  trend.forEach((column, k) => {
    for (let i = 0; i < y.length; i++) stack.data[k * stack.stride + i] = valueOf(column, inputs, values, i)
  })
  row(stack, trend.length).set(y)
  return stack
}
