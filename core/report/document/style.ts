import { lightTheme } from '../chart/theme'

export const COLOURS = {
  text: lightTheme.text,
  faint: lightTheme.faintText,
  accent: lightTheme.tones.accent,
  accentTint: '#eef4fb',
  bar: '#d5e3f3',
  warning: '#b97d10',
  warningTint: '#fcf6e6',
  rule: '#6d727a',
  hairline: '#e2e2de',
}

export interface TextStyle {
  /** In points, as are the spaces before and after. */
  size: number
  before: number
  after: number
  bold?: boolean
  colour?: string
  /** A tinted panel with a coloured edge. */
  panel?: { edge: string; tint: string }
  /** The indent of every line but the first. */
  hanging?: number
}

export const LINE_SPACING = 1.36

/** The look of PDF and Word documents. */
export const STYLES = {
  title: { size: 21, before: 0, after: 4, bold: true },
  byline: { size: 10, before: 0, after: 4, colour: COLOURS.faint },
  heading1: { size: 15, before: 22, after: 4, bold: true },
  heading2: { size: 12, before: 18, after: 6, bold: true, colour: COLOURS.accent },
  body: { size: 9.5, before: 6, after: 6 },
  finding: { size: 10.5, before: 6, after: 6, panel: { edge: COLOURS.accent, tint: COLOURS.accentTint } },
  warning: { size: 9, before: 6, after: 6, panel: { edge: COLOURS.warning, tint: COLOURS.warningTint } },
  note: { size: 8.5, before: 5, after: 5, colour: COLOURS.faint },
  reference: { size: 8.5, before: 2, after: 2, colour: COLOURS.faint, hanging: 14 },
  label: { size: 9, before: 12, after: 4, bold: true },
  caption: { size: 8, before: 4, after: 10, colour: COLOURS.faint },
  cell: { size: 8.5, before: 0, after: 0 },
  header: { size: 8, before: 0, after: 0, bold: true },
  footer: { size: 7.5, before: 0, after: 0, colour: COLOURS.faint },
} satisfies Record<string, TextStyle>

export const CELL_PADDING = { x: 4.5, y: 1.6 }
export const FACT_LABEL_WIDTH = 100
