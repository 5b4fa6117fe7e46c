import { isUtf8 } from 'node:buffer'
import { basename, dirname, resolve } from 'node:path'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { type AnalysisFile, parseAnalysisFile } from '../../core/analysis/schema'
import type { ImportOptions } from '../../core/data/import/options'
import { InputError } from '../../core/errors'
import type { CallOptions, ProjectDocument, TableHandle } from '../api'
import { type LocalFile, withFile } from '../host/files/read'
import type { Workspace } from '../host/workspace'

const MAX_ANALYSIS_BYTES = 2 ** 24
const WHAT_RUNS = 'Give an analysis file in JSON, or a .marginalia project.'

export const localFile = (path: string): LocalFile => ({ path, name: basename(path) })

/** With its paths made absolute. */
export async function readAnalysisFile(path: string): Promise<AnalysisFile> {
  const file = await withFile(localFile(path), ({ name, size, read }) => {
    if (size > MAX_ANALYSIS_BYTES) throw new InputError(`${name} is too large for an analysis file. ${WHAT_RUNS}`)
    const bytes = read(0, size)
    try {
      return parseAnalysisFile(JSON.parse(legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252')), name)
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error
      const remedy = /escape/.test(error.message) ? 'In a path, write / for each backslash.' : WHAT_RUNS
      throw new InputError(`${name} is not valid JSON (${error.message.replace(/[\s\p{C}]+/gu, ' ')}). ${remedy}`)
    }
  })
  const beside = (source: string): string => resolve(dirname(path), source)
  return { ...file, data: beside(file.data), predict: file.predict && beside(file.predict) }
}

/** A project of the file's one analysis. Only a report needs the checksums. */
export async function importAnalysis(
  file: AnalysisFile,
  { tables }: Workspace,
  call: CallOptions,
  withChecksums: boolean,
): Promise<ProjectDocument> {
  const add = async (path: string, options: ImportOptions): Promise<TableHandle> =>
    tables.add({ table: await tables.read(localFile(path), options, call, withChecksums), options })
  const table = await add(file.data, file.import)
  // A second file shares the first's notation, but has a layout of its own.
  const notation = Object.entries(file.import).filter(([option]) =>
    ['encoding', 'decimal', 'dateOrder', 'missing'].includes(option),
  )
  const newData =
    file.predict === file.data ? table : file.predict && (await add(file.predict, Object.fromEntries(notation)))
  return {
    data: { table, steps: file.prepare },
    analyses: [{ id: 'analysis', analysis: file.analysis, newData: newData || undefined }],
  }
}
