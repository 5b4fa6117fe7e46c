import { existsSync } from 'node:fs'
import { mkdir, readdir, readFile, rename, rm } from 'node:fs/promises'
import { uptime } from 'node:os'
import { join } from 'node:path'
import { z } from 'zod'
import { InputError } from '../../../core/errors'
import { fromJson, toJson } from '../../../core/json'
import type { ProjectDocument } from '../../api'
import { keyOf } from '../cache'
import { replaceFile, saveFile } from '../files/write'
import { isRunning } from '../processes'
import type { Workspace } from '../workspace'
import { projectDocument, tablesOf } from './document'
import type { Snapshot } from './format'

// Three files, so that a keystroke rewrites neither the data nor the results.
const DATA = 'data.marginalia'
const RESULTS = 'results.marginalia'
const DOCUMENT = 'document.json'

export interface Work {
  document: ProjectDocument
  name?: string
  /** The project's own file. */
  path?: string
}

const savedWork = z.object({ document: projectDocument, name: z.string().optional(), path: z.string().optional() })

/** A folder is named for when, by which process and by which kind of app it was made. */
const folderName = (desktop: boolean): string => `${Date.now()}-${process.pid}${desktop ? '-desktop' : ''}`

/** That a process of the maker's id is running proves little, since ids are used again. */
function isAbandoned(name: string, desktop: boolean): boolean {
  const match = /^(\d+)-(\d+)(-desktop)?$/.exec(name)
  if (!match) return false
  const [secondsOld, pid] = [(Date.now() - Number(match[1])) / 1000, Number(match[2])]
  if (pid === process.pid) return secondsOld > process.uptime()
  // Only one desktop app runs at a time.
  if (desktop && match[3]) return true
  return secondsOld > uptime() || !isRunning(pid)
}

/** Keeps unsaved work in a folder of its own, from which a later start can take it if this process dies. */
export class Autosave {
  private readonly folder: string
  private queue = Promise.resolve()
  private next?: () => Promise<void>
  private tablesWritten?: string
  private resultsDue = false

  constructor(
    private readonly root: string,
    private readonly desktop: boolean,
    private readonly workspace: Workspace,
    private readonly onFailure: (error: unknown) => void,
  ) {
    this.folder = join(root, folderName(desktop))
  }

  /** Writes as soon as the write before it is done. Of the changes that come meanwhile, only the last is written. */
  save(work: Work, withResults = false): void {
    this.resultsDue ||= withResults
    const snapshot = this.workspace.snapshot(work.document)
    void this.schedule(() => this.write(work, snapshot))
  }

  discard(): Promise<void> {
    return this.schedule(() => {
      this.tablesWritten = undefined
      return rm(this.folder, { recursive: true, force: true })
    })
  }

  settled(): Promise<void> {
    return this.queue
  }

  /** Takes over the latest work that a dead process left, and puts its tables and results into the workspace. */
  async recover(): Promise<Work | undefined> {
    const names = existsSync(this.root) ? await readdir(this.root) : []
    const left = names.filter((name) => isAbandoned(name, this.desktop))
    for (const name of left.sort().reverse()) {
      const abandoned = join(this.root, name)
      if (!existsSync(join(abandoned, DATA))) {
        await rm(abandoned, { recursive: true, force: true })
        continue
      }
      await rename(abandoned, this.folder)
      return this.read().catch(async (error) => {
        await rename(this.folder, `${abandoned}-unreadable`)
        throw new InputError(`Its files are kept in ${abandoned}-unreadable.`, { cause: error })
      })
    }
  }

  private schedule(step: () => Promise<void>): Promise<void> {
    this.next = step
    this.queue = this.queue.then(() => (this.next === step ? step() : undefined)).catch(this.onFailure)
    return this.queue
  }

  private async write(work: Work, snapshot: Snapshot): Promise<void> {
    // Taken now, since results that come during this write are not in its snapshot.
    const { resultsDue } = this
    this.resultsDue = false
    await mkdir(this.folder, { recursive: true, mode: 0o700 })
    const tables = keyOf(snapshot.tables.map(({ id }) => id))
    if (tables !== this.tablesWritten) await this.writePart(DATA, snapshot)
    this.tablesWritten = tables
    await saveFile(join(this.folder, DOCUMENT), toJson(work))
    if (resultsDue) await this.writePart(RESULTS, { ...snapshot, tables: [] })
  }

  private writePart(name: string, snapshot: Snapshot): Promise<void> {
    return replaceFile(join(this.folder, name), (path) => this.workspace.pool.run('writeProject', { path, snapshot }))
  }

  private readPart(name: string): Promise<Snapshot> {
    return this.workspace.pool.run('readProject', { file: { path: join(this.folder, name), name: 'The autosave' } })
  }

  private async read(): Promise<Work> {
    const data = await this.readPart(DATA)
    const has = (name: string): boolean => existsSync(join(this.folder, name))
    const latest = has(DOCUMENT) && savedWork.parse(fromJson(await readFile(join(this.folder, DOCUMENT), 'utf8')))
    // The process may have died between writing new tables and the document that names them.
    const fits = latest && tablesOf(latest.document).every(({ id }) => data.tables.some((table) => table.id === id))
    const work = fits ? latest : { document: data.document }
    this.workspace.restore(data)
    if (has(RESULTS)) this.workspace.restoreResults(await this.readPart(RESULTS))
    this.tablesWritten = keyOf(data.tables.map(({ id }) => id))
    return work
  }
}
