import { randomUUID } from 'node:crypto'
import type { ImportOptions } from '../../core/data/import/options'
import type { StepOutcome } from '../../core/data/prepare/steps'
import type { Table } from '../../core/data/table'
import { InputError } from '../../core/errors'
import type { CallOptions, DataRef, TableHandle } from '../api'
import { bytesOf, keyOf, Recency } from './cache'
import { checksumOf, type LocalFile } from './files/read'
import type { JobPool } from './jobs'
import { SharedWork } from './shared-work'

const PREPARED_KEPT = 4
/** For undo, tables that the document no longer names are kept up to this size in all. */
const SPARE_BYTES = 2 ** 30

export interface Imported {
  table: Table
  options: ImportOptions
  /** Where its file can be read again. */
  path?: string
}

export interface Prepared {
  table: Table
  outcomes: StepOutcome[]
}

export const dataKey = ({ table, steps }: DataRef): string => keyOf(table.id, steps)

/** The tables in shared memory, as imported and as prepared. */
export class Tables {
  private readonly imported = new Map<string, Imported & { bytes: number }>()
  private readonly preparations = new Recency<SharedWork<Prepared>>()

  constructor(private readonly pool: JobPool) {}

  /** The checksum is taken on this thread while a worker parses. */
  async read(file: LocalFile, options: ImportOptions, call: CallOptions, withChecksum = true): Promise<Table> {
    const hashing = new AbortController()
    const checksum = withChecksum ? checksumOf(file.path, hashing.signal) : Promise.resolve('')
    checksum.catch(() => {})
    try {
      const table = await this.pool.run('readTable', { file, options }, call)
      return { ...table, source: { ...table.source, checksum: await checksum } }
    } finally {
      hashing.abort()
    }
  }

  add(imported: Imported, id: string = randomUUID()): TableHandle {
    this.imported.set(id, { ...imported, bytes: bytesOf(imported.table) })
    return { id, name: imported.table.source.name, reloadable: imported.path !== undefined }
  }

  get({ id, name }: TableHandle): Imported {
    const imported = this.imported.get(id)
    if (!imported) throw new InputError(`That version of ${name} is no longer in memory. Open the file again.`)
    return imported
  }

  async prepared(data: DataRef, call: CallOptions = {}): Promise<Prepared> {
    const { table } = this.get(data.table)
    if (data.steps.length === 0) return { table, outcomes: [] }
    const work = this.preparations.use(dataKey(data), () => new SharedWork())
    this.preparations.trim(PREPARED_KEPT)
    return work.get(call, (options) => this.pool.run('prepare', { table, steps: data.steps }, options))
  }

  /** Frees the tables that are not `wanted`, but for the latest of them that fit in `spareBytes`. */
  release(wanted: TableHandle[], spareBytes = SPARE_BYTES): void {
    const before = this.imported.size
    // The window may not have put the newest into its document yet.
    for (const [id, { bytes }] of [...this.imported].reverse().slice(1)) {
      if (wanted.some((table) => table.id === id)) continue
      spareBytes -= bytes
      if (spareBytes < 0) this.imported.delete(id)
    }
    if (this.imported.size < before) this.forgetCopies()
  }

  clear(): void {
    this.imported.clear()
    this.forgetCopies()
  }

  private forgetCopies(): void {
    this.preparations.clear()
    this.pool.forget()
  }
}
