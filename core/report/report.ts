import type { Figure } from './figure'

/**
 * How a column's numbers are shown; spreadsheets always get full precision. A `bayes-factor` column holds natural
 * logs and shows their exponentials, so that none overflows.
 */
export type Format = 'text' | 'integer' | 'number' | 'probability' | 'percent' | 'bayes-factor'

export interface TableColumn {
  label: string
  format: Format
  /** NaN and null are shown as blank. */
  values: (string | number | null)[] | Float64Array
  /** Shorter text that the screen and documents show in place of `values`. */
  brief?: string[]
  /** A tooltip for the header. */
  help?: string
  /** Of a `number` or `probability` column whose digits should follow its uncertainty. By row, where the rows' units differ. */
  decimals?: number | (number | undefined)[]
  /** Draws a small bar behind each probability. */
  bar?: boolean
  /** Rows whose probability is 0 or 1 by construction, as a forced term's. Others show as “< 0.001” or “> 0.999”. */
  certain?: number[]
  /** Rows whose Bayes factor is known only to be further from 1 than the value given. */
  bounded?: number[]
}

export interface TableBlock {
  type: 'table'
  /** Unique in the analysis; names the table's CSV file. */
  id: string
  title: string
  /** How to read it. */
  caption: string
  columns: TableColumn[]
  /** Rows to set in bold, such as those whose conclusion changed. */
  marked?: number[]
  /** Documents and the screen's first page show this many rows and say so. Spreadsheets get all. */
  rowLimit?: number
  /** For the numbers behind a figure: in CSV and Excel, but not on screen or in documents. */
  sheetsOnly?: boolean
  /** On screen, clicking rows writes up to `max` of their `ids` to `view[key]`. */
  selection?: { key: string; ids: number[]; selected: number[]; max: number }
}

export interface FigureBlock {
  type: 'figures'
  /** One fills the width; several share it, `perRow` to a row. */
  figures: Figure[]
  perRow?: 2 | 3
  /** For small multiples, what they show together. */
  title?: string
  /** For small multiples, in place of a caption on each. */
  caption?: string
}

export interface TextBlock {
  type: 'text'
  /** Always plain text. */
  text: string
  style?: 'finding' | 'warning' | 'note' | 'reference'
}

type ControlInput =
  | { input: 'select'; value: string | number; options: { value: string | number; label: string }[] }
  | { input: 'number'; value: number; min?: number; max?: number; step?: number }
  /** As in 2024-01-31. */
  | { input: 'date'; value: string }
  | { input: 'toggle'; value: boolean }

/** Sets `view[key]`, or with `entry` the pair of that name in `view[key]`. */
export type Control = ControlInput & { label: string; key: string; entry?: string }

/** Shown on screen only. */
export interface ControlsBlock {
  type: 'controls'
  controls: Control[]
  /** A line on what can be done here. */
  help?: string
}

export type Block = TextBlock | TableBlock | FigureBlock | ControlsBlock

export interface Section {
  id: string
  title: string
  blocks: Block[]
  /** Why this section alone could not be computed. */
  error?: string
}

/** One analysis, or the comparison of several. */
export interface Chapter {
  title: string
  notes?: string
  sections: Section[]
}

/** Plain data, drawn on the screen and by every writer. */
export interface Report {
  title: string
  author?: string
  notes?: string
  /** The data's name and checksum, its preparation, the date and the version. */
  provenance: { label: string; value: string }[]
  chapters: Chapter[]
}

/** How many of a block's figures stand side by side. */
export const figuresPerRow = ({ figures, perRow }: FigureBlock): number => (figures.length === 1 ? 1 : (perRow ?? 2))
