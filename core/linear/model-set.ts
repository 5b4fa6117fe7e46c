import type { Random } from '../numeric/random'

export interface WeightedModel {
  /** Its free terms, in ascending order. */
  model: number[]
  weight: number
}

/** Weighted models that stand for a whole posterior, packed so that they cross threads cheaply. */
export interface ModelSet {
  terms: Int32Array
  ends: Int32Array
  /** They sum to 1. */
  weights: Float64Array
}

export function packModels(models: WeightedModel[]): ModelSet {
  const total = models.reduce((sum, { weight }) => sum + weight, 0)
  let end = 0
  const ends = Int32Array.from(models, ({ model }) => (end += model.length))
  const terms = new Int32Array(end)
  models.forEach(({ model }, i) => terms.set(model, ends[i] - model.length))
  return { terms, ends, weights: Float64Array.from(models, ({ weight }) => weight / total) }
}

export function unpackModels({ terms, ends, weights }: ModelSet): WeightedModel[] {
  return Array.from(weights, (weight, i) => {
    const model: number[] = []
    for (let at = i > 0 ? ends[i - 1] : 0; at < ends[i]; at++) model.push(terms[at])
    return { model, weight }
  })
}

/**
 * At most `count` items that stand for all, without bias (Fearnhead and Clifford 2003). Heavy items keep their weights;
 * the light ones are sampled systematically, so that neighbours in the list form strata.
 */
export function thin<Item extends { weight: number }>(items: Item[], count: number, random: Random): Item[] {
  if (items.length <= count) return items
  let step = Infinity
  for (let heavy = -1, previous = -2; heavy > previous;) {
    let lightMass = 0
    previous = heavy
    heavy = 0
    for (const { weight } of items) {
      if (weight >= step) heavy++
      else lightMass += weight
    }
    if (heavy >= count || lightMass === 0) break
    step = lightMass / (count - heavy)
  }
  const kept: Item[] = []
  let untilNext = step * random.uniform()
  for (const item of items) {
    if (item.weight >= step) kept.push(item)
    else if ((untilNext -= item.weight) < 0) {
      kept.push({ ...item, weight: step })
      untilNext += step
    }
  }
  return kept
}
