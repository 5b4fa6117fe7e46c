import { levelCountsOf, type Predictor, type Sample } from '../../analysis/sample'
import { clamp } from '../../numeric/arrays'
import { row, scoped, unfilled, type Matrix } from '../../numeric/dense'
import { defineTask, type Runtime } from '../../runtime'
import { createProblem, type Units } from '../model/problem'

export type Scaling = 'standardised' | 'original'

/**
 * How predictors become the centred columns of X. A factor has one indicator for each level, so that any two levels are
 * equally far apart, and a constant has no column. Each array has an entry for each column.
 */
export interface Encoding {
  predictors: Int32Array
  /** −1 for a number. */
  levels: Int32Array
  centres: Float64Array
  multipliers: Float64Array
  variances: Float64Array
}

/** Rows of X. It is never held whole: at its largest it would be a second copy of an 800 MB table. */
export interface Encoded {
  encoding: Encoding
  count: number
  /** One array for each predictor. */
  values: Float64Array[]
}

const CELLS_PER_PIECE = 4e6
/** Half a million cells, so that a block stays in the cache for all the products that it takes part in. */
const BLOCK_CELLS = 2 ** 19

const unitsTask = defineTask(
  'gp-compress-units',
  ({ sample, size }: { sample: Pick<Sample, 'response' | 'predictors'>; size: number }) =>
    (piece): Units[] => {
      const predictors = sample.predictors.slice(piece * size, (piece + 1) * size)
      const { inputs } = createProblem({ ...sample, predictors }, { kernel: { kind: 'exponential' }, trend: 'none' })
      return inputs.map(({ centre, scale }) => ({ centre, scale }))
    },
)

export function unitsOf({ response, predictors }: Sample, runtime: Runtime): Units[] {
  const size = Math.ceil(CELLS_PER_PIECE / response.values.length)
  const pieces = Math.ceil(predictors.length / size)
  return runtime.map(unitsTask, { sample: { response, predictors }, size }, pieces, 'Measuring the predictors').flat()
}

/** In `original` units every predictor is still divided by the largest SD, which keeps squares in range. */
export function createEncoding(predictors: Predictor[], units: Units[], scaling: Scaling): Encoding {
  const largest = units.reduce((most, { scale }) => Math.max(most, scale), 0)
  const columns = predictors.flatMap(({ levels, ...predictor }, index) => {
    const { centre, scale } = units[index]
    if (scale === 0) return []
    const multiplier = 1 / (scaling === 'standardised' ? scale : largest)
    if (!levels) return [{ index, level: -1, centre, multiplier, variance: (scale * multiplier) ** 2 }]
    const n = predictor.values.length
    return levelCountsOf({ ...predictor, levels })
      .map((count) => count / n)
      .map((share, level) => ({
        index,
        level,
        centre: share,
        multiplier: multiplier * Math.SQRT1_2,
        variance: (multiplier ** 2 * share * (1 - share) * n) / (2 * (n - 1)),
      }))
  })
  return {
    predictors: Int32Array.from(columns, ({ index }) => index),
    levels: Int32Array.from(columns, ({ level }) => level),
    centres: Float64Array.from(columns, ({ centre }) => centre),
    multipliers: Float64Array.from(columns, ({ multiplier }) => multiplier),
    variances: Float64Array.from(columns, ({ variance }) => variance),
  }
}

export const widthOf = ({ predictors }: Encoding): number => predictors.length

function writeColumn({ encoding, values }: Encoded, column: number, target: Float64Array): void {
  const source = values[encoding.predictors[column]]
  const [level, centre, multiplier] = [encoding.levels[column], encoding.centres[column], encoding.multipliers[column]]
  if (level < 0) for (let i = 0; i < target.length; i++) target[i] = (source[i] - centre) * multiplier
  else for (let i = 0; i < target.length; i++) target[i] = ((source[i] === level ? 1 : 0) - centre) * multiplier
}

/** Visits columns `from` to `to` of X a few at a time, each as a row of `block`, which begins at column `first`. */
export function eachBlock(x: Encoded, from: number, to: number, visit: (block: Matrix, first: number) => void): void {
  const size = clamp(4 * Math.floor(BLOCK_CELLS / x.count / 4), 32, 256)
  for (let first = from; first < to; first += size) {
    scoped(() => {
      const block = unfilled(Math.min(size, to - first), x.count)
      for (let k = 0; k < block.rows; k++) writeColumn(x, first + k, row(block, k))
      visit(block, first)
    })
  }
}
