import { randomBytes } from 'node:crypto'
import { constants } from 'node:fs'
import { access, chmod, mkdir, open, readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { InputError } from '../../../core/errors'
import type { ExportedFile } from '../../../core/report/options'
import { isRunning } from '../processes'
import { fileError } from './errors'

const DRAFT = /^\.marginalia-(\d+)-[0-9a-f]+\.draft$/

async function flushToDisk(path: string, flags: 'r' | 'r+'): Promise<void> {
  const file = await open(path, flags)
  await file.sync().finally(() => file.close())
}

/** Removes the drafts that a killed program left in a folder. */
async function sweep(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const owner = DRAFT.exec(name)?.[1]
    if (owner && !isRunning(Number(owner))) await rm(join(folder, name), { force: true })
  }
}

/** Has `write` fill a draft beside `path`, and swaps it in once it is on disk, so that a failure leaves the old file. */
export async function replaceFile(path: string, write: (draft: string) => Promise<unknown>): Promise<void> {
  const target = await realpath(path).catch(() => path)
  const draft = join(dirname(target), `.marginalia-${process.pid}-${randomBytes(6).toString('hex')}.draft`)
  try {
    const old = await stat(target).catch(() => undefined)
    if (old && !old.isFile()) throw new InputError(`${basename(path)} is a folder or a device. Name a file to write.`)
    if (old) await access(target, constants.W_OK)
    await writeFile(draft, '', { flag: 'wx', mode: old ? 0o600 : 0o666 })
    await write(draft)
    await flushToDisk(draft, 'r+')
    // Some disks, such as memory sticks, have no permissions to copy.
    if (old) await chmod(draft, old.mode).catch(() => {})
    await rename(draft, target)
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {})
    throw fileError(error, 'written', path)
  }
  // The swap must outlast a power cut before the autosave goes. Windows cannot flush a folder.
  await flushToDisk(dirname(target), 'r').catch(() => {})
  await sweep(dirname(target)).catch(() => {})
}

export const saveFile = (path: string, contents: string | Uint8Array): Promise<void> =>
  replaceFile(path, (draft) => writeFile(draft, contents))

export async function makeFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch((error) => Promise.reject(fileError(error, 'written', folder)))
}

export async function saveFiles(folder: string, files: ExportedFile[]): Promise<void> {
  await makeFolder(folder)
  await Promise.all(files.map(({ name, bytes }) => saveFile(join(folder, name), bytes)))
}
