import { dirname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path'
import { plainMessage } from '../../../core/errors'
import { PROJECT_EXTENSION } from '../../../core/file-types'
import type { CallOptions, OpenProject, ProjectDocument, TableHandle } from '../../api'
import { keyOf } from '../cache'
import type { ChosenFile } from '../files/handles'
import { replaceFile } from '../files/write'
import type { Workspace } from '../workspace'
import { Autosave, type Work } from './autosave'
import { requestsOf, tablesOf } from './document'
import type { Snapshot } from './format'

export interface ProjectStatus {
  name?: string
  path?: string
  unsaved: boolean
}

export interface ProjectListener {
  statusChanged(status: ProjectStatus): void
  problem(message: string): void
}

/** A project names its sources from its own folder, so that it tells nothing of this computer and can move with them. */
function withSources(snapshot: Snapshot, convert: (path: string) => string | undefined): Snapshot {
  return {
    ...snapshot,
    tables: snapshot.tables.map((table) => ({ ...table, path: table.path && convert(table.path) })),
  }
}

function pathFrom(folder: string, source: string): string {
  const path = relative(folder, source)
  return isAbsolute(path) ? parse(source).base : path.replaceAll(sep, '/')
}

/** The project that the window has open: its latest document, its file, and whether it has been saved. */
export class Project {
  private work?: Work
  private edited = false
  /** Results that took long are work too, though the document is the same with or without them. */
  private hasNewResults = false
  /** From then on the autosave follows the results, which change with each view of such a fit. */
  private tookLong = false
  private recovered = false
  /** The project's data and its reloaded versions. A document about another table is another project. */
  private lineage = new Set<string>()
  private readonly autosave: Autosave
  private lastProblem?: string
  private saves: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly workspace: Workspace,
    folder: string,
    /** Otherwise the window is in a browser, where a project is opened as an upload and saved as a download. */
    private readonly desktop: boolean,
    private readonly listener: ProjectListener,
  ) {
    this.autosave = new Autosave(join(folder, 'autosave'), desktop, workspace, (error) => {
      const problem = `Your work could not be autosaved, so save it yourself. ${plainMessage(error)}`
      if (problem !== this.lastProblem) listener.problem((this.lastProblem = problem))
    })
  }

  get status(): ProjectStatus {
    const name = this.work && (this.work.name ?? parse(this.work.document.data.table.name).name)
    return { name, path: this.work?.path, unsaved: this.edited || this.hasNewResults }
  }

  get current(): OpenProject | undefined {
    const { work, recovered } = this
    return work && { document: work.document, name: work.name, unsaved: this.status.unsaved, recovered }
  }

  get fileName(): string {
    return `${this.status.name}.${PROJECT_EXTENSION}`
  }

  async recover(): Promise<void> {
    const work = await this.autosave.recover()
    if (work) this.begin(work, true)
    this.recovered = work !== undefined
  }

  begin(work: Work | undefined, edited = false): void {
    this.lineage = new Set(work && [work.document.data.table.id])
    this.hasNewResults = this.tookLong = false
    this.update(work, edited)
  }

  async open(file: ChosenFile, call: CallOptions): Promise<void> {
    const stored = await this.workspace.pool.run('readProject', { file }, call)
    const inPlace = this.desktop && !file.uploaded
    const located = (path: string): string | undefined =>
      inPlace && !isAbsolute(path) ? resolve(dirname(file.path), path) : undefined
    const document = this.workspace.restore(withSources(stored, located))
    this.begin({ document, name: parse(file.name).name, path: inPlace ? file.path : undefined })
  }

  keep(document: ProjectDocument, edited = this.edited, name?: string): void {
    const { tables, results } = this.workspace
    const { table } = document.data
    for (const handle of tablesOf(document)) tables.get(handle)
    if (this.lineage.has(table.id)) {
      tables.release(tablesOf(document))
      return this.update({ ...this.work, document }, edited)
    }
    if (this.work && this.work.document.data.table.name !== table.name) {
      tables.release(tablesOf(document), 0)
      results.keepOnly(document.data)
    }
    this.begin({ document, name }, edited)
  }

  reloaded(before: TableHandle, after: TableHandle): void {
    if (this.lineage.has(before.id)) this.lineage.add(after.id)
  }

  finishedWork(long: boolean): void {
    if (long && this.work) this.hasNewResults = this.tookLong = true
    if (this.tookLong) this.update(this.work, this.edited, true)
  }

  async save(path: string, call: CallOptions): Promise<void> {
    // A download is a copy for the browser to fetch, and no place that can be saved to again.
    const download = !this.desktop
    const { lineage } = this
    const { document } = this.work!
    const snapshot = withSources(this.workspace.snapshot(document), (source) =>
      download ? undefined : pathFrom(dirname(path), source),
    )
    // One after another, so that an earlier version cannot land on a later one.
    const saved = this.saves.then(() =>
      replaceFile(path, (draft) => this.workspace.pool.run('writeProject', { path: draft, snapshot }, call)),
    )
    this.saves = saved.catch(() => {})
    await saved
    if (this.lineage !== lineage) return
    const latest = this.work!.document
    this.hasNewResults = false
    const name = download ? this.status.name : parse(path).name
    this.update({ document: latest, name, path: download ? undefined : path }, keyOf(latest) !== keyOf(document))
  }

  async close(): Promise<void> {
    this.workspace.clear()
    this.begin(undefined)
    await this.autosave.settled()
  }

  /** Resolves once the saves and autosaves that have begun are on disk. */
  async written(): Promise<void> {
    await this.saves
    await this.autosave.settled()
  }

  private update(work: Work | undefined, edited: boolean, withResults = false): void {
    this.work = work
    this.edited = edited
    this.recovered = false
    this.workspace.results.pin(work ? requestsOf(work.document) : [])
    if (work && this.status.unsaved) this.autosave.save(work, withResults)
    else void this.autosave.discard()
    this.listener.statusChanged(this.status)
  }
}
