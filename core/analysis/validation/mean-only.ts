import { mixtureQuantile } from '../../numeric/student-mixture'
import { student } from '../../numeric/student'
import { splitIntoFolds } from '../folds'
import type { Sample } from '../sample'
import type { HeldOut, Scheme } from './held-out'

/** The weighted mean, the weights' sum, and the weighted sum of squares about the mean, over the given positions. */
export function nullFit(
  { response, weights }: Sample,
  positions: Int32Array,
): Record<'mean' | 'total' | 'squares', number> {
  let [mean, total, squares] = [0, 0, 0]
  for (const i of positions) {
    const weight = weights?.values[i] ?? 1
    const deviation = response.values[i] - mean
    total += weight
    mean += (deviation * weight) / total
    squares += weight * deviation * (response.values[i] - mean)
  }
  return { mean, total, squares }
}

/** The model with an intercept alone, on the same folds: what any analysis has to beat. */
export function holdOutMean(sample: Sample, { folds, seed, level }: Scheme): HeldOut {
  const y = sample.response.values
  const [mean, logDensity, covered] = [0, 1, 2].map(() => new Float64Array(y.length).fill(NaN))
  const split = splitIntoFolds(y.length, folds, seed)
  for (let index = 0; index < split.count; index++) {
    const { train, test } = split.at(index)
    const fit = nullFit(sample, train)
    if (!(fit.squares > 0)) continue
    const df = train.length - 1
    const reach = mixtureQuantile([{ weight: 1, centre: 0, scale: 1, df }], (1 + level) / 2)
    for (const i of test) {
      const scale = Math.sqrt((fit.squares / df) * (1 / (sample.weights?.values[i] ?? 1) + 1 / fit.total))
      const t = (y[i] - fit.mean) / scale
      mean[i] = fit.mean
      logDensity[i] = student(df).logDensity(t) - Math.log(scale)
      covered[i] = Number(Math.abs(t) <= reach)
    }
  }
  return { mean, logDensity, covered, unknownLevels: 0, failures: [] }
}
