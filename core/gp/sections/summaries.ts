import { byLargest } from '../../numeric/arrays'
import { mixtureCdf, mixtureLogDensity, mixtureMoments } from '../../numeric/student-mixture'
import { oncePer } from '../../remember'
import type { Runtime } from '../../runtime'
import { nominalLevel } from '../model/coverage'
import { leaveOneOut } from '../model/leave-out'
import type { Model } from '../model/model'
import { meanShares } from '../model/shares'

/** Several sections want the same summary of a fit, and each costs a factorisation for every draw. */
const remembered = <Value>(compute: (model: Model, runtime: Runtime) => Value): typeof compute =>
  oncePer<[Model, Runtime], Value>(({ draws }) => draws, compute)

export const sharesOf = remembered(meanShares)

/** Indexes of the inputs that have any share, the largest first. */
export const rankedInputs = (shares: Float64Array): number[] => byLargest(shares).filter((j) => shares[j] > 0)

/** One row's prediction from the others, in the data's units. */
export interface Check {
  /** Its position in the problem. */
  row: number
  observed: number
  predicted: number
  sd: number
  /** The error in units of its predictive scale. */
  standardised: number
  /** The predictive probability of a response below the one observed. */
  below: number
  logDensity: number
}

export const checksOf = remembered((model, runtime): Check[] => {
  const { y, response } = model.problem
  return leaveOneOut(model, runtime).map(({ row, mixture }) => {
    const { mean, sd } = mixtureMoments(mixture)
    // A t distribution on two degrees of freedom or fewer has no SD.
    const scale = Number.isFinite(sd) ? sd : mixtureMoments(mixture.map((part) => ({ ...part, df: Infinity }))).sd
    return {
      row,
      observed: response.centre + response.scale * y[row],
      predicted: response.centre + response.scale * mean,
      sd: response.scale * sd,
      standardised: (y[row] - mean) / scale,
      below: mixtureCdf(mixture, y[row]),
      logDensity: mixtureLogDensity(mixture, y[row]) - Math.log(response.scale),
    }
  })
})

export const meanOver = <Item>(items: Item[], value: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + value(item), 0) / items.length

export function coverageOf(model: Model, checks: Check[], level: number): number {
  const asked = nominalLevel(model, level)
  return meanOver(checks, ({ below }) => +(Math.abs(below - 0.5) <= asked / 2))
}

/** The root mean squared error, and the share of the response's variance that the predictions explain. */
export function accuracyOf({ problem: { response, y } }: Model, checks: Check[]): { rmse: number; explained: number } {
  const squares = meanOver(checks, ({ observed, predicted }) => ((observed - predicted) / response.scale) ** 2)
  return {
    rmse: response.scale * Math.sqrt(squares),
    explained: 1 - squares / meanOver(checks, ({ row }) => y[row] ** 2),
  }
}
