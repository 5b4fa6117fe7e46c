import { createRandom } from '../../numeric/random'
import { thin, type WeightedModel } from '../model-set'
import { MIXTURE_MODELS, TAIL, tailErrorOf } from '../search'
import { totalMass, type Space } from '../space'
import { modelDecoder, type Plan } from './plan'
import type { Walk } from './walk'

const MAX_MODELS = 4 * MIXTURE_MODELS
/** A sample this large misses only what rounding would. */
const EVERY_MODEL = 1e16
/** Of `roughestInterval`. The ends of intervals are then typically good to 0.003 SD. */
const SMOOTH_ENOUGH = 0.012

/**
 * The size of the walk's sample, which is then thinned in strata. A sharp posterior yields far fewer different models,
 * and collinear columns need its light ones. A small space cannot yield many, and so affords a larger sample.
 */
export function drawCount({ free }: Space): number {
  const models = 2 ** free.length
  return models <= MIXTURE_MODELS ? EVERY_MODEL : (models <= 4 * MAX_MODELS ? 64 : 2) * MAX_MODELS
}

/** `weight` stands for the models left out too, and `exact` is its own. */
type Drawn = WeightedModel & { exact: number }

const varianceOf = ({ weight, exact }: Drawn): number => weight * (weight - exact)

function drawnModels(space: Space, plan: Plan, { draws, masses }: Walk): Drawn[] {
  const total = totalMass(masses)
  // The margin keeps this above every threshold that the walk itself applied, whatever the rounding.
  const threshold = (total * (1 + 1e-9)) / drawCount(space)
  const kept: number[] = []
  for (let i = 0; i < draws.length; i += 3) if (draws[i + 1] > threshold * draws[i + 2]) kept.push(i)
  const decode = modelDecoder(plan)
  return kept
    .sort((a, b) => draws[a] - draws[b])
    .map((i) => ({
      model: decode(draws[i]),
      weight: Math.max(draws[i + 1], threshold) / total,
      exact: draws[i + 1] / total,
    }))
}

/** An error in a tail's mass moves the interval's end, in SDs, by the term's inclusion to the power −3/2. */
function roughestInterval(models: Drawn[], inclusion: Float64Array): number {
  const variances = new Float64Array(inclusion.length)
  for (const drawn of models) for (const term of drawn.model) variances[term] += varianceOf(drawn)
  return Math.sqrt(Math.max(...variances.map((sum, term) => (inclusion[term] > TAIL ? sum / inclusion[term] ** 3 : 0))))
}

/** Models that stand for the whole posterior: more of them where intervals need it, and more with the rarer terms. */
export function sampleMixture(
  space: Space,
  plan: Plan,
  walk: Walk,
  seed: number,
): { models: WeightedModel[]; tailError: number } {
  const total = totalMass(walk.masses)
  const inclusion = walk.masses.with.map((mass) => mass / total)
  const need = inclusion.map((share) => (share > TAIL ? share ** -2 : 0))
  const weighted = drawnModels(space, plan, walk).map((drawn) => {
    const boost = Math.sqrt(drawn.model.reduce((sum, term) => sum + need[term], Math.max(space.free.length, 1)))
    return { drawn, boost, weight: boost * drawn.weight }
  })
  for (let count = MIXTURE_MODELS; ; count *= 2) {
    const models = thin(weighted, count, createRandom(seed)).map(({ drawn: { model, exact }, boost, weight }) => ({
      model,
      weight: weight / boost,
      exact,
    }))
    if (count < MAX_MODELS && roughestInterval(models, inclusion) > SMOOTH_ENOUGH) continue
    const variance = drawCount(space) === EVERY_MODEL ? 0 : models.reduce((sum, drawn) => sum + varianceOf(drawn), 0)
    return { models, tailError: tailErrorOf(variance) }
  }
}
