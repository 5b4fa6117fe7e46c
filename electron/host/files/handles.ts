import { randomUUID } from 'node:crypto'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { appendFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { basename, extname, join, resolve } from 'node:path'
import { InputError } from '../../../core/errors'
import { PROJECT_EXTENSION } from '../../../core/file-types'
import type { FileHandle } from '../../api'
import { fileError } from './errors'
import type { LocalFile } from './read'

const SCRATCH_FILES_KEPT = 8

export interface ChosenFile extends LocalFile {
  /** A copy in the scratch folder, whose original the host does not know. */
  uploaded: boolean
}

export const kindOf = (name: string): FileHandle['kind'] =>
  extname(name).toLowerCase() === `.${PROJECT_EXTENSION}` ? 'project' : 'data'

/** The files that the window may name: those that the user chose, and uploads and downloads in a private folder. */
export class FileHandles {
  private readonly files = new Map<string, ChosenFile>()
  private scratchFolder?: string

  choose(path: string): FileHandle {
    return this.add({ path: resolve(path), name: basename(path), uploaded: false })
  }

  async scratch(name: string, contents: Uint8Array = new Uint8Array()): Promise<FileHandle> {
    // Systems clear out temporary folders that have been idle for some days.
    if (!this.scratchFolder || !existsSync(this.scratchFolder))
      this.scratchFolder = mkdtempSync(join(tmpdir(), 'marginalia-'))
    const path = join(this.scratchFolder, randomUUID())
    await writeFile(path, contents).catch((error) => Promise.reject(fileError(error, 'written', name)))
    for (const [id, old] of [...this.files].filter(([, file]) => file.uploaded).slice(0, -SCRATCH_FILES_KEPT)) {
      this.files.delete(id)
      await rm(old.path, { force: true })
    }
    return this.add({ path, name, uploaded: true })
  }

  get(id: string): ChosenFile {
    const file = this.files.get(id)
    if (!file) throw new InputError('That file is no longer open. Choose it again.')
    return file
  }

  async append(id: string, bytes: Uint8Array): Promise<void> {
    const { path, name, uploaded } = this.get(id)
    if (!uploaded) throw new InputError(`${name} is not an upload.`)
    await appendFile(path, bytes).catch((error) => Promise.reject(fileError(error, 'written', name)))
  }

  dispose(): void {
    if (this.scratchFolder) rmSync(this.scratchFolder, { recursive: true, force: true })
  }

  private add(file: ChosenFile): FileHandle {
    const id = randomUUID()
    this.files.set(id, file)
    return { id, name: file.name, kind: kindOf(file.name) }
  }
}
