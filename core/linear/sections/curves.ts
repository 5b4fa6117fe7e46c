import type { Layer } from '../../report/figure'

export const evenSteps = (from: number, to: number, count: number): number[] =>
  Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1))

/** Steps that are even on a log axis. */
export const geometricSteps = (from: number, to: number, count: number): number[] =>
  evenSteps(Math.log(from), Math.log(to), count).map(Math.exp)

/** A curve with the area under it shaded. */
export const area = (x: number[], y: number[], label?: string): Layer[] => [
  { mark: 'band', x, lower: x.map(() => 0), upper: y },
  { mark: 'line', x, y, label },
]
