import type { Figure } from './figure'
import type { FigureBlock, Format, TableColumn, TextBlock } from './report'

export const paragraph = (text: string): TextBlock => ({ type: 'text', text })
export const finding = (text: string): TextBlock => ({ type: 'text', text, style: 'finding' })
export const warning = (text: string): TextBlock => ({ type: 'text', text, style: 'warning' })
export const note = (text: string): TextBlock => ({ type: 'text', text, style: 'note' })
export const reference = (text: string): TextBlock => ({ type: 'text', text, style: 'reference' })

/** One figure across the width, or several side by side. */
export const figureBlock = (...figures: Figure[]): FigureBlock => ({ type: 'figures', figures })

export type ColumnOf<Row> = [
  label: string,
  format: Format,
  cell: (row: Row, index: number) => string | number | null | undefined,
  options?: Omit<TableColumn, 'label' | 'format' | 'values'>,
]

/** A table's columns from records. `false` in place of a column leaves it out. */
export function columnsFrom<Row>(rows: readonly Row[], columns: (ColumnOf<Row> | false)[]): TableColumn[] {
  return columns
    .filter((column) => column !== false)
    .map(([label, format, cell, options]) => ({
      label,
      format,
      values: rows.map((row, index) => cell(row, index) ?? null),
      ...options,
    }))
}
