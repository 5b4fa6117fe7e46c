import { RANKED_MODELS } from './search'

export interface Scored {
  /** The same for the same model, and all but surely different otherwise. */
  key: number
  /** Its number of free terms. */
  size: number
  /** log (prior weight × Bayes factor) */
  score: number
}

export interface Visit extends Scored {
  model: number[]
}

/** The best models overall and the best of each size, best first and each once. */
export function leadersOf<Model extends Scored>(visits: Model[]): Model[] {
  const sizes = new Set<number>()
  return [...new Map(visits.map((visit) => [visit.key, visit])).values()]
    .sort((a, b) => b.score - a.score || a.key - b.key)
    .filter(({ size }, rank) => {
      const isBestOfSize = !sizes.has(size)
      sizes.add(size)
      return isBestOfSize || rank < RANKED_MODELS
    })
}

/** By size, the score that a model must beat to join `leaders`. */
export function scoresToJoin(leaders: Scored[], maxSize: number): Float64Array {
  const scores = new Float64Array(maxSize + 1).fill(-Infinity)
  const cut = leaders[RANKED_MODELS - 1]?.score ?? -Infinity
  for (const { size, score } of leaders.toReversed()) scores[size] = Math.min(score, cut)
  return scores
}
