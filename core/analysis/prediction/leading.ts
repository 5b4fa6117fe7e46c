import type { Engine, Fitted } from '../engine'
import type { Predictor, Sample } from '../sample'

/** The share of the response's variation that a predictor explains alone, up to a common factor. */
function marginalFit({ values, levels }: Predictor, centred: Float64Array): number {
  if (levels) {
    const [sums, counts] = [new Float64Array(levels.length), new Float64Array(levels.length)]
    for (let i = 0; i < values.length; i++) {
      sums[values[i]] += centred[i]
      counts[values[i]]++
    }
    return sums.reduce((total, sum, level) => total + (sum * sum) / (counts[level] || 1), 0)
  }
  let [sum, squares, product] = [0, 0, 0]
  for (let i = 0; i < values.length; i++) {
    const x = values[i] - values[0]
    sum += x
    squares += x * x
    product += x * centred[i]
  }
  return (product * product) / (squares - (sum * sum) / values.length) || 0
}

export function meanOf(values: Float64Array): number {
  let sum = 0
  for (let i = 0; i < values.length; i++) sum += values[i] - values[0]
  return values[0] + sum / values.length
}

/** How closely each predictor alone goes with the response. */
export function marginalImportance({ response, predictors }: Sample): number[] {
  const mean = meanOf(response.values)
  const centred = response.values.map((y) => y - mean)
  return predictors.map((predictor) => marginalFit(predictor, centred))
}

const rankings = new WeakMap<object, number[]>()

/** The indexes of the sample's predictors, those that matter most first. */
export function rankPredictors<Analysis, Fit extends object>(
  fitted: Fitted<Analysis, Fit>,
  engine: Engine<Analysis, Fit>,
): number[] {
  if (!rankings.has(fitted.fit)) {
    const importance = engine.importance?.(fitted) ?? marginalImportance(fitted.sample)
    const order = [...fitted.sample.predictors.keys()].sort((a, b) => importance[b] - importance[a])
    rankings.set(fitted.fit, order)
  }
  return rankings.get(fitted.fit)!
}
