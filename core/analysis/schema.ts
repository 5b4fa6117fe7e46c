import { z } from 'zod'
import { importOptions } from '../data/import/options'
import { preparationStep } from '../data/prepare/steps'
import { gpAnalysis } from '../gp/analysis'
import { jamesSteinAnalysis } from '../james-stein/analysis'
import { linearAnalysis } from '../linear/analysis'
import { validate } from '../validate'

export const analysisSchema = z.discriminatedUnion('analysis', [linearAnalysis, gpAnalysis, jamesSteinAnalysis])

export type Analysis = z.infer<typeof analysisSchema>

export type Regression = Exclude<Analysis, { analysis: 'james-stein' }>

const sources = z.looseObject({
  data: z.string().min(1),
  predict: z.string().min(1).optional(),
  import: importOptions.default({}),
  prepare: z.array(preparationStep).default([]),
})

export interface AnalysisFile extends Pick<z.infer<typeof sources>, 'data' | 'predict' | 'import' | 'prepare'> {
  analysis: Analysis
}

/** Fills in the defaults. */
export const parseAnalysis = (input: unknown, subject = 'The analysis'): Analysis =>
  validate(analysisSchema, input, subject)

/** An analysis with the files that it reads, as the command line takes it. */
export function parseAnalysisFile(input: unknown, name: string): AnalysisFile {
  const { data, predict, import: options, prepare } = validate(sources, input, name)
  const analysis = Object.fromEntries(
    Object.entries(input as object).filter(([key]) => !Object.hasOwn(sources.shape, key)),
  )
  return { data, predict, import: options, prepare, analysis: parseAnalysis(analysis, name) }
}
