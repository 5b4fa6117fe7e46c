import { quantileFigure, residualFigure } from '../../analysis/residual-figures'
import { rowNamer } from '../../analysis/rows'
import { meanWeightOf, type Sample } from '../../analysis/sample'
import { figureBlock } from '../../report/blocks'
import type { Posterior } from '../posterior/posterior'
import { fittedValues } from '../predict'
import { type LinearSection } from './context'
import { shownPosterior } from './shown-posterior'

export interface Residuals {
  fitted: Float64Array
  /** Times the root of each row's relative weight, so that all should have one variance. */
  residuals: Float64Array
}

const known = new WeakMap<Posterior, Residuals>()

export function residualsOf(sample: Sample, posterior: Posterior): Residuals {
  if (!known.has(posterior)) {
    const fitted = fittedValues(sample, posterior)
    const [y, weights, usual] = [sample.response.values, sample.weights?.values, meanWeightOf(sample)]
    const residuals = new Float64Array(y.length)
    for (let i = 0; i < y.length; i++) residuals[i] = (y[i] - fitted[i]) * (weights ? Math.sqrt(weights[i] / usual) : 1)
    known.set(posterior, { fitted, residuals })
  }
  return known.get(posterior)!
}

export const residualsSection: LinearSection = {
  id: 'residuals',
  title: 'Residuals',
  viewKeys: ['coefficientsOf'],
  build(context) {
    const { sample, table } = context
    const { posterior, name } = shownPosterior(context)
    const { fitted, residuals } = residualsOf(sample, posterior)
    const nameRow = rowNamer(table)
    const against = residualFigure(fitted, residuals, {
      fitted: `Fitted ${sample.response.name}`,
      residual: sample.weights ? 'Weighted residual' : 'Residual',
      nameOf: (position) => nameRow(sample.rows[position]),
    })
    const title = `${sample.weights ? 'Weighted residuals' : 'Residuals'} of ${name}`
    return [{ ...figureBlock(against, quantileFigure(residuals)), title }]
  },
}
