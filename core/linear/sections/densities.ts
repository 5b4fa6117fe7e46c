import { evenSteps } from '../../numeric/arrays'
import { densityCurve, mixtureInterval } from '../../numeric/student-mixture'
import { paragraph } from '../../report/blocks'
import type { Figure, Layer } from '../../report/figure'
import { formatPercent } from '../../report/format'
import type { Coefficient } from '../posterior/coefficients'
import { transformed } from '../posterior/mixture-builder'
import { standardisers } from './coefficient-table'
import { hasChoice, type LinearSection } from './context'
import { area } from './curves'
import { pageOf } from './paging'
import { coefficientsIn, shownPosterior } from './shown-posterior'
import { sentences } from './wording'

const PER_PAGE = 18
/** Below this inclusion probability a plot is all spike, and among many coefficients is left out. */
const BARE_SPIKE = 0.01
const POINTS = 64
const COVERAGE = 0.998

/** With a spike, the curve's peak is as high as the probability that it holds, so that the two can be compared. */
function densityFigure(
  { name, column, inclusion, givenInclusion }: Coefficient,
  unit: number,
  hasSpike: boolean,
): Figure {
  const slab = transformed(givenInclusion!.mixture, 0, unit)
  const { lower, upper } = mixtureInterval(slab, COVERAGE)
  const x = evenSteps(lower, upper, POINTS)
  const density = densityCurve(slab, x)
  const peak = Math.max(...density) || 1
  const figure = { id: `posterior-${column}`, title: name, x: {} }
  if (!hasSpike) return { ...figure, y: { label: 'Density', min: 0 }, layers: area(x, density) }
  const heights = density.map((value) => (inclusion * value) / peak)
  const spike: Layer = { mark: 'spike', x: 0, probability: 1 - inclusion, tone: 'alert' }
  return { ...figure, y: { label: 'Relative height', min: 0, max: 1.02 }, layers: [...area(x, heights), spike] }
}

export const densitiesSection: LinearSection = {
  id: 'posteriors',
  title: 'Posterior of each coefficient',
  viewKeys: ['coefficientsOf', 'standardised', 'givenInclusion', 'posteriorPage'],
  applies: ({ fit }) => fit.ranking.length > 1 || fit.space.held.length > 0,
  build(context) {
    const { view } = context.analysis
    const { posterior, name } = shownPosterior(context)
    const isAveraged = posterior.isAverage && hasChoice(context)
    const hasSpike = isAveraged && !view.givenInclusion
    const slopes = coefficientsIn(posterior).filter(
      ({ column, givenInclusion }) => column !== undefined && givenInclusion,
    )
    const visible = slopes.filter(({ inclusion }) => inclusion >= BARE_SPIKE)
    const all = hasSpike && slopes.length > PER_PAGE && visible.length > 0 ? visible : slopes
    if (all.length === 0) return [paragraph(`There is no coefficient in ${name} but the intercept.`)]
    if (slopes.length > PER_PAGE) all.sort((a, b) => b.inclusion - a.inclusion)
    const pager = { key: 'posteriorPage', page: view.posteriorPage, size: PER_PAGE, noun: 'coefficients' }
    const { items, blocks } = pageOf(all, pager)
    const units = view.standardised ? standardisers(context.fit) : undefined
    return [
      ...blocks,
      {
        type: 'figures',
        perRow: 3,
        title: `${view.standardised ? 'Standardised coefficients' : 'Coefficients'} of ${name}`,
        caption: sentences(
          hasSpike
            ? 'The spike at zero is the probability that the coefficient is not in the model. The curve shows where it lies if it is, and is as tall as that is probable.'
            : `Each curve is the posterior density of a coefficient${isAveraged ? ', given that it is in the model' : ''}.`,
          isAveraged && 'Two humps mean that its value depends on which other predictors are in.',
          all.length < slopes.length &&
            `Coefficients whose inclusion probability is under ${formatPercent(BARE_SPIKE)} are not drawn.`,
        ),
        figures: items.map((coefficient) => densityFigure(coefficient, units?.[coefficient.column!] ?? 1, hasSpike)),
      },
    ]
  },
}
