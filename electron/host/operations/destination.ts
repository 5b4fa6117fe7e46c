import { basename } from 'node:path'
import type { Saved } from '../../api'
import type { Session } from '../session'

/** Asks where to save, or in a browser makes a download, and has `write` fill that file. */
export async function saveAs(
  { files, surroundings: { desktop } }: Session,
  suggestion: string,
  write: (path: string) => Promise<void>,
): Promise<Saved> {
  if (!desktop) {
    const { id, name } = await files.scratch(suggestion)
    await write(files.get(id).path)
    return { name, download: `download/${id}` }
  }
  const path = await desktop.chooseDestination(suggestion)
  if (!path) return null
  await write(path)
  return { name: basename(path) }
}
