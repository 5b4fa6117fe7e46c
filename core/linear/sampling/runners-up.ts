import { evidenceTable, type Problem } from '../problem'
import { openGram } from '../reduction'
import type { Candidate } from '../search'
import { SweptModel } from '../swept/swept-model'

/** A ranking holds this many models, if there are so many. */
const SURELY_RANKED = 10

/** Chains never leave a sharp peak, so a short list of the models that they met grows by the best ones' neighbours. */
export function withRunnersUp(problem: Problem, met: Candidate[]): Candidate[] {
  if (met.length >= SURELY_RANKED) return met
  const { sample, reduction, space } = problem
  const table = evidenceTable(problem)
  const state = new SweptModel(space, openGram(sample, reduction), reduction.xy)
  const waiting = new Map(met.map((candidate) => [String(candidate.model), candidate]))
  const ranked = new Map<string, Candidate>()
  while (ranked.size < SURELY_RANKED && waiting.size > 0) {
    const [key, best] = [...waiting].reduce((a, b) => (b[1].score > a[1].score ? b : a))
    waiting.delete(key)
    ranked.set(key, best)
    state.moveTo(best.model)
    for (const term of space.free) {
      const others = best.model.filter((member) => member !== term)
      const model = state.position.included[term] ? others : [...others, term].sort((a, b) => a - b)
      const score = state.scoreAfter(term, table)
      if (score > -Infinity && !ranked.has(String(model))) waiting.set(String(model), { model, score })
    }
  }
  return [...ranked.values(), ...met.filter(({ model }) => !ranked.has(String(model)))]
}
