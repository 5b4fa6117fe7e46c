import { parse } from 'node:path'
import { distinctTitles } from '../../../core/analysis/title'
import type { Analysis } from '../../../core/analysis/schema'
import { InputError, within } from '../../../core/errors'
import { formatCount } from '../../../core/report/format'
import type { Chapter, Report } from '../../../core/report/report'
import { version } from '../../../package.json'
import type { AnalysisEntry, AnalysisRequest, CallOptions, DataRef, ExportRequest, TableRequest } from '../../api'
import type { Imported, Tables } from '../tables'
import type { PackedSection } from './packing'
import { isOpen, type Results } from './results'

type PackedChapter = Omit<Chapter, 'sections'> & { sections: PackedSection[] }

export type PackedReport = Omit<Report, 'chapters'> & { chapters: PackedChapter[] }

type Line = Report['provenance'][number]

function sourceLines(label: string, { table, options }: Imported): Line[] {
  const { name, sheet, checksum } = table.source
  const size = `${formatCount(table.rowCount, 'row')}, ${formatCount(table.columns.length, 'column')}`
  const choices = Object.entries(options).map(([option, value]) => `${option} ${JSON.stringify(value)}`)
  return [
    { label, value: `${name}${sheet === undefined ? '' : `, sheet “${sheet}”`} (${size})` },
    { label: 'SHA-256', value: checksum },
    ...(choices.length ? [{ label: 'Import options', value: choices.join('; ') }] : []),
  ]
}

const seedLine = (analyses: Analysis[]): Line => ({
  label: 'Seed',
  value: [...new Set(analyses.map(({ seed }) => seed))].join(', '),
})

/** Gathers results into the one Report that every writer draws. */
export class Reports {
  constructor(
    private readonly tables: Tables,
    private readonly results: Results,
  ) {}

  async build(request: Omit<ExportRequest, 'options'>, call: CallOptions): Promise<PackedReport> {
    const { data, analyses } = request.document
    const entryOf = (id: string): AnalysisEntry => {
      const entry = analyses.find((other) => other.id === id)
      if (!entry) throw new InputError('One of the chosen analyses is no longer in the project. Choose again.')
      return entry
    }
    const compared = request.compare?.map(entryOf) ?? []
    const entries = [...request.chapters.map(({ id }) => entryOf(id)), ...compared]
    if (entries.length === 0) throw new InputError('There is nothing to report. Add or choose an analysis first.')

    const titles = distinctTitles(analyses)
    const chapters: PackedChapter[] = []
    for (const { id, omit } of request.chapters) {
      const { analysis, newData, notes } = entryOf(id)
      const title = titles.get(id)!
      const sections = await within(title, this.chosenSections({ data, analysis, newData }, omit, call))
      chapters.push({ title, notes, sections })
    }
    if (compared.length > 0) {
      const slots = await this.results.compare({ data, analyses: compared }, call)
      chapters.push({ title: 'Comparison', sections: slots.map(({ built }) => built!) })
    }
    const title = `Analysis of ${parse(data.table.name).name}`
    return { title, provenance: await this.provenance(data, entries, call), chapters }
  }

  async sectionOf({ from, section }: TableRequest, call: CallOptions): Promise<PackedSection> {
    if ('analysis' in from) return (await this.results.section(from, section, call)).built
    const built = (await this.results.compare(from, call)).find(({ id }) => id === section)?.built
    if (!built) throw new InputError(`The comparison has no section “${section}”.`)
    return built
  }

  private async chosenSections(request: AnalysisRequest, omit: string[], call: CallOptions): Promise<PackedSection[]> {
    const sections: PackedSection[] = []
    for (const slot of await this.results.sections(request, call)) {
      if (!isOpen(slot, request.analysis) || omit.includes(slot.id)) continue
      sections.push((await this.results.section(request, slot.id, call)).built)
    }
    return sections
  }

  private async provenance(data: DataRef, entries: AnalysisEntry[], call: CallOptions): Promise<Line[]> {
    const { preparation } = (await this.tables.prepared(data, call)).table
    const secondFiles = new Set(entries.flatMap(({ newData }) => (newData ? this.tables.get(newData) : [])))
    return [
      ...sourceLines('Data', this.tables.get(data.table)),
      { label: 'Preparation', value: preparation.join(' ') || 'None' },
      ...[...secondFiles].flatMap((file) => sourceLines('Data to predict', file)),
      seedLine(entries.map(({ analysis }) => analysis)),
      { label: 'Date', value: new Date().toLocaleDateString('en-GB', { dateStyle: 'long' }) },
      { label: 'Software', value: `Marginalia ${version}` },
    ]
  }
}
