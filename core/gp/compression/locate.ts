import type { Points } from '../../analysis/engine'
import type { Runtime } from '../../runtime'
import type { CompressedFit } from './fit'
import { project, sharedCopy, type Vectors } from './products'

/** Scores that agree to this share of the largest belong to the same row. */
const SAME = 1e-7

/**
 * The sample's own rows, and copies of them, carry the noise that the components lean towards. They are put back where
 * the process knows them to be.
 */
function placeKnownRows(scores: Vectors, known: Vectors, shrinkage: number[]): void {
  const unit = SAME * known[0].reduce((most, value) => Math.max(most, Math.abs(value)), 0)
  const keyOf = (score: (k: number) => number): string =>
    shrinkage
      .slice(0, 3)
      .map((_, k) => Math.round(score(k) / unit))
      .join()
  const rowOf = new Map(Array.from(known[0], (_, i) => [keyOf((k) => known[k][i] / shrinkage[k]), i]))
  for (let i = 0; i < scores[0].length; i++) {
    const row = rowOf.get(keyOf((k) => scores[k][i]))
    if (row !== undefined) scores.forEach((score, k) => (score[i] = known[k][row]))
  }
}

/** Turns values of the predictors into the process's inputs. */
export function locate(
  { encoding, directions, coordinates, principal }: CompressedFit,
  points: Points,
  runtime: Runtime,
): Points {
  if (points.count === 0) return { ...points, values: directions.map(() => new Float64Array()) }
  const values = sharedCopy(project({ encoding, count: points.count, values: points.values }, directions, runtime))
  if (principal) placeKnownRows(values, coordinates, principal.shrinkage)
  return { ...points, values }
}
