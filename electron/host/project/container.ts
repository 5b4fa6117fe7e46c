import { createHash } from 'node:crypto'
import { closeSync, openSync, writeFileSync } from 'node:fs'
import { z } from 'zod'
import { InputError } from '../../../core/errors'
import { fromJson, type NumberArray, toJson } from '../../../core/json'
import { BLOCK_BYTES } from '../../../core/numeric/shared-memory'
import type { Runtime } from '../../../core/runtime'
import type { OpenFile } from '../files/read'

// The layout is described in docs/projects.md.

export const FORMAT_VERSION = 1
const SIGNATURE = 'Marginalia project, format '
const DIGEST_BYTES = 32
const CHUNK_BYTES = 2 ** 23
const ARRAY_TYPES = { float64: Float64Array, int32: Int32Array, uint16: Uint16Array, uint8: Uint8Array }

type ArrayType = keyof typeof ARRAY_TYPES

const arrayReference = z.object({ type: z.enum(Object.keys(ARRAY_TYPES) as ArrayType[]), length: z.int().min(0) })

const bytesIn = (array: NumberArray): Uint8Array => new Uint8Array(array.buffer, array.byteOffset, array.byteLength)

function* chunksOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES)
}

export const damaged = (name: string): InputError =>
  new InputError(`${name} is damaged or incomplete, and has been left as it is. Open an earlier copy of it.`)

export function writeContainer(path: string, contents: unknown, runtime: Runtime): void {
  const arrays: Uint8Array[] = []
  const json = toJson(contents, (array) => {
    arrays.push(bytesIn(array))
    const type = Object.entries(ARRAY_TYPES).find(([, Type]) => array instanceof Type)?.[0]
    return arrayReference.parse({ type, length: array.length })
  })
  const manifest = Buffer.from(json)
  const parts = [Buffer.from(`${SIGNATURE}${FORMAT_VERSION}\n${manifest.length}\n`), manifest, ...arrays]
  const size = parts.reduce((sum, part) => sum + part.length, 0)
  const hash = createHash('sha256')
  const file = openSync(path, 'w')
  try {
    let written = 0
    for (const chunk of parts.flatMap((part) => [...chunksOf(part)])) {
      runtime.progress('Saving', written / size)
      hash.update(chunk)
      writeFileSync(file, chunk)
      written += chunk.length
    }
    writeFileSync(file, hash.digest())
  } finally {
    closeSync(file)
  }
}

function readHeader({ name, read }: OpenFile): { headerBytes: number; manifestBytes: number } {
  const start = Buffer.from(read(0, 64)).toString('latin1')
  if (!start.startsWith(SIGNATURE)) {
    throw new InputError(`${name} is not a Marginalia project, or is damaged. It has been left as it is.`)
  }
  const [first, second = ''] = start.split('\n')
  const version = Number(first.slice(SIGNATURE.length))
  if (version > FORMAT_VERSION) {
    throw new InputError(`${name} was saved by a newer Marginalia, and has been left as it is. Update to open it.`)
  }
  if (!/^\d+$/.test(second)) throw damaged(name)
  return { headerBytes: first.length + second.length + 2, manifestBytes: Number(second) }
}

/** Reads the arrays straight into shared memory. */
export function readContainer(file: OpenFile, runtime: Runtime): unknown {
  const { headerBytes, manifestBytes } = readHeader(file)
  const end = file.size - DIGEST_BYTES
  const hash = createHash('sha256')
  let position = 0
  let [block, used] = [new SharedArrayBuffer(0), 0]

  function fill<Bytes extends Uint8Array>(bytes: Bytes): Bytes {
    for (const chunk of chunksOf(bytes)) {
      runtime.progress(`Opening ${file.name}`, position / end)
      position += file.readInto(chunk, position)
      hash.update(chunk)
    }
    return bytes
  }

  function nextArray(reference: unknown): NumberArray {
    const { type, length } = arrayReference.parse(reference)
    const Type = ARRAY_TYPES[type] as Float64ArrayConstructor
    const bytes = length * Type.BYTES_PER_ELEMENT
    if (position + bytes > end) throw damaged(file.name)
    used = Math.ceil(used / 8) * 8
    if (used + bytes > block.byteLength) {
      block = new SharedArrayBuffer(Math.max(bytes, Math.min(end - position, BLOCK_BYTES)))
      used = 0
    }
    const array = new Type(block, used, length)
    used += fill(bytesIn(array)).length
    return array
  }

  if (headerBytes + manifestBytes > end) throw damaged(file.name)
  const manifest = fill(Buffer.alloc(headerBytes + manifestBytes)).toString('utf8', headerBytes)
  try {
    const contents = fromJson(manifest, nextArray)
    if (position !== end || !hash.digest().equals(file.read(end, DIGEST_BYTES))) throw damaged(file.name)
    return contents
  } catch (error) {
    throw error instanceof SyntaxError || error instanceof z.ZodError ? damaged(file.name) : error
  }
}
