import { parseDate } from '../../data/import/dates'
import { clamp, evenSteps, largest } from '../../numeric/arrays'
import { meanAndNorm } from '../../numeric/moments'
import { sharedColumns } from '../../numeric/shared-memory'
import { oncePer } from '../../remember'
import { evenIndexes, extent } from '../../report/thin'
import type { RegressionAnalysis } from '../common'
import type { Points } from '../engine'
import { levelCountsOf, type Predictor, type Sample } from '../sample'

const OFFERED = 12
const ROWS_FOR_MEDIAN = 10_001

/** One value for every predictor, some of them the user's. */
export interface Scenario {
  values: Float64Array
  /** The predictors that the user can set, in the sample's order. */
  offered: number[]
  /** The predictor along which the plot runs. */
  axis: number
  /** Typed values that no longer fit their predictor, such as a level that was merged away. */
  refused: [name: string, value: string | number][]
}

/** A value that occurs, with no more digits than a field can show. */
function medianOf({ values }: Predictor): number {
  const sorted = Float64Array.from(evenIndexes(values.length, ROWS_FOR_MEDIAN), (row) => values[row]).sort()
  const median = sorted[(sorted.length - 1) >> 1]
  const range = sorted.at(-1)! - sorted[0]
  if (range === 0 || Number.isInteger(median)) return median
  const digits = 4 + Math.floor(Math.log10(Math.abs(median))) - Math.floor(Math.log10(range))
  const rounded = Number(median.toPrecision(clamp(digits, 1, 15)))
  return clamp(rounded, sorted[0], sorted.at(-1)!)
}

/** Each predictor's mean or commonest level. */
const centreOf = oncePer(
  (sample: Sample) => sample,
  ({ predictors }) =>
    Float64Array.from(predictors, (of) => (of.levels ? largest(levelCountsOf(of), 1)[0] : meanAndNorm(of.values).mean)),
)

/** NaN if the predictor cannot take it. */
function codeOf({ levels }: Predictor, typed: string | number): number {
  if (levels) return levels.includes(String(typed)) ? levels.indexOf(String(typed)) : NaN
  return typeof typed === 'number' ? typed : parseDate(typed, 'day-first')
}

export function scenarioOf(sample: Sample, view: RegressionAnalysis['view'], ranked: number[]): Scenario {
  const { predictors } = sample
  const indexOf = new Map(predictors.map(({ name }, j) => [name, j]))
  const typed = view.whatIf.filter(([name]) => indexOf.has(name))
  const axis = indexOf.get(view.whatIfAxis!) ?? ranked[0]
  const offered = [...new Set([...ranked.slice(0, OFFERED), axis, ...typed.map(([name]) => indexOf.get(name)!)])]
  const values = centreOf(sample).slice()
  for (const j of offered) if (!predictors[j].levels) values[j] = medianOf(predictors[j])
  const refused: Scenario['refused'] = []
  for (const [name, value] of typed) {
    const j = indexOf.get(name)!
    const code = codeOf(predictors[j], value)
    if (Number.isFinite(code)) values[j] = code
    else refused.push([name, value])
  }
  return { values, offered: offered.sort((a, b) => a - b), axis, refused }
}

/** Every level of the axis, or an even grid over its range and out to the scenario's own value. */
export function axisGrid({ predictors }: Sample, { values, axis }: Scenario, count: number): number[] {
  const { levels } = predictors[axis]
  if (levels) return [...levels.keys()]
  const [low, high] = extent([...extent(predictors[axis].values), values[axis]])
  return evenSteps(low, high, count)
}

/** The scenario with its axis at each of `positions`. */
export function pointsAlong({ values, axis }: Scenario, positions: number[]): Points {
  const columns = sharedColumns(values.length, positions.length)
  columns.forEach((column, j) => column.fill(values[j]))
  columns[axis].set(positions)
  return { count: positions.length, values: columns }
}
