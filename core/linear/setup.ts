import type { Sample } from '../analysis/sample'
import type { Runtime } from '../runtime'
import type { LinearAnalysis } from './analysis'
import { termsWithRole } from './design/terms'
import { defaultModelPrior, type ModelPrior } from './priors/model-priors'
import type { Problem } from './problem'
import { reduce } from './reduction'
import { createSpace } from './space'

/** Reduces the data and lays out the models. The prior on g is left to the caller, who may have to tune it. */
export function setUp(
  sample: Sample,
  analysis: LinearAnalysis,
  runtime: Runtime,
): Omit<Problem, 'prior'> & { modelPrior: ModelPrior } {
  const reduction = reduce(sample, analysis, runtime)
  const modelPrior =
    analysis.modelPrior ?? defaultModelPrior(termsWithRole(reduction.design, 'free').length, reduction.rows)
  return { sample, reduction, space: createSpace(reduction, modelPrior, analysis.maxSize), modelPrior }
}
