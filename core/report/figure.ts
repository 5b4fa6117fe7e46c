export interface Axis {
  label?: string
  log?: boolean
  /** Makes the axis categorical: coordinates on it are indexes, and on y the first is at the top. */
  categories?: string[]
  min?: number
  max?: number
  /** Ticks at whole numbers only. */
  integer?: boolean
  /** Coordinates are days since 1970, and are shown as dates. */
  date?: boolean
}

/** A role rather than a colour, so that each theme picks its own. A number indexes a colour-blind-safe palette. */
export type Tone = 'accent' | 'muted' | 'alert' | number

interface LayerBase {
  /** Layers with a label are in the legend. */
  label?: string
  tone?: Tone
}

export type Layer = LayerBase &
  (
    | { mark: 'line'; x: number[]; y: number[]; dashed?: boolean; thin?: boolean }
    | { mark: 'points'; x: number[]; y: number[]; names?: string[]; hollow?: boolean }
    /** The area between two curves. */
    | { mark: 'band'; x: number[]; lower: number[]; upper: number[] }
    /** One bar for each category of whichever axis has them. */
    | { mark: 'bars'; values: number[] }
    /** One point with whiskers for each category of whichever axis has them. */
    | { mark: 'intervals'; values: number[]; lower: number[]; upper: number[] }
    /** A reference line across the plot. */
    | { mark: 'rule'; axis: 'x' | 'y'; at: number }
    /** A point mass: a stem at `x`, whose height is its probability as a share of the plot's height. */
    | { mark: 'spike'; x: number; probability: number }
    /** `values[row][column]`, with null for an empty cell. On an axis without categories, cells span min to max. */
    | {
        mark: 'heatmap'
        values: (number | null)[][]
        scale: 'sequential' | 'diverging'
        valueLabel: string
        range?: [number, number]
      }
  )

/** A figure as data. Its size must not grow with the number of rows or predictors. */
export interface Figure {
  /** Unique in the analysis. */
  id: string
  title: string
  /** How to read it. */
  caption?: string
  x: Axis
  y: Axis
  layers: Layer[]
}

export type LayerOf<Kind extends Layer['mark']> = Extract<Layer, { mark: Kind }>

export const has = ({ layers }: Figure, kind: Layer['mark']): boolean => layers.some(({ mark }) => mark === kind)
