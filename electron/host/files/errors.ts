import { basename } from 'node:path'
import { InputError } from '../../../core/errors'

const CAUSES: Record<string, [cause: string, remedy: string]> = {
  ENOENT: ['it or its folder does not exist', 'Check the name and the folder'],
  ENOTDIR: ['part of its path is a file, not a folder', 'Check the folder'],
  EEXIST: ['a file of that name is in the way', 'Choose another name'],
  EISDIR: ['it is a folder', 'Name a file'],
  ENAMETOOLONG: ['its name is too long', 'Choose a shorter one'],
  EACCES: ['you do not have permission', 'Use another folder, or change the permissions'],
  EPERM: ['it is protected, or open in another program', 'Close it there, or use another name'],
  EBUSY: ['it is open in another program', 'Close it there and try again'],
  EROFS: ['the disk is read-only', 'Use another folder'],
  ENOSPC: ['the disk is full', 'Free some space, or use another disk'],
  EDQUOT: ['your share of the disk is full', 'Free some space, or use another disk'],
  EFBIG: ['it is too large for that disk', 'Use another disk'],
}

/** Turns a failure of the file system into a message for the user, and passes any other error through. */
export function fileError(error: unknown, doing: 'read' | 'written', path: string): unknown {
  if (path.includes('\0')) return new InputError(`${JSON.stringify(path)} cannot be a file’s name. Check the path.`)
  const { code, syscall } = error as NodeJS.ErrnoException
  if (!code || !syscall) return error
  // In JSON, C:\temp\new.csv holds a tab and a line break.
  if (/\p{Cc}/u.test(path))
    return new InputError(`${JSON.stringify(path)} cannot be ${doing}. In a path, write / for each backslash.`)
  const [cause, remedy] = CAUSES[code] ?? [`the system reports ${code}`, 'Check the disk and try again']
  return new InputError(`${code === 'ENOENT' ? path : basename(path)} cannot be ${doing}: ${cause}. ${remedy}.`)
}
