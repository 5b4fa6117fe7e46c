import type { Sample } from '../../analysis/sample'
import { dot } from '../../numeric/dense'
import { createRandom } from '../../numeric/random'
import { mixtureMoments, type Mixture } from '../../numeric/student-mixture'
import { posteriorDf } from '../evidence/evidence'
import type { LinearFit } from '../fit'
import { thin, unpackModels, type WeightedModel } from '../model-set'
import { evidenceTable, settledLaw } from '../problem'
import type { Moments } from '../search'
import { modelColumns } from '../space'
import { calibrated, MixtureBuilder, transformed } from './mixture-builder'
import { Neighbourhood, type Neighbour } from './neighbourhood'
import { shrinkageNodes, type ShrinkageNodes } from './shrinkage'

/**
 * One model of a mixture, on the reduced scale. Given a node, with s = 1 − u, σ² is inverse gamma (df/2, (u + s r)/2)
 * and β is normal (s β̂, s σ² (X'X)⁻¹).
 */
export interface ModelPosterior extends WeightedModel, Neighbour {
  df: number
  nodes: ShrinkageNodes
}

/** A posterior in the data's units. Where a variance is infinite, so is `sd`. */
export interface Estimate {
  mean: number
  sd: number
  mixture: Mixture
}

/** `intercept` · (the fit at the columns' means) + Σ `multipliers` · β, in the data's units. */
export interface Combination {
  intercept: 0 | 1
  multipliers: Float64Array
}

/** A combination as `shift` + unit · (`free`'β + noise), where the noise has `variance` times σ². */
export interface Reduced {
  shift: number
  free: Float64Array
  variance: number
}

/** The fit at one row of the design matrix. */
export const fitAt = ({ reduction }: Pick<LinearFit, 'reduction'>, row: Float64Array): Combination => ({
  intercept: 1,
  multipliers: row.map((value, j) => value - reduction.scaling.means[j]),
})

export function reduceCombination(
  { reduction }: Pick<LinearFit, 'reduction'>,
  { intercept, multipliers }: Combination,
): Reduced {
  const { scaling, flat, response, priorMean, rows } = reduction
  const free = multipliers.map((value, j) => (scaling.norms[j] > 0 ? value / scaling.norms[j] : 0))
  const onFlat = flat.columns.map((column) => free[column])
  let variance = intercept / rows
  onFlat.forEach((value, f) => {
    variance += value * dot(onFlat, flat.inverse.subarray(f * onFlat.length))
    flat.loadings[f].forEach((loading, j) => (free[j] -= value * loading))
  })
  const shift =
    intercept * response.mean + dot(multipliers, priorMean) + response.unit * dot(onFlat, response.flatCoefficients)
  return { shift, free, variance }
}

/** Adds a model's posterior of a quantity with this least-squares estimate, leverage and noise, in units of σ². */
export function addModel(
  builder: MixtureBuilder,
  model: ModelPosterior,
  estimate: number,
  leverage: number,
  noise: number,
): void {
  for (const { weight, u } of model.nodes) {
    const s = 1 - u
    builder.add(model.weight * weight, s * estimate, ((u + s * model.r) * (s * leverage + noise)) / model.df, model.df)
  }
}

/** The posterior of the model average or of one model, from which any linear combination can be estimated. */
export class Posterior {
  readonly models: ModelPosterior[]
  readonly refit: (model: WeightedModel) => ModelPosterior
  /** Absent if the search was sampled, or the variance is infinite. */
  readonly moments?: Moments
  private readonly neighbourhood: Neighbourhood

