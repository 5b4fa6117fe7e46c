import { z } from 'zod'
import { type Analysis, analysisSchema } from '../../../core/analysis/schema'
import { preparationStep } from '../../../core/data/prepare/steps'
import { exportOptions } from '../../../core/report/options'
import type { AnalysisRequest, ProjectDocument, TableHandle } from '../../api'

export const tableHandle = z.object({ id: z.string(), name: z.string(), reloadable: z.boolean().default(false) })

export const dataRef = z.object({ table: tableHandle, steps: z.array(preparationStep) })

export const analysisEntry = z.object({
  id: z.string(),
  analysis: analysisSchema,
  notes: z.string().optional(),
  newData: tableHandle.optional(),
})

/** An analysis with a setting out of range cannot run, but is still the user's work and must be saved. */
const analysisDraft = z
  .looseObject({ analysis: z.string(), view: z.looseObject({}).optional() })
  .transform((draft) => analysisSchema.safeParse(draft).data ?? (draft as unknown as Analysis))

export const projectDocument: z.ZodType<ProjectDocument> = z.object({
  data: dataRef,
  analyses: z.array(analysisEntry.extend({ analysis: analysisDraft })),
  report: exportOptions.optional().catch(undefined),
})

export const requestsOf = ({ data, analyses }: ProjectDocument): (AnalysisRequest & { id: string })[] =>
  analyses.map(({ id, analysis, newData }) => ({ id, data, analysis, newData }))

export function tablesOf({ data, analyses }: ProjectDocument): TableHandle[] {
  const handles = [data.table, ...analyses.flatMap(({ newData }) => newData ?? [])]
  return [...new Map(handles.map((handle) => [handle.id, handle])).values()]
}

export const withTables = (
  document: ProjectDocument,
  change: (table: TableHandle) => TableHandle,
): ProjectDocument => ({
  ...document,
  data: { ...document.data, table: change(document.data.table) },
  analyses: document.analyses.map((entry) => ({ ...entry, newData: entry.newData && change(entry.newData) })),
})
