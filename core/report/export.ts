import { zipSync } from 'fflate'
import { InputError } from '../errors'
import { type ExportedFile, exportFormats, type ExportOptions, type SystemFonts } from './options'
import type { Report } from './report'

/** One file, or for CSV one for each table. */
export async function exportReport(
  report: Report,
  options: ExportOptions,
  systemFonts: SystemFonts,
): Promise<ExportedFile[]> {
  void [report, systemFonts]
  throw new InputError(`${exportFormats[options.format].label} cannot be written yet.`)
}

/** Several files as one, for a browser's download. */
export const zipFiles = (files: ExportedFile[]): Uint8Array =>
  zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])), { level: 1 })
