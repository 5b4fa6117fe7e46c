import { InputError, plainMessage, sendable } from '../../core/errors'
import { fromJson, toJson } from '../../core/json'
import { validate } from '../../core/validate'
import type { CallOptions, Notice, Operations, Reply } from '../api'
import { FileHandles } from './files/handles'
import { RecentFiles } from './files/recent'
import type { JobPool } from './jobs'
import { analysisOperations } from './operations/analysis'
import { dataOperations } from './operations/data'
import { exportOperations } from './operations/export'
import { projectOperations } from './operations/project'
import { Project, type ProjectStatus } from './project/project'
import { type RequestOf, requestSchemas } from './requests'
import { Workspace } from './workspace'

/** What only the desktop app can do. */
export interface Desktop {
  chooseFile(accept: 'any' | 'data', title?: string): Promise<string | undefined>
  /** `suggestion` is a name or a whole path. */
  chooseDestination(suggestion: string): Promise<string | undefined>
  chooseFolder(): Promise<string | undefined>
  setTheme(theme: 'light' | 'dark' | 'auto'): void
}

/** What a session needs of the program around it. */
export interface Surroundings {
  pool: JobPool
  appFolder: string
  settingsFolder: string
  desktop?: Desktop
  notify(notice: Notice): void
  statusChanged(status: ProjectStatus): void
}

export type Handlers<Names extends keyof Operations> = {
  [Name in Names]: (
    request: RequestOf<Name>,
    call: CallOptions,
  ) => ReturnType<Operations[Name]> | Promise<ReturnType<Operations[Name]>>
}

async function replyOf(work: () => unknown): Promise<string> {
  try {
    return toJson({ value: await work() } satisfies Reply)
  } catch (error) {
    const { name } = sendable(error)
    if (name !== 'InputError' && name !== 'Cancelled') console.error(error)
    return toJson({ error: { name, message: plainMessage(error) } } satisfies Reply)
  }
}

/** The host's side of the API, for one window. */
export class Session {
  readonly files = new FileHandles()
  readonly workspace: Workspace
  readonly project: Project
  readonly recent: RecentFiles
  /** A file to open as soon as the window has started. */
  waitingFile?: string
  windowStarted = false
  private readonly handlers: Handlers<keyof Operations>
  private readonly calls = new Map<number, AbortController>()

  constructor(readonly surroundings: Surroundings) {
    const { pool, settingsFolder, desktop, notify, statusChanged } = surroundings
    this.workspace = new Workspace(pool)
    this.recent = new RecentFiles(settingsFolder)
    this.project = new Project(this.workspace, settingsFolder, desktop !== undefined, {
      statusChanged,
      problem: (value) => notify({ event: 'problem', value }),
    })
    this.handlers = {
      ...dataOperations(this),
      ...analysisOperations(this),
      ...exportOperations(this),
      ...projectOperations(this),
    }
  }

  /** Never rejects: a failure is part of the reply. */
  call(name: string, job: number, text: string): Promise<string> {
    const controller = new AbortController()
    this.calls.set(job, controller)
    return replyOf(() => {
      if (!Object.hasOwn(requestSchemas, name)) throw new InputError(`There is no operation “${name}”.`)
      const operation = name as keyof Operations
      const request = validate<unknown>(requestSchemas[operation], fromJson(text), 'The request')
      return this.handlers[operation](request as never, {
        signal: controller.signal,
        onProgress: (progress) => this.surroundings.notify({ job, progress }),
      })
    }).finally(() => this.calls.delete(job))
  }

  cancel(job: number): void {
    this.calls.get(job)?.abort()
  }

  append(file: string, bytes: Uint8Array): Promise<string> {
    return replyOf(() => this.files.append(file, bytes))
  }

  /** Opens a file that was named from outside the window. */
  open(path: string): void {
    if (this.windowStarted) this.surroundings.notify({ event: 'open', value: this.files.choose(path) })
    else this.waitingFile = path
  }

  /** The window was closed or is being reloaded, so nobody awaits its calls. Its project stays. */
  windowGone(): void {
    this.windowStarted = false
    for (const controller of this.calls.values()) controller.abort()
  }

  /** Leaves the autosave of unsaved work for the next start. */
  async end(): Promise<void> {
    this.windowGone()
    await this.project.written()
    await this.workspace.pool.close()
    this.files.dispose()
  }
}
