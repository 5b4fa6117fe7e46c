import { randomUUID } from 'node:crypto'
import { deserialize, serialize } from 'node:v8'
import { z } from 'zod'
import { importOptions } from '../../../core/data/import/options'
import type { Table } from '../../../core/data/table'
import type { Block, Section } from '../../../core/report/report'
import type { Runtime } from '../../../core/runtime'
import { version } from '../../../package.json'
import type { ProjectDocument } from '../../api'
import { type LocalFile, withFile } from '../files/read'
import { pack, type PackedSection, unpack } from '../results/packing'
import type { KeptResults, SizedFit, Slot } from '../results/results'
import type { Imported } from '../tables'
import { damaged, readContainer, writeContainer } from './container'
import { projectDocument } from './document'

/** A project as it passes between the host and its file. */
export interface Snapshot {
  document: ProjectDocument
  tables: (Imported & { id: string })[]
  results: (KeptResults & { analysis: string })[]
  comparison?: { analyses: string[]; sections: PackedSection[] }
}

declare const CORE_HASH: string
const BUILD = `${version}+${CORE_HASH}`

/** A larger fit is left out of the file, and made again when it is needed. */
const STORED_FIT_BYTES = 2 ** 26

const storedTable = z
  .looseObject({
    source: z.looseObject({ name: z.string(), checksum: z.string() }),
    rowCount: z.int().min(0),
    sheetRows: z.instanceof(Int32Array),
    columns: z.array(z.looseObject({ name: z.string(), kind: z.enum(['numeric', 'categorical', 'label']) })),
    preparation: z.array(z.string()),
  })
  .transform((table) => table as unknown as Table)

const storedSection = z.object({
  id: z.string(),
  title: z.string(),
  key: z.string().optional(),
  onDemand: z.string().optional(),
  blocks: z.array(z.custom<Block>((block) => block instanceof Object)).optional(),
  error: z.string().optional(),
})

const storedProject = z.object({
  savedBy: z.string(),
  document: projectDocument,
  tables: z.array(
    z.object({ id: z.string(), table: storedTable, options: importOptions, path: z.string().optional() }),
  ),
  results: z.array(
    z.object({
      analysis: z.string(),
      sections: z.array(storedSection),
      earlierView: z.string().optional(),
      fit: z.instanceof(Uint8Array).optional(),
    }),
  ),
  comparison: z.object({ analyses: z.array(z.string()), sections: z.array(storedSection) }).optional(),
})

type StoredSection = z.infer<typeof storedSection>

const stored = ({ built, ...slot }: Slot): StoredSection => ({ ...slot, ...(built && unpack(built)) })

const packed = ({ id, title, blocks = [], error }: StoredSection): PackedSection =>
  pack({ id, title, blocks, error } satisfies Section)

/** Another build's sections get keys that match none of this one's, so that a report never mixes the two. */
const slotOf = (section: StoredSection, savedBy: string): Slot => ({
  key: (savedBy === BUILD && section.key) || randomUUID(),
  id: section.id,
  title: section.title,
  onDemand: section.onDemand,
  built: section.blocks && packed(section),
})

/** A fit is only a cache, so one that cannot be serialised must not stop the save. */
function storedFit(sized?: SizedFit): Uint8Array | undefined {
  if (!sized || sized.bytes > STORED_FIT_BYTES) return undefined
  try {
    const bytes = serialize(sized.fit)
    // A Buffer would write itself into the manifest.
    return bytes.length <= STORED_FIT_BYTES ? new Uint8Array(bytes) : undefined
  } catch {
    return undefined
  }
}

/** A fit's shape is each build's own, and its encoding that of the V8 that saved it. */
function fitOf(bytes: Uint8Array | undefined, savedBy: string): SizedFit | undefined {
  if (!bytes || savedBy !== BUILD) return undefined
  try {
    return { fit: deserialize(bytes), bytes: bytes.length }
  } catch {
    return undefined
  }
}

export function writeProject(
  path: string,
  { document, tables, results, comparison }: Snapshot,
  runtime: Runtime,
): void {
  const contents = {
    savedBy: BUILD,
    document,
    tables,
    results: results.map((kept) => ({ ...kept, sections: kept.sections.map(stored), fit: storedFit(kept.fit) })),
    comparison: comparison && { ...comparison, sections: comparison.sections.map(unpack) },
  }
  writeContainer(path, contents, runtime)
}

export async function readProject(file: LocalFile, runtime: Runtime): Promise<Snapshot> {
  const { data } = storedProject.safeParse(await withFile(file, (opened) => readContainer(opened, runtime)))
  if (!data) throw damaged(file.name)
  const { savedBy, document, tables, results, comparison } = data
  return {
    document,
    tables,
    results: results.map((kept) => ({
      ...kept,
      sections: kept.sections.map((section) => slotOf(section, savedBy)),
      fit: fitOf(kept.fit, savedBy),
    })),
    comparison: comparison && { ...comparison, sections: comparison.sections.map(packed) },
  }
}
