import { byLargest, meanOf } from '../../numeric/arrays'
import { LatestPer } from '../../remember'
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

/** How closely each predictor alone goes with the response. */
function marginalImportance({ response, predictors }: Sample): number[] {
  const mean = meanOf(response.values)
  const centred = response.values.map((y) => y - mean)
  return predictors.map((predictor) => marginalFit(predictor, centred))
}

/** Indexes of the sample's predictors, those that matter most first. */
export interface Ranking {
  all: number[]
  /** Those in which a new row can extrapolate. Among thousands, any row is outside some range by chance. */
  relevant: number[]
}

/** Up to this many predictors all count as relevant. */
const FEW = 20
const RELEVANT_SHARE = 0.01

const rankings = new LatestPer<Ranking>()

export function rankPredictors<Analysis, Fit extends object>(
  fitted: Fitted<Analysis, Fit>,
  engine: Engine<Analysis, Fit>,
): Ranking {
  return rankings.get(fitted.fit, [], () => {
    const importance = engine.importance?.(fitted) ?? marginalImportance(fitted.sample)
    const all = byLargest(importance)
    const least = RELEVANT_SHARE * all.reduce((sum, j) => sum + importance[j], 0)
    const relevant = all.length <= FEW ? all : all.filter((j, place) => place === 0 || importance[j] > least)
    return { all, relevant }
  })
}
