import type { Sample } from '../analysis/sample'
import type { Runtime } from '../runtime'
import { NEGLIGIBLE_COEFFICIENT } from './design/aliasing'
import { nullDf } from './evidence/evidence'
import type { EvidenceTable } from './evidence/table'
import { createSolver } from './least-squares'
import { anchorAt, EXACT_FIT, exactFitError, openGram, type Reduction } from './reduction'
import { modelColumns, type Space } from './space'
import { SweptModel } from './swept/swept-model'

/** Coefficients this many standard errors from zero go into the anchor. */
const STRONG = 100
/** With fewer residual degrees of freedom, some one of many models fits exactly by chance. */
const ROWS_TO_SPARE = 3
/** Forward steps that may lose ground, since a parent term or a suppressor pays off only later. */
const PATIENCE = 3
const MAX_STEPS = 200

/** Whether the model with every term can be fitted, and cheaply. */
export const hasFullModel = ({ collinearity }: Reduction): boolean => collinearity.inflation.length > 0

/** A good model, by steps that flip the best single term, from the null model and from the full one. */
export function climb(
  sample: Sample,
  reduction: Reduction,
  space: Space,
  table: EvidenceTable,
  runtime: Runtime,
): number[] {
  const state = new SweptModel(space, openGram(sample, reduction), reduction.xy)
  let best = { model: [] as number[], score: -Infinity }
  for (const start of hasFullModel(reduction) ? [[], space.free] : [[]]) {
    state.moveTo(start)
    const flippedSinceGain = new Set<number>()
    let peak = -Infinity
    for (let step = 0; step < MAX_STEPS + start.length; step++) {
      runtime.progress('Finding a good model')
      const score = state.score(table)
      if (score > best.score) best = { model: state.position.model, score }
      if (score > peak + 1e-6) flippedSinceGain.clear()
      peak = Math.max(peak, score)
      let next = { term: -1, score: -Infinity }
      for (const term of space.free) {
        const after = flippedSinceGain.has(term) ? -Infinity : state.scoreAfter(term, table)
        if (after > next.score) next = { term, score: after }
      }
      if (next.term < 0 || flippedSinceGain.size >= PATIENCE) break
      state.flip(next.term)
      flippedSinceGain.add(next.term)
    }
  }
  return best.model
}

/** Anchors the cross-products at the model's strong coefficients, and refuses a response that it fits exactly. */
export function anchorOn(sample: Sample, reduction: Reduction, space: Space, model: number[]): Reduction {
  const fit = createSolver(sample, reduction)(modelColumns(space, model))
  const spareRows = nullDf(reduction) - fit.columns.length
  const anchor = new Float64Array(reduction.xy.length)
  fit.columns.forEach((column, at) => {
    const error = Math.sqrt(
      (Math.max(fit.r, EXACT_FIT) / Math.max(spareRows, 1)) * -fit.swept[at * (fit.columns.length + 2)],
    )
    if (Math.abs(fit.coefficients[at]) > STRONG * error) anchor[column] = fit.coefficients[at]
  })
  const anchored = anchorAt(sample, reduction, anchor)
  const { r, columns, coefficients } = createSolver(sample, anchored)(fit.columns)
  const isOnlyCandidate = modelColumns(space, space.free).length < nullDf(reduction)
  if (r < EXACT_FIT && (spareRows >= ROWS_TO_SPARE || isOnlyCandidate)) {
    const needed = new Set(columns.filter((_, at) => Math.abs(coefficients[at]) > NEGLIGIBLE_COEFFICIENT))
    const terms = space.design.terms.filter((term) => term.role === 'flat' || term.columns.some((j) => needed.has(j)))
    throw exactFitError(
      sample,
      terms.map(({ name }) => name),
    )
  }
  return anchored
}
