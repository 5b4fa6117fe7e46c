import type { Layer } from '../../report/figure'

/** A curve with the area under it shaded. */
export const area = (x: number[], y: number[], label?: string): Layer[] => [
  { mark: 'band', x, lower: x.map(() => 0), upper: y },
  { mark: 'line', x, y, label },
]
