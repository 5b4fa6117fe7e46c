import { buildSection, fitAnalysis, resultOf } from '../../../core/analysis/run'
import { parseAnalysis } from '../../../core/analysis/schema'
import { readTable } from '../../../core/data/import/read'
import { memorySource } from '../../../core/data/import/source'
import type { Table } from '../../../core/data/table'
import type { Section } from '../../../core/report/report'
import { inlineRuntime } from '../../../core/runtime'

export const runtime = inlineRuntime()

/** Arrays by name, written as a file and read as a user's would be. */
export function fileOf(data, name = 'data.csv') {
  const columns = Object.values<unknown[]>(data)
  const lines = [Object.keys(data), ...columns[0].map((_, i) => columns.map((cells) => cells[i]))]
  return readTable(memorySource(name, Buffer.from(lines.map(String).join('\n'))), {}, runtime)
}

export const analysisOf = (fields) => parseAnalysis({ analysis: 'linear', response: 'y', ...fields })

export function analyse(table: Table, fields = {}, newData?: Table) {
  const analysis = analysisOf(fields)
  const finished = { table, analysis, newData, fit: fitAnalysis(table, analysis, runtime) }
  return {
    result: () => JSON.parse(JSON.stringify(resultOf(finished, runtime))),
    section(id: string) {
      const section = buildSection(id, finished, runtime)
      if (section.error) throw new Error(section.error)
      return section
    },
  }
}

/** A table of the report, as one record for each row. */
export function recordsOf({ blocks }: Section, id: string) {
  const { columns } = blocks.filter((block) => block.type === 'table').find((table) => table.id === id)!
  const record = (row) => JSON.stringify(Object.fromEntries(columns.map(({ label, values }) => [label, values[row]])))
  return Array.from({ length: columns[0].values.length }, (_, row) => JSON.parse(record(row)))
}

export const textOf = ({ blocks }: Section) =>
  blocks.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n')

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length

export const standardError = (values, centre = mean(values)) =>
  Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1))

/** The given rows of arrays by name. */
export const rowsOf = (data, rows) =>
  Object.fromEntries(Object.entries<unknown[]>(data).map(([name, cells]) => [name, [...rows].map((row) => cells[row])]))
