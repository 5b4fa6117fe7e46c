import type { Section } from '../../report/report'

export const ROWS_USED = 'Rows used'

/** As finished results give it in their table of settings. */
export function rowsUsedIn(sections: Section[]): number | undefined {
  const table = sections
    .flatMap(({ blocks }) => blocks)
    .find((block) => block.type === 'table' && block.id === 'settings')
  if (table?.type !== 'table') return undefined
  const [labels, values] = table.columns.map((column) => column.values as string[])
  const count = values[labels.indexOf(ROWS_USED)]
  return count ? Number(count.replaceAll(',', '')) : undefined
}
