import { gpAnalysis } from '../../../../core/gp/analysis'
import { createEncoding, unitsOf } from '../../../../core/gp/compression/encoding'
import type { CompressedFit } from '../../../../core/gp/compression/fit'
import { gpEngine } from '../../../../core/gp/engine'
import { inlineRuntime } from '../../../../core/runtime'
import { createRandom } from '../../../../core/numeric/random'
import { dot } from '../../../support/arithmetic'
import { sampleOf } from '../support'

export const runtime = inlineRuntime()

export const analysisOf = (compression, others = {}) =>
  gpAnalysis.parse({ analysis: 'gp', response: 'y', compression, ...others })

export function fitted(sample, compression, others = {}) {
  const analysis = analysisOf(compression, others)
  const context = { sample, analysis, runtime, fit: gpEngine.fit(sample, analysis, runtime) as CompressedFit }
  const predict = (values, level = 0.95) => gpEngine.predict!(context, { count: values[0].length, values }, level)
  return { ...context, predict, choice: context.fit.trials[context.fit.chosen] }
}

export function encoded(sample, scaling) {
  const encoding = createEncoding(sample.predictors, unitsOf(sample, runtime), scaling)
  return { encoding, count: sample.rows.length, values: sample.predictors.map(({ values }) => values) }
}

/** Predictors that are noisy mixtures of a few hidden ones, on which `f` acts. The same seed gives the same mixtures. */
export function latentProblem({
  n,
  p,
  hidden = 3,
  blur = 0.3,
  noise = 0.1,
  test = 200,
  seed = 1,
  f = (z) => Math.sin(2 * z[0]) + z[1] ** 2,
}) {
  const random = createRandom(seed, 98)
  const mixtures = Array.from({ length: p }, () => Array.from({ length: hidden }, random.normal))
  function take(count) {
    const zs = Array.from({ length: count }, () => Array.from({ length: hidden }, () => 2 * random.uniform() - 1))
    const values = mixtures.map((mixture) => Float64Array.from(zs, (z) => dot(mixture, z) + blur * random.normal()))
    const signal = Float64Array.from(zs, f)
    return { values, signal, y: signal.map((value) => value + noise * random.normal()) }
  }
  const train = take(n)
  return { train, test: take(test), sample: sampleOf(train.values, train.y) }
}
