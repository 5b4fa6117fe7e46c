import { z } from 'zod'
import { analysisSchema } from '../../core/analysis/schema'
import { importOptions } from '../../core/data/import/options'
import { columnRange, firstLookRequest, gridRange } from '../../core/data/view/types'
import { exportOptions } from '../../core/report/options'
import type { Operations } from '../api'
import { analysisEntry, dataRef as data, projectDocument as document, tableHandle } from './project/document'

export type RequestOf<Name extends keyof Operations> =
  Parameters<Operations[Name]> extends [infer Request] ? Request : null

const none = z.null()
const byId = z.object({ id: z.string() })
const file = z.object({ id: z.string(), name: z.string(), kind: z.enum(['data', 'project']) })
const reading = z.object({ file, options: importOptions, first: tableHandle.optional() })
const analysisRequest = z.object({ data, analysis: analysisSchema, newData: tableHandle.optional() })
const compareRequest = z.object({ data, analyses: z.array(analysisEntry) })
const eitherRequest = z.union([analysisRequest, compareRequest])
const tableRequest = z.object({ from: eitherRequest, section: z.string(), table: z.string() })

/** Nothing from the window is used before it has passed its schema here. */
export const requestSchemas: { [Name in keyof Operations]: z.ZodType<RequestOf<Name>> } = {
  start: none,
  setTheme: z.object({ theme: z.enum(['light', 'dark', 'auto']) }),
  recentFiles: none,
  chooseFile: z.object({ accept: z.enum(['any', 'data']) }),
  chooseRecent: byId,
  beginUpload: z.object({ name: z.string().min(1).max(1000) }),
  previewImport: reading,
  importTable: reading,
  reloadTable: z.object({ table: tableHandle }),
  outline: z.object({ data }),
  summariseColumns: z.object({ data, range: columnRange }),
  gridRows: z.object({ data, range: gridRange }),
  firstLook: z.object({ data, look: firstLookRequest }),
  run: analysisRequest,
  section: analysisRequest.extend(byId.shape),
  compare: compareRequest,
  runIfQuick: eitherRequest,
  exportReport: z.object({
    document,
    options: exportOptions,
    chapters: z.array(byId.extend({ omit: z.array(z.string()) })),
    compare: z.array(z.string()).optional(),
  }),
  tableText: tableRequest.extend({ format: z.enum(['cells', 'latex']) }),
  saveTable: tableRequest,
  saveUpload: z.object({ file }),
  openExample: byId,
  openProject: z.object({ file }),
  keep: z.object({ document, unsaved: z.boolean() }),
  saveProject: z.object({ document, as: z.boolean().optional() }),
  closeProject: none,
}
