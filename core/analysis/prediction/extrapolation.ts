import { meanAndNorm } from '../../linear/design/columns'
import { sweepIndependent } from '../../linear/design/sweep'
import { dot } from '../../numeric/dense'
import { listNames } from '../../report/format'
import { evenIndexes, extent } from '../../report/thin'
import type { Points } from '../engine'
import type { Sample } from '../sample'

/** Among thousands of predictors every new row is outside some range, so only the leading ones are checked. */
const RANGES_CHECKED = 50
const JOINTLY_CHECKED = 12
/** With fewer rows for each predictor, most ordinary new rows would lie beyond the sample. */
const ROWS_PER_PREDICTOR = 5
const ROWS_MEASURED = 20_000
const ROUNDING = 1e-9

/** Whether a point is farther from the predictors' centre, by Mahalanobis distance, than any row of the sample. */
function jointTest(sample: Sample, predictors: number[]): (valueOf: (predictor: number) => number) => boolean {
  const rows = evenIndexes(sample.rows.length, ROWS_MEASURED)
  const size = predictors.length
  const columns = predictors.map((j) => Float64Array.from(rows, (row) => sample.predictors[j].values[row]))
  const scales = columns.map((column) => meanAndNorm(column))
  const standard = (value: number, a: number): number => (value - scales[a].mean) / (scales[a].norm || Infinity)
  const units = columns.map((column, a) => column.map((value) => standard(value, a)))
  const swept = Float64Array.from(units.flatMap((u) => units.map((v) => dot(u, v))))
  const spanned = sweepIndependent(swept, size)
  const kept = [...predictors.keys()].filter((a) => !spanned.includes(a))
  const z = new Float64Array(size)

  function distance(valueOf: (predictor: number) => number): number {
    let sum = 0
    for (const a of kept) z[a] = standard(valueOf(predictors[a]), a)
    for (const a of kept) for (const b of kept) sum -= z[a] * swept[a * size + b] * z[b]
    return sum
  }
  const [, farthest] = extent(rows.map((row) => distance((j) => sample.predictors[j].values[row])))
  return (valueOf) => distance(valueOf) > farthest * (1 + ROUNDING)
}

/** Says why a point lies outside the data, or '' if it does not. `ranked` has the predictors that matter most first. */
export function extrapolationTest(sample: Sample, ranked: number[]): (points: Points, index: number) => string {
  const numeric = ranked.filter((j) => !sample.predictors[j].levels).slice(0, RANGES_CHECKED)
  const ranges = numeric.map((j) => extent(sample.predictors[j].values))
  const joint = numeric.slice(0, Math.min(JOINTLY_CHECKED, sample.rows.length / ROWS_PER_PREDICTOR))
  const isRemote = joint.length > 1 ? jointTest(sample, joint) : () => false
  return ({ values }, index) => {
    const outside = numeric.filter((j, a) => values[j][index] < ranges[a][0] || values[j][index] > ranges[a][1])
    if (outside.length > 0) {
      return `Outside the range of ${listNames(
        outside.map((j) => sample.predictors[j].name),
        3,
      )}`
    }
    return isRemote((j) => values[j][index]) ? 'Unusual combination of values' : ''
  }
}
