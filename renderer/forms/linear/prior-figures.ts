import type { GLaw } from '../../../core/linear/priors/g-priors'
import { sizeProbabilities, type ModelPrior } from '../../../core/linear/priors/model-priors'
import { evenSteps } from '../../../core/numeric/arrays'
import type { Axis, Figure, Layer } from '../../../core/report/figure'

const POINTS = 121
const MOST_BARS = 41

export const steps = (from: number, to: number): number[] => evenSteps(from, to, POINTS)

const line = (x: number[], f: (x: number) => number): Layer => ({ mark: 'line', x, y: x.map(f), tone: 'accent' })

export function area(x: number[], y: number[]): Layer[] {
  const band: Layer = { mark: 'band', x, lower: x.map(() => 0), upper: y, tone: 'accent' }
  return [band, { mark: 'line', x, y, tone: 'accent' }]
}

/** A log axis that holds `g` and the number of rows, with room on either side. */
function gAxis(g: number, rows: number): { axis: Axis; grid: number[] } {
  const from = Math.floor(Math.log10(Math.min(g, rows))) - 2
  const to = Math.ceil(Math.log10(Math.max(g, rows))) + 3
  const axis = { label: 'g (dashed: the number of rows)', log: true, min: 10 ** from, max: 10 ** to }
  return { axis, grid: steps(from, to).map((power) => 10 ** power) }
}

function plotOf(law: GLaw, rows: number): Pick<Figure, 'x' | 'y' | 'layers'> {
  const atRows: Layer = { mark: 'rule', axis: 'x', at: rows, tone: 'muted' }
  switch (law.type) {
    case 'density': {
      const { axis, grid } = gAxis(law.typical, rows)
      // Of log g, so that areas on the log axis are probabilities; for a model of one column, where that matters.
      const density = (g: number): number => (g > (law.lowerBound?.(1) ?? 0) ? g * Math.exp(law.logDensity(g, 1)) : 0)
      return { x: axis, y: { label: 'Density', min: 0 }, layers: [...area(grid, grid.map(density)), atRows] }
    }
    case 'point': {
      const stem: Layer = { mark: 'line', x: [law.g, law.g], y: [0, 1], tone: 'accent' }
      const tip: Layer = { mark: 'points', x: [law.g], y: [1], tone: 'accent' }
      return { x: gAxis(law.g, rows).axis, y: { label: 'Probability', min: 0, max: 1 }, layers: [atRows, stem, tip] }
    }
    case 'tuned': {
      const { axis, grid } = gAxis(1, rows)
      return { x: axis, y: { label: 'Effect kept', min: 0, max: 1 }, layers: [line(grid, (g) => g / (1 + g)), atRows] }
    }
    case 'local': {
      const layers = [line([0, 1, 10], (f) => Math.max(f - 1, 0))]
      return { x: { label: 'F statistic of the model' }, y: { label: 'g', min: 0 }, layers }
    }
    case 'criterion': {
      const layers = [line([0, 10], (columns) => columns * law.penalty)]
      return { x: { label: 'Columns in the model', integer: true }, y: { label: 'Log penalty', min: 0 }, layers }
    }
  }
}

export const gPriorFigure = (law: GLaw, rows: number): Figure => ({
  id: 'prior-on-g',
  title: 'The prior on g',
  ...plotOf(law, rows),
})

export function modelPriorFigure(prior: ModelPrior, freeTerms: number, maxSize?: number): Figure {
  const all = Array.from(sizeProbabilities(prior, freeTerms, maxSize))
  const figure = { id: 'prior-on-size', title: 'The prior on the number of terms', y: { label: 'Probability', min: 0 } }
  const label = 'Terms in the model'
  const peak = all.reduce((a, b) => Math.max(a, b))
  const matters = (probability: number): boolean => probability > peak / 1000
  const [first, last] = all.length > MOST_BARS ? [all.findIndex(matters), all.findLastIndex(matters)] : [0, freeTerms]
  if (last < MOST_BARS) {
    const values = all.slice(0, last + 1)
    const categories = values.map((_, size) => String(size))
    return { ...figure, x: { label, categories }, layers: [{ mark: 'bars', values, tone: 'accent' }] }
  }
  const sizes = [...new Set(steps(first, last).map(Math.round))]
  const heights = sizes.map((size) => all[size])
  return { ...figure, x: { label, integer: true, min: first, max: last }, layers: area(sizes, heights) }
}
