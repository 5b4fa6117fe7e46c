import type { Table } from '../data/table'
import { Cancelled, InputError, plainMessage } from '../errors'
import { LatestPer } from '../remember'
import type { Section } from '../report/report'
import type { Runtime } from '../runtime'
import { RESULT_LEVEL } from './common'
import type { SectionContext, SectionDefinition } from './engine'
import { engineOf } from './engines'
import { predictionRecords, predictSecondFile } from './prediction/predict-rows'
import type { Sample } from './sample'
import type { Analysis } from './schema'
import { takeSample } from './take-sample'

type Context = SectionContext<Analysis, object>

/** What a fitted analysis needs for its results. */
export type Finished = Omit<Context, 'sample' | 'runtime'>

/** A section before it is built. */
export interface SectionPlan extends Pick<SectionDefinition<Analysis, object>, 'id' | 'title' | 'onDemand'> {
  /** The values of `view` that it reads. */
  reads: unknown[]
}

const lastSamples = new LatestPer<Sample>()

/** The estimate, the fit and each section want the same sample, which may be a copy of the whole table. */
export function sampleOf(table: Table, analysis: Analysis): Sample {
  // An engine may give the whole analysis as its roles, and other settings must not cause a new sample.
  const { response, predictors, factors, weights, standardErrors } = engineOf(analysis).roles(analysis)
  const roles = { response, predictors, factors, weights, standardErrors }
  return lastSamples.get(table, [JSON.stringify(roles)], () => takeSample(table, roles))
}

export const estimateSeconds = (table: Table, analysis: Analysis, threads: number): number =>
  engineOf(analysis).estimateSeconds(sampleOf(table, analysis), analysis, threads)

export const fitAnalysis = (table: Table, analysis: Analysis, runtime: Runtime): object =>
  engineOf(analysis).fit(sampleOf(table, analysis), analysis, runtime)

const contextOf = (finished: Finished, runtime: Runtime): Context => ({
  ...finished,
  sample: sampleOf(finished.table, finished.analysis),
  runtime,
})

/** The JSON that the command line prints. */
export function resultOf(finished: Finished, runtime: Runtime): object {
  const context = contextOf(finished, runtime)
  const { newData, sample, analysis } = context
  const engine = engineOf(analysis)
  if (newData && !engine.predict) {
    throw new InputError(`A ${analysis.analysis} analysis predicts nothing. Remove “predict”.`)
  }
  return {
    rowsUsed: sample.rows.length,
    ...engine.result(context),
    predictions: newData && predictionRecords(predictSecondFile(context, engine, newData, RESULT_LEVEL)),
  }
}

export function planSections(finished: Finished, runtime: Runtime): SectionPlan[] {
  const context = contextOf(finished, runtime)
  const view: Record<string, unknown> = context.analysis.view
  const engine = engineOf(context.analysis)
  return engine.sections
    .filter((section) => section.applies?.(context) ?? true)
    .map(({ id, title, onDemand, isCheap, viewKeys = [] }) => ({
      id,
      title,
      onDemand: isCheap?.(context, engine) ? undefined : onDemand,
      reads: viewKeys.map((key) => view[key]),
    }))
}

/** A section that fails holds its own message, so that the others can still be shown. */
export function buildSection(id: string, finished: Finished, runtime: Runtime): Section {
  const engine = engineOf(finished.analysis)
  const definition = engine.sections.find((section) => section.id === id)!
  const { title } = definition
  try {
    runtime.progress(title)
    return { id, title, blocks: definition.build(contextOf(finished, runtime), engine) }
  } catch (error) {
    if (error instanceof Cancelled) throw error
    return { id, title, blocks: [], error: plainMessage(error) }
  }
}
