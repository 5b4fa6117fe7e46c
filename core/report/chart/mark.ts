import type { Chart, ChartDataset, LegendItem, Point } from 'chart.js'
import type { Figure } from '../figure'
import type { Surface } from './surface'

export type Direction = 'x' | 'y'

export interface Description {
  title: string
  text: string
}

/** One layer of a figure, as Chart.js draws it. */
export interface Mark {
  dataset: ChartDataset<'line', Point[]> | ChartDataset<'bar', Point[]>
  /** Coordinates that the axes must reach. */
  covers: Record<Direction, number[]>
  /** The direction in which it may run right to the plot's edges. */
  flush?: Direction
  /** Set where it would be cut in half by an axis through its lowest value. */
  floats?: boolean
  legend?: Omit<LegendItem, 'text'>
  /** Draws what Chart.js has no element for, beneath or over all of its elements. */
  paint?(chart: Chart): void
  paintOver?(chart: Chart): void
  /** The tooltip for one element. */
  describe?(index: number): Description
}

export interface MarkContext {
  figure: Figure
  surface: Surface
  colour: string
}

/** A dataset that shows nothing, but gives tooltips somewhere to point. */
export const anchors = (data: Point[]): ChartDataset<'line', Point[]> => ({
  type: 'line',
  data,
  showLine: false,
  pointRadius: 0,
  pointHoverRadius: 0,
})
