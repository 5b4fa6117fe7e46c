import { InputError } from '../../../core/errors'
import { exportReport, zipFiles } from '../../../core/report/export'
import type { ExportedFile, ExportOptions } from '../../../core/report/options'
import type { TableBlock } from '../../../core/report/report'
import { tableText } from '../../../core/report/table-text'
import { systemFonts } from '../system-fonts'
import { type PackedSection, unpack } from './packing'
import type { PackedReport } from './reports'

export async function writeReport(packed: PackedReport, options: ExportOptions, zip = false): Promise<ExportedFile[]> {
  const chapters = packed.chapters.map((chapter) => ({ ...chapter, sections: chapter.sections.map(unpack) }))
  const files = await exportReport({ ...packed, chapters }, options, systemFonts)
  return zip ? [{ name: 'tables.zip', bytes: zipFiles(files) }] : files
}

function wholeTable(section: PackedSection, id: string): TableBlock {
  const table = unpack(section).blocks.find((block) => block.type === 'table' && block.id === id)
  if (!table) throw new InputError(`“${section.shown.title}” has no table “${id}”.`)
  return table as TableBlock
}

export const textOfTable = (section: PackedSection, id: string, format: 'cells' | 'latex'): string =>
  tableText(wholeTable(section, id), format)

export const csvOfTable = async (section: PackedSection, id: string): Promise<Uint8Array> =>
  (await import('../../../core/report/sheets/csv')).tableCsv(wholeTable(section, id))
