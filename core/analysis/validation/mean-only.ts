import { sumOf } from '../../numeric/arrays'
import { meanAndNorm } from '../../numeric/moments'
import { sharedColumns } from '../../numeric/shared-memory'
import { mixtureQuantile } from '../../numeric/student-mixture'
import { student } from '../../numeric/student'
import { splitIntoFolds } from '../folds'
import { subsample, type Sample } from '../sample'
import type { HeldOut, Scheme } from './held-out'

/** The weighted mean, the weights' sum, and the root of the weighted sum of squares about the mean. */
export function nullFit({ response, weights }: Sample): Record<'mean' | 'total' | 'root', number> {
  const rows = response.values.length
  const { mean, norm } = meanAndNorm(response.values, weights?.values)
  const total = weights ? sumOf(weights.values) : rows
  return { mean, total, root: norm * Math.sqrt(total / rows) }
}

/** The model with an intercept alone, on the same folds: what any analysis has to beat. */
export function holdOutMean(sample: Sample, { folds, seed, level }: Scheme): HeldOut {
  const y = sample.response.values
  const [mean, logDensity, covered] = [0, 1, 2].map(() => new Float64Array(y.length).fill(NaN))
  const split = splitIntoFolds(y.length, folds, seed)
  const room = sharedColumns(2, y.length)
  for (let index = 0; index < split.count; index++) {
    const { train, test } = split.at(index)
    const fit = nullFit(subsample({ ...sample, predictors: [] }, train, room))
    if (!(fit.root > 0)) continue
    const df = train.length - 1
    const reach = mixtureQuantile([{ weight: 1, centre: 0, scale: 1, df }], (1 + level) / 2)
    for (const i of test) {
      const scale = fit.root * Math.sqrt((1 / (sample.weights?.values[i] ?? 1) + 1 / fit.total) / df)
      const t = (y[i] - fit.mean) / scale
      mean[i] = fit.mean
      logDensity[i] = student(df).logDensity(t) - Math.log(scale)
      covered[i] = Number(Math.abs(t) <= reach)
    }
  }
  return { mean, logDensity, covered, unknownLevels: 0, failures: [] }
}
