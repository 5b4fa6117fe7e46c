import { zipSync } from 'fflate'
import { fileStem } from './file-names'
import type { ExportedFile, ExportFormat, ExportOptions, SystemFonts } from './options'
import type { Report } from './report'

// Each writer is loaded when first needed: their libraries and fonts would slow every start of the app.
async function writeFile(
  report: Report,
  format: Exclude<ExportFormat, 'csv'>,
  { paper }: ExportOptions,
  systemFonts: SystemFonts,
): Promise<Uint8Array> {
  if (format === 'xlsx') return (await import('./sheets/xlsx')).writeXlsx(report)
  const document = (await import('./document/document')).composeDocument(report, systemFonts)
  if (format === 'pdf') return (await import('./pdf/write')).writePdf(document, paper)
  if (format === 'docx') return (await import('./word/write')).writeWord(document, paper)
  return (await import('./html/write')).writeHtml(document)
}

/** One file, or for CSV one for each table and one about them. */
export async function exportReport(
  original: Report,
  options: ExportOptions,
  systemFonts: SystemFonts,
): Promise<ExportedFile[]> {
  const report = {
    ...original,
    title: options.title?.trim() || original.title,
    author: options.author?.trim() || original.author,
    notes: options.notes?.trim() || original.notes,
  }
  const { format } = options
  if (format === 'csv') return (await import('./sheets/csv')).writeCsv(report)
  const bytes = await writeFile(report, format, options, systemFonts)
  return [{ name: `${fileStem(report.title, 'report')}.${format}`, bytes }]
}

/** Several files as one, for a browser's download. */
export const zipFiles = (files: ExportedFile[]): Uint8Array =>
  zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])), { level: 1 })
