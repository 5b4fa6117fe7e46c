import { subsample, type Sample } from '../../analysis/sample'
import { InputError } from '../../errors'
import { createRandom, permutation } from '../../numeric/random'
import { defineTask } from '../../runtime'
import type { LinearAnalysis } from '../analysis'
import { modelScorer, type LinearFit, type ScoredModel } from '../fit'
import type { GPrior } from '../priors/g-priors'
import type { ModelPrior } from '../priors/model-priors'
import type { LinearContext } from '../sections/context'
import { setUp } from '../setup'
import { createSpace, modelColumns } from '../space'
import { searchModels, searchSeconds } from '../strategy'

/** A check repeats the search many times, so it samples where one exact search would take longer than this. */
const EXACT_SECONDS = 0.25
/** A repeat is sampled to this error, or to this many times the analysis's own: enough to see a conclusion change. */
const [SAMPLED_ERROR, LOOSENING] = [0.01, 4]

/** How one repeat of the analysis differs from it. */
export interface Variation {
  prior?: GPrior
  modelPrior?: ModelPrior
  /** The first so many rows, in the sheet's order or in the seed's. */
  first?: { count: number; shuffled: boolean }
  /** All rows but the one at this position. */
  without?: number
}

export interface Refit {
  /** By term. */
  inclusion: Float64Array
  /** The model that was to be followed, if the rows can fit it. */
  followed?: ScoredModel
  /** The largest Monte Carlo error; 0 if exact. */
  error: number
}

interface RefitInput {
  sample: Sample
  analysis: LinearAnalysis
  reduction: LinearFit['reduction']
  variations: Variation[]
  follow?: number[]
}

/** Views of the first rows, since a copy of a large table for every stage would fill the memory. */
function firstRows(sample: Sample, count: number): Sample {
  const head = <Variable extends { values: Float64Array }>(variable: Variable): Variable => ({
    ...variable,
    values: variable.values.subarray(0, count),
  })
  const { response, predictors, weights, rows } = sample
  return {
    ...sample,
    response: head(response),
    predictors: predictors.map(head),
    weights: weights && head(weights),
    rows: rows.subarray(0, count),
  }
}

function rowsOf(sample: Sample, { first, without }: Variation, seed: number): Sample {
  const rows = sample.rows.length
  if (without !== undefined)
    return subsample(
      sample,
      new Int32Array(rows - 1).map((_, i) => (i < without ? i : i + 1)),
    )
  if (!first) return sample
  if (!first.shuffled) return firstRows(sample, first.count)
  return subsample(sample, permutation(rows, createRandom(seed)).subarray(0, first.count).sort())
}

const refitTask = defineTask('linear.refit', (input: RefitInput, runtime) => {
  function refit(variation: Variation): Refit {
    const { prior = input.analysis.prior, modelPrior = input.analysis.modelPrior! } = variation
    const analysis = { ...input.analysis, prior, modelPrior }
    const sample = rowsOf(input.sample, variation, analysis.seed)
    const reduction = sample === input.sample ? input.reduction : setUp(sample, analysis, runtime).reduction
    const space = createSpace(reduction, modelPrior, analysis.maxSize)
    const search = searchModels({ sample, reduction, space, prior }, analysis, runtime)
    const scoring = { reduction: search.reduction, space, prior, logTotals: { prior: NaN, posterior: search.logTotal } }
    const { follow } = input
    const columns = follow ? modelColumns(space, follow).length : Infinity
    const scored = follow && columns <= space.maxColumns ? modelScorer(sample, scoring)(follow) : undefined
    return {
      inclusion: search.masses.with,
      followed: scored?.k === columns ? scored : undefined,
      error: search.summary.method === 'sampled' ? search.summary.error : 0,
    }
  }
  return (index): Refit | undefined => {
    try {
      return refit(input.variations[index])
    } catch (error) {
      // Some of the rows may not allow a fit at all, as when the response is constant in them.
      if (error instanceof InputError) return undefined
      throw error
    }
  }
})

/** It depends on the design alone, so that no machine's speed changes a result. */
export const refitsExactly = ({ fit, analysis }: LinearContext): boolean =>
  fit.search.method === 'exact' && searchSeconds(fit.space.design, analysis, 1) <= EXACT_SECONDS

/** Repeats the search once for each variation. A g that was tuned, and a default model prior, stay as they were found. */
export function refitAll(
  context: LinearContext,
  stage: string,
  variations: Variation[],
  follow?: number[],
): (Refit | undefined)[] {
  const { sample, fit, runtime } = context
  const analysis: LinearAnalysis = {
    ...context.analysis,
    prior: fit.prior,
    modelPrior: fit.modelPrior,
    search: refitsExactly(context) ? 'exact' : 'sampled',
    targetError: Math.max(
      SAMPLED_ERROR,
      fit.search.method === 'sampled' ? Math.min(LOOSENING * fit.search.targetError, 0.1) : 0,
    ),
  }
  const input = { sample, analysis, reduction: fit.reduction, variations, follow }
  return runtime.map(refitTask, input, variations.length, stage)
}

export const largestError = (refits: (Refit | undefined)[]): number => Math.max(...refits.map((one) => one?.error ?? 0))
