import { addMasses, emptyMasses, normaliseMasses, totalMass, type Masses, type Space } from '../space'

export interface Assessment {
  masses: Masses
  /** By term. */
  errors: Float64Array
  error: number
  disagreement: number
}

export const sumMasses = (space: Space, parts: Masses[]): Masses =>
  parts.reduce((sum, part) => addMasses(sum, part), emptyMasses(space))

/** Pools each chain's batches. The errors are those of a ratio of batch means, so they also see gaps between chains. */
export function assess(space: Space, chains: Masses[][]): Assessment {
  const byChain = chains.map((batches) => sumMasses(space, batches))
  const pooled = sumMasses(space, byChain)
  const masses = normaliseMasses(space, pooled)
  const batches = chains.flat()
  const errors = new Float64Array(masses.with.length)
  for (const batch of batches) {
    const total = totalMass(batch)
    for (const term of space.free) errors[term] += (batch.with[term] - masses.with[term] * total) ** 2
  }
  const [total, chainTotals] = [totalMass(pooled), byChain.map(totalMass)]
  let [error, disagreement] = [0, 0]
  for (const term of space.free) {
    errors[term] = Math.sqrt((errors[term] * batches.length) / (batches.length - 1)) / total
    const estimates = byChain.map((chain, i) => chain.with[term] / chainTotals[i])
    error = Math.max(error, errors[term])
    disagreement = Math.max(disagreement, Math.max(...estimates) - Math.min(...estimates))
  }
  return { masses, errors, error, disagreement }
}
