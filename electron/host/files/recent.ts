import { basename, dirname, join } from 'node:path'
import { z } from 'zod'
import { InputError } from '../../../core/errors'
import type { RecentFile } from '../../api'
import { keyOf } from '../cache'
import { kindOf } from './handles'
import { Setting } from './settings'

const FILES_KEPT = 10

export class RecentFiles {
  private readonly paths: Setting<string[]>
  onChange = (): void => {}

  constructor(folder: string) {
    this.paths = new Setting(join(folder, 'recent.json'), z.array(z.string()), [])
  }

  list(): RecentFile[] {
    return this.paths.value.map((path) => ({
      id: keyOf(path),
      name: basename(path),
      folder: basename(dirname(path)),
      kind: kindOf(path),
    }))
  }

  pathOf(id: string): string {
    const path = this.paths.value.find((other) => keyOf(other) === id)
    if (!path) throw new InputError('That file is no longer among the recent ones. Open it from its folder.')
    return path
  }

  add(path: string): void {
    this.set([...new Set([path, ...this.paths.value])].slice(0, FILES_KEPT))
  }

  clear(): void {
    this.set([])
  }

  private set(paths: string[]): void {
    this.paths.set(paths)
    this.onChange()
  }
}
