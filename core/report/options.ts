import { z } from 'zod'

export const exportFormats = {
  pdf: { label: 'PDF', help: 'Ready to send or print, with vector figures.' },
  docx: { label: 'Word', help: 'Text and tables that you can edit.' },
  html: { label: 'Web page', help: 'One file that opens in any browser.' },
  xlsx: { label: 'Excel workbook', help: 'A sheet for each table, with every row at full precision.' },
  csv: { label: 'CSV files', help: 'A file for each table, with every row at full precision.' },
}

/** Also the extension of the files written. */
export type ExportFormat = keyof typeof exportFormats

export const exportOptions = z.strictObject({
  format: z.enum(Object.keys(exportFormats) as ExportFormat[]).default('pdf'),
  paper: z.enum(['a4', 'letter']).default('a4'),
  /** In place of the report's own, unless blank. */
  title: z.string().max(500).optional(),
  author: z.string().max(500).optional(),
  notes: z.string().max(100_000).optional(),
})

export type ExportOptions = z.infer<typeof exportOptions>
export type Paper = ExportOptions['paper']

export interface ExportedFile {
  /** Safe on every file system, and unique among the files of one export. */
  name: string
  bytes: Uint8Array
}

/** Font files installed on this computer, likeliest first. Read only for characters that the bundled font lacks. */
export type SystemFonts = () => Iterable<Uint8Array>
