import envPaths from 'env-paths'
import { mkdir } from 'node:fs/promises'
import { readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import type { z } from 'zod'
import { saveFile } from './write'

/** Holds the autosave, the recent files and the window's place. */
export const settingsFolder = (): string =>
  resolve(process.env.MARGINALIA_HOME || envPaths('Marginalia', { suffix: '' }).data)

/** A convenience kept between runs. Losing it costs the user nothing, so no failure here is reported. */
export class Setting<Value> {
  value: Value
  private written = Promise.resolve()

  constructor(
    private readonly path: string,
    schema: z.ZodType<Value>,
    fallback: Value,
  ) {
    try {
      this.value = schema.parse(JSON.parse(readFileSync(path, 'utf8')))
    } catch {
      this.value = fallback
    }
  }

  set(value: Value): Promise<void> {
    this.value = value
    this.written = this.written
      .then(() => mkdir(dirname(this.path), { recursive: true }))
      .then(() => saveFile(this.path, JSON.stringify(value)))
      .catch(() => {})
    return this.written
  }
}
