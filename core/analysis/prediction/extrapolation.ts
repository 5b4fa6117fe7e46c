import { dot } from '../../numeric/dense'
import { meanAndNorm } from '../../numeric/moments'
import { sweepIndependent } from '../../numeric/sweep'
import { LatestPer } from '../../remember'
import { listNames } from '../../report/format'
import { evenIndexes, extent } from '../../report/thin'
import type { Points } from '../engine'
import { levelCountsOf, type Sample } from '../sample'

const JOINTLY_CHECKED = 12
/** With fewer rows for each predictor, most ordinary new rows would lie beyond the sample. */
const ROWS_PER_PREDICTOR = 5
const ROWS_MEASURED = 20_000
const ROUNDING = 1e-9
const FACTORS_CROSSED = 6
const LEVELS_CROSSED = 500
/** A pair of levels that would have fewer rows if the factors were unrelated may well be empty by chance. */
const ROWS_EXPECTED = 3

/** Says why a point lies outside the data, or '' if it does not. */
type Test = (points: Points, index: number) => string

/** Flags a point that is farther from the predictors' centre, by Mahalanobis distance, than any row of the sample. */
function jointTest(sample: Sample, predictors: number[]): Test {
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
  return ({ values }, index) =>
    distance((j) => values[j][index]) > farthest * (1 + ROUNDING) ? 'Unusual combination of values' : ''
}

/** Names a pair of levels that no row has, although each is common. Otherwise ''. */
function emptyCellTest({ predictors, rows }: Sample, first: number, second: number): Test {
  const [a, b] = [predictors[first], predictors[second]]
  const width = b.levels!.length
  const [countsOfA, countsOfB] = [levelCountsOf(a), levelCountsOf(b)]
  const isFilled = new Uint8Array(countsOfA.length * width)
  for (let i = 0; i < rows.length; i++) isFilled[a.values[i] * width + b.values[i]] = 1
  return ({ values }, index) => {
    const [u, v] = [values[first][index], values[second][index]]
    if (isFilled[u * width + v] || (countsOfA[u] * countsOfB[v]) / rows.length < ROWS_EXPECTED) return ''
    return `No fitted row has ${a.name} = ${a.levels![u]} with ${b.name} = ${b.levels![v]}`
  }
}

function rangeTest({ predictors }: Sample, numeric: number[]): Test {
  const ranges = numeric.map((j) => extent(predictors[j].values))
  return ({ values }, index) => {
    const outside = numeric.filter((j, a) => values[j][index] < ranges[a][0] || values[j][index] > ranges[a][1])
    const names = outside.map((j) => predictors[j].name)
    return names.length > 0 ? `Outside the range of ${listNames(names, 3)}` : ''
  }
}

function testsFor(sample: Sample, ranked: number[]): Test[] {
  const { predictors, rows } = sample
  const numeric = ranked.filter((j) => !predictors[j].levels)
  const joint = numeric.slice(0, Math.min(JOINTLY_CHECKED, rows.length / ROWS_PER_PREDICTOR))
  const factors = ranked
    .filter((j) => (predictors[j].levels?.length ?? Infinity) <= LEVELS_CROSSED)
    .slice(0, FACTORS_CROSSED)
  return [
    rangeTest(sample, numeric),
    ...factors.flatMap((second, k) => factors.slice(0, k).map((first) => emptyCellTest(sample, first, second))),
    ...(joint.length > 1 ? [jointTest(sample, joint)] : []),
  ]
}

/** Each typed value asks for the same tests again. */
const latest = new LatestPer<Test[]>()

/** `ranked` has the predictors to check, those that matter most first. */
export function extrapolationTest(sample: Sample, ranked: number[]): Test {
  const tests = latest.get(sample, [String(ranked)], () => testsFor(sample, ranked))
  return (points, index) => tests.reduce((reason, test) => reason || test(points, index), '')
}
