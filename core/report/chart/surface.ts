import type { Theme } from './theme'

/** Where a figure is drawn. Lengths are CSS pixels. */
export interface Surface {
  width: number
  height: number
  theme: Theme
  fontFamily: string
  fontSize: number
  /** The width of text in the figure's font. */
  measure(text: string): number
  /** Draws the title within the figure, where there is no heading beside it. */
  titled?: boolean
}

/** Documents and saved figures name Arial, which journals ask for and whose metrics the bundled Arimo shares. */
export const PRINT_FONT = { fontFamily: 'Arial, Arimo, "Liberation Sans", Helvetica, sans-serif', fontSize: 11 }

export const cssFont = ({ fontSize, fontFamily }: Pick<Surface, 'fontSize' | 'fontFamily'>): string =>
  `${fontSize}px ${fontFamily}`
