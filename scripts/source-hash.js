import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const CORE = join(import.meta.dirname, '../core')

/** For Vite's `define`. CORE_HASH changes with any source of the engines, even when the version does not. */
export function sourceHash() {
  const hash = createHash('sha256')
  const names = readdirSync(CORE, { recursive: true }).filter((name) => name.endsWith('.ts'))
  for (const name of names.sort()) hash.update(readFileSync(join(CORE, name)))
  return { CORE_HASH: JSON.stringify(hash.digest('hex').slice(0, 12)) }
}