  /** With `average`, the models stand for the fit's whole posterior. */
  private constructor(
    sample: Sample,
    readonly fit: LinearFit,
    models: WeightedModel[],
    readonly isAverage: boolean,
  ) {
    const { reduction, space } = fit
    const law = settledLaw(fit)
    const base = isAverage ? fit.ranking[0] : models[0]
    this.neighbourhood = new Neighbourhood(sample, reduction, modelColumns(space, base.model))
    const nodesOf = shrinkageNodes(law, reduction, evidenceTable(fit))
    this.refit = ({ model, weight }) => {
      const { columns, coefficients, inverseDiagonal, r, aliased, changes, block } = this.neighbourhood.fit(
        modelColumns(space, model),
      )
      const [df, nodes] = [posteriorDf(law, reduction, columns.length), nodesOf(columns.length, r, weight)]
      return { model, weight, columns, coefficients, inverseDiagonal, r, aliased, changes, block, df, nodes }
    }
    this.models = models.map(this.refit)
    if (isAverage && this.models.every(({ df }) => df > 2)) this.moments = fit.moments
  }

  private static readonly averages = new WeakMap<LinearFit, Posterior>()

  /** `maxModels` trades the precision of intervals for speed. */
  static ofAverage(sample: Sample, fit: LinearFit, maxModels = Infinity): Posterior {
    if (maxModels < fit.mixture.weights.length) {
      return new Posterior(sample, fit, thin(unpackModels(fit.mixture), maxModels, createRandom(0)), true)
    }
    if (!this.averages.has(fit)) this.averages.set(fit, new Posterior(sample, fit, unpackModels(fit.mixture), true))
    return this.averages.get(fit)!
  }

  /** `model` must have no more than `space.maxColumns` columns. Aliased ones are left out, and listed in `models[0]`. */
  static ofModel(sample: Sample, fit: LinearFit, model: number[]): Posterior {
    return new Posterior(sample, fit, [{ model, weight: 1 }], false)
  }

  /** One estimate for each of `noises`: an independent error, with that variance over σ², is added to the combination. */
  estimates(combination: Combination, noises: number[]): Estimate[] {
    const { shift, free, variance } = reduceCombination(this.fit, combination)
    const { estimates, leverages } = this.neighbourhood.project(this.models, free)
    const { unit } = this.fit.reduction.response
    const exact = this.exactMoments(free)
    return noises.map((noise) => {
      const builder = new MixtureBuilder()
      this.models.forEach((model, i) => addModel(builder, model, estimates[i], leverages[i], variance + noise))
      let mixture = builder.finish()
      if (exact) mixture = calibrated(mixture, exact.mean, exact.variance + (variance + noise) * exact.noise)
      const { mean, sd } = mixtureMoments(mixture)
      return { mean: shift + unit * mean, sd: unit * sd, mixture: transformed(mixture, shift, unit) }
    })
  }

  estimate(combination: Combination): Estimate {
    return this.estimates(combination, [0])[0]
  }

  /** The mean alone, by far the quickest way to many fitted values: the intercept at the means, and the slopes. */
  meanCoefficients(): { intercept: number; slopes: Float64Array } {
    const { scaling, flat, response, priorMean } = this.fit.reduction
    const reduced = new Float64Array(priorMean.length)
    if (this.moments) this.moments.columns.forEach((column, a) => (reduced[column] = this.moments!.mean[a]))
    else {
      for (const { weight, nodes, columns, coefficients } of this.models) {
        const shrinkage = nodes.reduce((sum, node) => sum + node.weight * (1 - node.u), 0)
        columns.forEach((column, a) => (reduced[column] += weight * shrinkage * coefficients[a]))
      }
    }
    const onFlat = flat.loadings.map((loading, f) => response.flatCoefficients[f] - dot(loading, reduced))
    flat.columns.forEach((column, f) => (reduced[column] = onFlat[f]))
    const slopes = reduced.map(
      (value, j) => priorMean[j] + (value === 0 ? 0 : (value * response.unit) / scaling.norms[j]),
    )
    return { intercept: response.mean, slopes }
  }

  private exactMoments(free: Float64Array): { mean: number; variance: number; noise: number } | undefined {
    if (!this.moments) return undefined
    const { columns, mean, covariance, noiseVariance } = this.moments
    const c = columns.map((column) => free[column])
    const variance = c.reduce((sum, value, a) => sum + value * dot(c, covariance.subarray(a * c.length)), 0)
    return { mean: dot(c, mean), variance, noise: noiseVariance }
  }
}
