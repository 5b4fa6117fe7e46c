import type { Report, TableBlock } from '../report'
import type { SheetCell } from './columns'

export interface ListedTable {
  table: TableBlock
  /** Tells apart the tables of several analyses, as in “2 ”. Empty if there is only one. */
  prefix: string
}

export const listTables = ({ chapters }: Report): ListedTable[] =>
  chapters.flatMap(({ sections }, k) =>
    sections
      .flatMap((section) => section.blocks)
      .filter((block) => block.type === 'table')
      .map((table) => ({ table, prefix: chapters.length > 1 ? `${k + 1} ` : '' })),
  )

/** What a spreadsheet says beside its tables, as label and text: where they came from, and what to beware of. */
export function aboutRows({ title, author, notes, provenance, chapters }: Report): SheetCell[][] {
  const remarks = chapters.flatMap((chapter) => [
    ['Analysis', chapter.title],
    ['Notes', chapter.notes],
    ...chapter.sections.flatMap((section) => [
      [`Not computed: ${section.title}`, section.error],
      ...section.blocks
        .filter((block) => block.type === 'text')
        .filter(({ style }) => style === 'finding' || style === 'warning')
        .map(({ style, text }) => [style === 'finding' ? 'Finding' : 'Warning', text]),
    ]),
  ])
  const facts = provenance.map(({ label, value }) => [label, value])
  return [['Title', title], ['Author', author], ['Notes', notes], ...facts, ...remarks].flatMap(([label, text]) =>
    text ? text.split('\n').map((line, k) => [k ? null : label!, line]) : [],
  )
}
