import { basename, dirname, resolve } from 'node:path'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { type AnalysisFile, parseAnalysisFile } from '../../core/analysis/schema'
import { forSecondFile, type ImportOptions } from '../../core/data/import/options'
import { InputError } from '../../core/errors'
import type { CallOptions, ProjectDocument } from '../api'
import { type LocalFile, withFile } from '../host/files/read'
import type { Imported } from '../host/tables'
import type { Workspace } from '../host/workspace'

const MAX_ANALYSIS_BYTES = 2 ** 24
const WHAT_RUNS = 'Give an analysis file in JSON, or a .marginalia project.'

export const localFile = (path: string): LocalFile => ({ path, name: basename(path) })

/** With its paths made absolute. */
export async function readAnalysisFile(path: string): Promise<AnalysisFile> {
  const file = await withFile(localFile(path), ({ name, size, read }) => {
    if (size > MAX_ANALYSIS_BYTES) throw new InputError(`${name} is too large for an analysis file. ${WHAT_RUNS}`)
    const text = legacyHookDecode(read(0, size))
    try {
      return parseAnalysisFile(JSON.parse(text), name)
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error
      const remedy = /escape/.test(error.message) ? 'In a path, write / for each backslash.' : WHAT_RUNS
      const cause = error.message
        .replace(/in JSON at position (\d+).*/, (_, at) => `in line ${text.slice(0, Number(at)).split('\n').length}`)
        .replace(/[\s\p{C}]+/gu, ' ')
      throw new InputError(`${name} is not valid JSON (${cause}). ${remedy}`)
    }
  })
  const beside = (source: string): string => resolve(dirname(path), source)
  return { ...file, data: beside(file.data), predict: file.predict && beside(file.predict) }
}

export const given = <Options extends object>(options: Options): Partial<Options> =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Partial<Options>

/** A misspelt name would otherwise leave its option without effect. */
function requireNamedColumns({ table, options }: Imported): void {
  const names = new Set(table.columns.map(({ name }) => name))
  for (const option of ['types', 'missingIn', 'straysAsMissing', 'mergeSimilar'] as const) {
    const unknown = options[option]?.map((entry) => [entry].flat()[0]).find((name) => !names.has(name))
    if (unknown === undefined) continue
    throw new InputError(
      `“import.${option}” names “${unknown}”, but ${table.source.name} has no such column. Check the spelling.`,
    )
  }
}

/** A project of the file's one analysis. Only a report needs the checksums. */
export async function importAnalysis(
  file: AnalysisFile,
  { tables, pool }: Workspace,
  call: CallOptions,
  withChecksums: boolean,
): Promise<ProjectDocument> {
  const read = async (path: string, options: ImportOptions): Promise<Imported> => ({
    table: await tables.read(localFile(path), options, call, withChecksums),
    options,
  })
  /** With nobody to ask, the first file's notation settles what the second leaves open. */
  async function readSecond(path: string): Promise<Imported> {
    const inherited = forSecondFile(file.import)
    const own = await read(path, inherited)
    const isOpen = own.table.columns.some((column) => column.kind === 'categorical' && column.ambiguous)
    if (!isOpen) return own
    const { decimal, dateOrder } = await pool.run(
      'previewImport',
      { file: localFile(file.data), options: file.import },
      call,
    )
    return decimal || dateOrder ? read(path, given({ ...inherited, decimal, dateOrder })) : own
  }
  const first = await read(file.data, file.import)
  requireNamedColumns(first)
  const table = tables.add(first)
  const newData = file.predict === file.data ? table : file.predict && tables.add(await readSecond(file.predict))
  return {
    data: { table, steps: file.prepare },
    analyses: [{ id: 'analysis', analysis: file.analysis, newData: newData || undefined }],
  }
}
