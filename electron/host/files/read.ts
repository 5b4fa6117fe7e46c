import { createHash } from 'node:crypto'
import { closeSync, createReadStream, fstatSync, openSync, readSync } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import type { ByteSource } from '../../../core/data/import/source'
import { InputError } from '../../../core/errors'
import { fileError } from './errors'

/** An upload's name is not the one in its path. */
export interface LocalFile {
  path: string
  name: string
}

export interface OpenFile extends ByteSource {
  /** Fills `target` from `offset` on, as far as the file goes, and returns the number of bytes read. */
  readInto(target: Uint8Array, offset: number): number
}

/** Opens a file for the time of `use`. It blocks, so large files belong in a worker. */
export async function withFile<Result>(
  { path, name }: LocalFile,
  use: (file: OpenFile) => Result | Promise<Result>,
): Promise<Result> {
  let descriptor: number | undefined
  let buffer = Buffer.alloc(0)
  function readInto(target: Uint8Array, offset: number): number {
    let filled = 0
    for (let count = 1; count > 0 && filled < target.length; filled += count) {
      count = readSync(descriptor!, target, filled, target.length - filled, offset + filled)
    }
    return filled
  }
  try {
    descriptor = openSync(path, 'r')
    const status = fstatSync(descriptor)
    if (!status.isFile()) throw new InputError(`${name} is not a file. Choose a spreadsheet or a text file.`)
    const { size } = status
    function read(offset: number, length: number): Uint8Array {
      const available = Math.max(0, Math.min(length, size - offset))
      // SheetJS reads a Buffer much faster than another array of bytes.
      if (buffer.length < available) buffer = Buffer.alloc(available)
      return buffer.subarray(0, readInto(buffer.subarray(0, available), offset))
    }
    return await use({ name, size, checksum: '', read, readInto })
  } catch (error) {
    throw fileError(error, 'read', path)
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

/** SHA-256, in pieces small enough for the main thread. */
export async function checksumOf(path: string, signal?: AbortSignal): Promise<string> {
  const hash = createHash('sha256')
  try {
    await pipeline(createReadStream(path, { highWaterMark: 2 ** 20 }), hash, { signal })
  } catch (error) {
    throw fileError(error, 'read', path)
  }
  return (hash.read() as Buffer).toString('hex')
}
