import { type Candidate, compareAnalyses, estimateComparison } from '../../core/analysis/compare'
import {
  buildSection,
  estimateSeconds,
  type Finished,
  fitAnalysis,
  planSections,
  resultOf,
} from '../../core/analysis/run'
import type { Analysis } from '../../core/analysis/schema'
import type { ImportOptions } from '../../core/data/import/options'
import { previewImport, readTable } from '../../core/data/import/read'
import { describeChanges } from '../../core/data/prepare/changes'
import { prepare } from '../../core/data/prepare/prepare'
import type { Step } from '../../core/data/prepare/steps'
import type { Table } from '../../core/data/table'
import { firstLook } from '../../core/data/view/first-look'
import { summariseColumns } from '../../core/data/view/summary'
import type { ColumnRange, FirstLookRequest } from '../../core/data/view/types'
import type { ExportOptions } from '../../core/report/options'
import type { Runtime } from '../../core/runtime'
import { bytesOf, keyOf } from './cache'
import { type LocalFile, withFile } from './files/read'
import type { Snapshot } from './project/format'
import { pack, type PackedSection } from './results/packing'
import type { PackedReport } from './results/reports'
import type { SizedFit, Slot } from './results/results'
import type { Pool } from './threads/pool'
import { warmUp } from './warm-up'

type Reading = { file: LocalFile; options: ImportOptions }
type Fitting = { table: Table; analysis: Analysis }
type Comparing = { table: Table; candidates: Candidate[] }

// Loaded when first needed, so that a thread starts quickly.
const writers = (): Promise<typeof import('./results/writing')> => import('./results/writing')
const projects = (): Promise<typeof import('./project/format')> => import('./project/format')

/** All the work that the host hands to a worker. */
export const jobs = {
  previewImport: ({ file, options }: Reading) => withFile(file, (source) => previewImport(source, options)),
  readTable: ({ file, options }: Reading, runtime: Runtime) =>
    withFile(file, (source) => readTable(source, options, runtime)),
  describeChanges: ({ before, table }: { before: Table; table: Table }) => describeChanges(before, table),
  prepare: ({ table, steps }: { table: Table; steps: Step[] }) => prepare(table, steps),
  summariseColumns: ({ table, range }: { table: Table; range: ColumnRange }) => summariseColumns(table, range),
  firstLook: ({ table, look }: { table: Table; look: FirstLookRequest }) => firstLook(table, look),

  warmUp: (_: object, runtime: Runtime) => warmUp(runtime),
  estimate: ({ table, analysis }: Fitting, { threads }: Runtime) => estimateSeconds(table, analysis, threads),
  fit({ table, analysis }: Fitting, runtime: Runtime): SizedFit {
    const fit = fitAnalysis(table, analysis, runtime)
    const inTable = new Set<unknown>()
    bytesOf(table, inTable)
    return { fit, bytes: bytesOf(fit, inTable) }
  },
  result: (finished: Finished, runtime: Runtime): object => ({
    ...resultOf(finished, runtime),
    notes: [
      ...finished.table.preparation,
      ...(finished.newData?.preparation ?? []).map((note) => `In the rows to predict: ${note}`),
    ],
  }),
  /** Builds the sections that are not on demand, but for those whose keys the host says that it has. */
  sections: ({ keyPrefix, have, ...finished }: Finished & { keyPrefix: string; have: string[] }, runtime: Runtime) =>
    planSections(finished, runtime).map(({ reads, ...plan }): Slot => {
      const key = keyOf(keyPrefix, plan.id, reads)
      if (plan.onDemand || have.includes(key)) return { ...plan, key }
      return { ...plan, key, built: pack(buildSection(plan.id, finished, runtime)) }
    }),
  section: ({ id, ...finished }: Finished & { id: string }, runtime: Runtime) =>
    pack(buildSection(id, finished, runtime)),
  estimateComparison: ({ table, candidates }: Comparing, { threads }: Runtime) =>
    estimateComparison(table, candidates, threads),
  compare: ({ table, candidates }: Comparing, runtime: Runtime) =>
    compareAnalyses(table, candidates, runtime).map(pack),

  writeReport: async (request: { report: PackedReport; options: ExportOptions; zip?: boolean }) =>
    (await writers()).writeReport(request.report, request.options, request.zip),
  tableText: async (request: { section: PackedSection; id: string; format: 'cells' | 'latex' }) =>
    (await writers()).textOfTable(request.section, request.id, request.format),
  tableCsv: async ({ section, id }: { section: PackedSection; id: string }) =>
    (await writers()).csvOfTable(section, id),

  writeProject: async ({ path, snapshot }: { path: string; snapshot: Snapshot }, runtime: Runtime) =>
    (await projects()).writeProject(path, snapshot, runtime),
  readProject: async ({ file }: { file: LocalFile }, runtime: Runtime) => (await projects()).readProject(file, runtime),
}

export type JobPool = Pool<typeof jobs>
