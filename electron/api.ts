import type { Analysis } from '../core/analysis/schema'
import type { ImportOptions } from '../core/data/import/options'
import type { Step, StepOutcome } from '../core/data/prepare/steps'
import type {
  ColumnRange,
  ColumnSummary,
  FirstLookRequest,
  GridRange,
  GridRow,
  ImportPreview,
  TableOutline,
} from '../core/data/view/types'
import type { SentError } from '../core/errors'
import type { Figure } from '../core/report/figure'
import type { ExportOptions } from '../core/report/options'
import type { Section } from '../core/report/report'

/** A file that the user chose. The window never sees its path. */
export interface FileHandle {
  id: string
  name: string
  kind: 'data' | 'project'
}

/** A table as imported, which the host holds until the project is closed. */
export interface TableHandle {
  id: string
  /** Its file's name. */
  name: string
  /** Whether `reloadTable` can read its file again. */
  reloadable: boolean
}

/** A table with its preparation applied. The host caches by value, so undo is just an older reference. */
export interface DataRef {
  table: TableHandle
  steps: Step[]
}

export interface AnalysisEntry {
  /** Unique in the project. */
  id: string
  analysis: Analysis
  notes?: string
  /** The second file, whose rows are to be predicted. */
  newData?: TableHandle
}

/** All of the user's work, as plain data. The window holds it. */
export interface ProjectDocument {
  data: DataRef
  analyses: AnalysisEntry[]
  /** The last choices in the export dialog. */
  report?: ExportOptions
}

export interface OpenProject {
  document: ProjectDocument
  /** The project's or the example's name, once it has one. */
  name?: string
  unsaved: boolean
  /** Restored from the autosave after a crash. */
  recovered?: boolean
}

export interface Example {
  id: string
  title: string
  description: string
  /** Such as "Linear model · 47 rows, 15 predictors". */
  shape: string
}

export interface RecentFile {
  id: string
  name: string
  /** The name of its folder, to tell namesakes apart. */
  folder: string
  kind: FileHandle['kind']
}

export interface Startup {
  /** False in a browser, where there is no native menu, recent file or reloadable source. */
  desktop: boolean
  platform: string
  version: string
  examples: Example[]
  /** The work to show at once: after a reload of the window, or a crash. */
  project?: OpenProject
  /** A file named on the command line or double-clicked. */
  file?: FileHandle
}

export interface AnalysisRequest {
  data: DataRef
  analysis: Analysis
  newData?: TableHandle
}

export interface ShownSection extends Section {
  /** Changes whenever the section's contents may have. */
  key: string
  /** Set on a section that is computed only once opened: a line on what it tells. */
  onDemand?: string
  /** Not computed yet, so without blocks: ask `section` for it once `view.open` lists it. */
  pending?: boolean
  /** For each table that was cut short on its way to the window: its id and its whole number of rows. */
  clipped?: { id: string; rows: number }[]
}

export interface CompareRequest {
  data: DataRef
  analyses: AnalysisEntry[]
}

/** One table of one analysis, or of the comparison. */
export interface TableRequest {
  from: AnalysisRequest | CompareRequest
  section: string
  table: string
}

export interface ExportRequest {
  document: ProjectDocument
  options: ExportOptions
  /** The analyses to include, by id, each without the sections in `omit`. */
  chapters: { id: string; omit: string[] }[]
  /** The ids of the analyses to compare in a last chapter. */
  compare?: string[]
}

/** The file that was written or downloaded, or null if the user cancelled the dialog. */
export type Saved = { name: string; /** Where a browser fetches it. */ download?: string } | null

export interface Progress {
  stage: string
  fraction?: number
  secondsLeft?: number
}

/** The results, or about how long they would take. */
export type Attempt = { sections: ShownSection[] } | { seconds: number }

/** What the window can ask of the host, as request => reply. */
export interface Operations {
  start(): Startup
  /** For the native menus, dialogs and title bar. */
  setTheme(request: { theme: 'light' | 'dark' | 'auto' }): void
  recentFiles(): RecentFile[]
  /** The native dialog, or in a browser an upload. Null if cancelled. */
  chooseFile(request: { accept: 'any' | 'data' }): FileHandle | null
  chooseRecent(request: { id: string }): FileHandle
  /** An empty file, to which `Bridge.append` adds. */
  beginUpload(request: { name: string }): FileHandle

