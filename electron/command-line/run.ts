import { statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { missingInput } from '../../core/analysis/missing-input'
import { parseAnalysis } from '../../core/analysis/schema'
import { analysisTitle } from '../../core/analysis/title'
import { InputError, within } from '../../core/errors'
import { exportOptions, type ExportOptions } from '../../core/report/options'
import { validate } from '../../core/validate'
import type { CallOptions, ProjectDocument } from '../api'
import { kindOf } from '../host/files/handles'
import { makeFolder, saveFile, saveFiles } from '../host/files/write'
import type { JobPool } from '../host/jobs'
import { requestsOf } from '../host/project/document'
import type { Slot } from '../host/results/results'
import { Workspace } from '../host/workspace'
import type { RunCommand } from './arguments'
import { given, importAnalysis, localFile, readAnalysisFile } from './load'
import { withProgress } from './progress'

interface Loaded {
  document: ProjectDocument
  /** Files that no export may replace. */
  inputs: string[]
}

async function load({ file, exports }: RunCommand, workspace: Workspace, call: CallOptions): Promise<Loaded> {
  if (kindOf(file) === 'project') {
    const snapshot = await workspace.pool.run('readProject', { file: localFile(file) }, call)
    // The saved results are left out: the command reproduces them.
    const document = workspace.restore({ ...snapshot, results: [], comparison: undefined })
    workspace.compared = snapshot.comparison?.analyses ?? []
    const analyses = document.analyses
      .filter(({ analysis }) => !missingInput(analysis))
      .map((entry) => ({ ...entry, analysis: parseAnalysis(entry.analysis, analysisTitle(entry.analysis)) }))
    const sources = snapshot.tables.flatMap(({ path }) => (path ? resolve(dirname(file), path) : []))
    return { document: { ...document, analyses }, inputs: [file, ...sources] }
  }
  const described = await readAnalysisFile(file)
  const document = await importAnalysis(described, workspace, call, exports.length > 0)
  const problem = (await workspace.tables.prepared(document.data, call)).outcomes.find((outcome) => outcome.problem)
  if (problem) throw new InputError(`A step in “prepare” cannot be applied. ${problem.problem}`)
  return { document, inputs: [file, described.data, described.predict ?? file] }
}

function refuseToReplace(inputs: string[], path: string): void {
  const identity = (file: string): string | undefined => {
    try {
      const { dev, ino } = statSync(file, { bigint: true })
      return `${dev}:${ino}`
    } catch {
      return undefined
    }
  }
  const target = identity(path)
  if (target && inputs.some((input) => identity(input) === target)) {
    throw new InputError(`${path} is one of this analysis’s own files, and would be overwritten. Write somewhere else.`)
  }
}

/** Opens the on-demand sections named by `--checks`, and refuses a name that no analysis has. */
async function withChecks(
  document: ProjectDocument,
  { file, checks }: RunCommand,
  { results }: Workspace,
  call: CallOptions,
): Promise<ProjectDocument> {
  const slots: Slot[] = []
  for (const request of requestsOf(document)) {
    slots.push(...(await results.sections(request, call)))
  }
  const offered = new Set(slots.filter(({ onDemand }) => onDemand).map(({ id }) => id))
  const typed = kindOf(file) === 'project' ? checks : [...checks, ...document.analyses[0].analysis.view.open]
  // A check that is quick on these data is in the report anyway.
  const unknown = typed.find((name) => name !== 'all' && !slots.some(({ id }) => id === name))
  if (unknown !== undefined) {
    throw new InputError(`There is no check “${unknown}” here. Choose from: ${['all', ...offered].join(', ')}.`)
  }
  const chosen = typed.includes('all') ? [...offered] : checks
  const opened = structuredClone(document)
  for (const { analysis } of opened.analyses) analysis.view.open.push(...chosen)
  return opened
}

async function writeExports(
  command: RunCommand,
  { document, inputs }: Loaded,
  options: Partial<ExportOptions>,
  workspace: Workspace,
  call: CallOptions,
): Promise<void> {
  const chapters = document.analyses.map(({ id }) => ({ id, omit: [] }))
  const compare = workspace.compared.filter((id) => chapters.some((chapter) => chapter.id === id))
  const report = await workspace.reports.build(
    { document: await withChecks(document, command, workspace, call), chapters, compare },
    call,
  )
  for (const { format, path } of command.exports) {
    const request = { report, options: exportOptions.parse({ ...document.report, ...options, format }) }
    const files = await workspace.pool.run('writeReport', request, call)
    if (format === 'csv') {
      for (const { name } of files) refuseToReplace(inputs, join(path, name))
      await saveFiles(path, files)
    } else {
      await makeFolder(dirname(path))
      await saveFile(path, files[0].bytes)
    }
  }
}

const listsForArrays = (_: string, value: unknown): unknown =>
  ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value

/** Returns the result as JSON. */
export function run(command: RunCommand, pool: JobPool): Promise<string> {
  const options: object = given(command.report)
  validate(exportOptions, options, 'The command')
  const workspace = new Workspace(pool)
  return withProgress(async (call) => {
    const loaded = await load(command, workspace, call)
    for (const { path } of command.exports) refuseToReplace(loaded.inputs, path)
    const requests = requestsOf(loaded.document)
    workspace.results.pin(requests)
    const results: object[] = []
    const isProject = kindOf(command.file) === 'project'
    for (const request of requests) {
      const title = analysisTitle(request.analysis)
      const result = workspace.results.result(request, call)
      results.push(isProject ? { title, ...(await within(title, result)) } : await result)
    }
    if (command.exports.length > 0) await writeExports(command, loaded, options, workspace, call)
    return JSON.stringify(isProject ? { analyses: results } : results[0], listsForArrays, 2)
  })
}
