import envPaths from 'env-paths'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import type { z } from 'zod'

/** Holds the autosave, the recent files and the window's place. */
export const settingsFolder = (): string =>
  resolve(process.env.MARGINALIA_HOME || envPaths('Marginalia', { suffix: '' }).data)

/** A convenience kept between runs. It is small, and written at once so that quitting cannot cut it short. */
export class Setting<Value> {
  value: Value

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

  set(value: Value): void {
    this.value = value
    try {
      mkdirSync(dirname(this.path), { recursive: true })
      writeFileSync(this.path, JSON.stringify(value), { mode: 0o600 })
    } catch {
      // Losing it costs the user no work.
    }
  }
}
