import { buildSection, fitAnalysis, resultOf } from '../../../core/analysis/run'
import { parseAnalysis } from '../../../core/analysis/schema'
import { columnFromTexts } from '../../../core/data/prepare/repair'
import type { Table } from '../../../core/data/table'
import type { Section } from '../../../core/report/report'
import { inlineRuntime } from '../../../core/runtime'

export const runtime = inlineRuntime()

/** Arrays by name, each given the type that it would get in a file. */
export function fileOf(data, name = 'data.csv'): Table {
  const rowCount = Object.values<unknown[]>(data)[0].length
  const place = { source: { name, checksum: '' }, sheetRows: Int32Array.from({ length: rowCount }, (_, i) => i + 2) }
  const columns = Object.entries<unknown[]>(data).map(([column, cells]) => {
    const read = (type?) => columnFromTexts(column, (row) => String(cells[row]), { type }, place)
    const detected = read()
    return detected.kind === 'numeric' ? detected : read(detected.kind)
  })
  return { ...place, rowCount, columns, preparation: [] }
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

/** The given rows of arrays by name. */
export const rowsOf = (data, rows) =>
  Object.fromEntries(Object.entries<unknown[]>(data).map(([name, cells]) => [name, [...rows].map((row) => cells[row])]))
