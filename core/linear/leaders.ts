import { RANKED_MODELS } from './search'

export interface Visit {
  /** The same for the same model, and all but surely different otherwise. */
  key: number
  model: number[]
  /** log (prior weight × Bayes factor) */
  score: number
}

/** The best models overall and the best of each size, best first and each once. */
export function leadersOf(visits: Visit[]): Visit[] {
  const sizes = new Set<number>()
  return [...new Map(visits.map((visit) => [visit.key, visit])).values()]
    .sort((a, b) => b.score - a.score || a.key - b.key)
    .filter(({ model }, rank) => sizes.size < sizes.add(model.length).size || rank < RANKED_MODELS)
}

/** By size, the score that a model must beat to join `leaders`. */
export function scoresToJoin(leaders: Visit[], maxSize: number): Float64Array {
  const scores = new Float64Array(maxSize + 1).fill(-Infinity)
  const cut = leaders[RANKED_MODELS - 1]?.score ?? -Infinity
  for (const { model, score } of leaders.toReversed()) scores[model.length] = Math.min(score, cut)
  return scores
}
