import { priorInclusion, selectionPrior, SLAB, type SelectionKind } from '../../../core/gp/selection/priors'
import type { Figure } from '../../../core/report/figure'
import { formatChance } from '../../../core/report/format'
import { area, steps } from '../linear/prior-figures'

/** On a log axis, with the density of the log, so that areas are probabilities. */
export function selectionFigure(kind: SelectionKind, predictors: number): Figure {
  const { label, local } = selectionPrior(kind)
  const { mean, sd } = SLAB.theta
  const [from, to] = local ? [-3, 3] : [-4, 2]
  const x = steps(from, to).map((power) => 10 ** power)
  const density = (value: number): number =>
    local
      ? value * Math.exp(local.logDensity(value))
      : Math.exp(-0.5 * ((Math.log(value) - mean) / sd) ** 2) / (sd * Math.sqrt(2 * Math.PI))
  const chance = formatChance(priorInclusion(Math.max(predictors, 1)))
  return {
    id: 'selection-prior',
    title: `${label} prior`,
    x: {
      label: local
        ? 'A predictor’s inverse length scale, relative to τ'
        : `Inverse length scale, if in (chance ${chance})`,
      log: true,
      min: 10 ** from,
      max: 10 ** to,
    },
    y: { label: 'Density', min: 0, max: 0.4 },
    layers: area(x, x.map(density)),
  }
}
