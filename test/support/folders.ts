import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'

export const ROOT = join(import.meta.dirname, '../..')

export const examplePath = (name: string) => join(ROOT, 'examples', name)

const made: string[] = []
afterAll(() => made.forEach((folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 })))

/** An empty folder, removed after the last test of the file. */
export function scratchFolder() {
  made.push(mkdtempSync(join(tmpdir(), 'marginalia-test-')))
  return made.at(-1)!
}
