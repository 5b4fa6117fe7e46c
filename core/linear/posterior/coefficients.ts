import { mixtureMoments, type Mixture } from '../../numeric/student-mixture'
import { designRow } from '../design/columns'
import { modelColumns } from '../space'
import { calibrated, MixtureBuilder, reweighted, transformed } from './mixture-builder'
import { addModel, fitAt, type Estimate, type Posterior } from './posterior'

const INTERCEPT = '(Intercept)'

/** Its mixture counts the point mass at zero. */
export interface Coefficient extends Estimate {
  name: string
  /** Absent for the intercept. */
  term?: number
  column?: number
  /** In this posterior: 0 or 1 for a single model. */
  inclusion: number
  /** Absent if no model here includes it. */
  givenInclusion?: Estimate
}

const estimateOf = (mixture: Mixture): Estimate => ({ ...mixtureMoments(mixture), mixture })

/** Each column's posterior given its inclusion, on the reduced scale. */
function slabs(posterior: Posterior): Map<number, MixtureBuilder> {
  const { space, inclusion } = posterior.fit
  const builders = new Map<number, MixtureBuilder>()
  function add(model: Posterior['models'][number], at: number): void {
    const column = model.columns[at]
    if (!builders.has(column)) builders.set(column, new MixtureBuilder())
    addModel(builders.get(column)!, model, model.coefficients[at], model.inverseDiagonal[at], 0)
  }
  for (const model of posterior.models) for (let at = 0; at < model.columns.length; at++) add(model, at)
  if (!posterior.isAverage) return builders

  // A term too improbable to be in the mixture takes its shape from the best model that has it added.
  const best = posterior.fit.ranking[0].model
  for (const term of space.free) {
    const { columns, parents } = space.design.terms[term]
    if (builders.has(columns[0]) || !(inclusion[term].posterior > 0)) continue
    const family = [...parents.filter((parent) => space.design.terms[parent].role === 'free'), term]
    const widened = [...new Set([...family, ...best])]
    const model = modelColumns(space, widened).length <= space.maxColumns ? widened : family
    const refitted = posterior.refit({ model, weight: 1e-9 })
    refitted.columns.forEach((column, at) => columns.includes(column) && add(refitted, at))
  }
  return builders
}

/** The intercept, which is the fit with every predictor at zero or at its reference level, and then each column. */
export function coefficientsOf(posterior: Posterior): Coefficient[] {
  const { fit, moments } = posterior
  const { design, scaling, response, priorMean } = fit.reduction
  const origin = designRow(design.columns, ({ level }) => (level === undefined ? 0 : NaN))
  const always = (name: string, estimate: Estimate): Coefficient => ({
    name,
    ...estimate,
    inclusion: 1,
    givenInclusion: estimate,
  })
  const builders = slabs(posterior)

  function coefficient(term: number, column: number): Omit<Coefficient, 'term' | 'column'> {
    const { name } = design.columns[column]
    if (design.terms[term].role === 'flat') {
      const multipliers = new Float64Array(design.columns.length)
      multipliers[column] = 1
      return always(name, posterior.estimate({ intercept: 0, multipliers }))
    }
    const spike = (weight: number): Mixture => (weight > 0 ? [{ weight, centre: 0, scale: 0, df: Infinity }] : [])
    let slab = builders.get(column)?.finish()
    if (!slab) return { name, inclusion: 0, ...estimateOf(spike(1)) }
    const { posterior: inclusion, exclusion } = posterior.isAverage
      ? fit.inclusion[term]
      : { posterior: 1, exclusion: 0 }
    if (moments && inclusion > 0) {
      const a = moments.columns.indexOf(column)
      const mean = moments.mean[a] / inclusion
      slab = calibrated(
        slab,
        mean,
        moments.covariance[a * (moments.columns.length + 1)] / inclusion - exclusion * mean * mean,
      )
    }
    slab = transformed(slab, priorMean[column], response.unit / scaling.norms[column])
    const averaged = estimateOf([...spike(exclusion), ...reweighted(slab, inclusion)])
    return { name, inclusion, ...averaged, givenInclusion: estimateOf(slab) }
  }

  return [
    always(INTERCEPT, posterior.estimate(fitAt(fit, origin))),
    ...design.terms.flatMap(({ columns }, term) =>
      columns.map((column) => ({ term, column, ...coefficient(term, column) })),
    ),
  ]
}