  /** A second file names the `first`, whose missing codes it shares. */
  previewImport(request: { file: FileHandle; options: ImportOptions; first?: TableHandle }): ImportPreview
  importTable(request: { file: FileHandle; options: ImportOptions; first?: TableHandle }): TableHandle
  /** Reads the table's file again with the same options, and says in sentences what has changed. */
  reloadTable(request: { table: TableHandle }): { table: TableHandle; changes: string[] }

  /** Applies the steps. There is one outcome for each. */
  outline(request: { data: DataRef }): { outline: TableOutline; outcomes: StepOutcome[] }
  summariseColumns(request: { data: DataRef; range: ColumnRange }): ColumnSummary[]
  gridRows(request: { data: DataRef; range: GridRange }): GridRow[]
  firstLook(request: { data: DataRef; look: FirstLookRequest }): Figure

  /** Fits unless the fit is at hand, and gives every section in order. Call it again after any change, `view` too. */
  run(request: AnalysisRequest): ShownSection[]
  /** One pending section. */
  section(request: AnalysisRequest & { id: string }): ShownSection
  compare(request: CompareRequest): ShownSection[]
  /** `run` or `compare`, unless the work is long. One call, so that quick work starts while the window is still drawing. */
  runIfQuick(request: AnalysisRequest | CompareRequest): Attempt

  exportReport(request: ExportRequest): Saved
  /** The whole of a table, even a clipped one, for the clipboard. */
  tableText(request: TableRequest & { format: 'cells' | 'latex' }): string
  /** The whole of a table as a CSV file. */
  saveTable(request: TableRequest): Saved
  /** Saves a copy of an upload. */
  saveUpload(request: { file: FileHandle }): Saved

  openExample(request: { id: string }): OpenProject
  openProject(request: { file: FileHandle }): OpenProject
  /** Call it after every change. It feeds the autosave, the title, the question on closing and a reloaded window. */
  keep(request: { document: ProjectDocument; unsaved: boolean }): void
  /** Asks where, if `as` is set or the project has no file yet. */
  saveProject(request: { document: ProjectDocument; as?: boolean }): Saved
  /** Frees the project's tables and its autosave. The window asks about unsaved work first. */
  closeProject(): void
}

/** From the native menu, which also owns these commands' shortcuts on the desktop. */
export type Command =
  | 'open'
  | 'close'
  | 'save'
  | 'save-as'
  | 'reload-source'
  | 'export'
  | 'undo'
  | 'redo'
  | 'show-data'
  | 'show-analyses'
  | 'show-compare'
  | 'new-linear'
  | 'new-gp'
  | 'new-james-stein'
  | 'run'
  | 'stop'
  | 'help'

export interface Events {
  command: Command
  /** A file was double-clicked or picked from the menu's recent files. */
  open: FileHandle
  /** Long work has finished, so the project is worth saving even if its document has not changed. */
  newResults: null
  /** Something went wrong outside any call, such as the autosave. */
  problem: string
}

export interface CallOptions {
  /** Aborting stops the work and rejects the call at once with `Cancelled`. */
  signal?: AbortSignal
  onProgress?: (progress: Progress) => void
}

/** The host as renderer/host gives it. A call that fails rejects with an error whose message can be shown as it is. */
export type Host = {
  [Name in keyof Operations]: (
    ...args: [...Parameters<Operations[Name]>, options?: CallOptions]
  ) => Promise<ReturnType<Operations[Name]>>
} & {
  /** Sends a dropped file, or pasted cells as `new File([text], 'Pasted cells.tsv')`. */
  upload(file: File, options?: CallOptions): Promise<FileHandle>
  /** Saves what the window has drawn, such as a figure. */
  saveBytes(name: string, bytes: Uint8Array): Promise<Saved>
  /** Returns the function that stops listening. */
  on<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void): () => void
}

export type Reply = { value?: unknown } | { error: SentError }

export type Notice =
  { job: number; progress: Progress } | { [Name in keyof Events]: { event: Name; value: Events[Name] } }[keyof Events]

/** What carries the API: the preload's IPC, or a socket on loopback. Requests and replies are core/json text. */
export interface Bridge {
  operations: Record<keyof Operations, (job: number, request: string) => Promise<string>>
  cancel(job: number): void
  /** Adds to an upload, and gives a reply. */
  append(file: string, bytes: Uint8Array): Promise<string>
  listen(listener: (notice: Notice) => void): void
}
