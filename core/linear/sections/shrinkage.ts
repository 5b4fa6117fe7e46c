import { evenSteps } from '../../numeric/arrays'
import { createRandom } from '../../numeric/random'
import { figureBlock, paragraph } from '../../report/blocks'
import type { Figure } from '../../report/figure'
import { formatNumber, formatPercent } from '../../report/format'
import { logBayesFactorAt, nullDf, type SettledLaw } from '../evidence/evidence'
import type { LinearFit } from '../fit'
import { thin } from '../model-set'
import { Posterior, type ModelPosterior } from '../posterior/posterior'
import { shrinkageDensity } from '../priors/g-priors'
import { evidenceTable, settledLaw } from '../problem'
import type { LinearSection } from './context'
import { area } from './curves'
import { sentences } from './wording'

type Density = Extract<SettledLaw, { type: 'density' }>

const POINTS = 100
const MODELS = 128
const BINS = 25
const FIGURE = { id: 'shrinkage', title: 'Prior and posterior of g/(1+g)' }
const AXIS = 'g/(1+g), the share of a least-squares effect that is kept'

/** The posterior mean and SD of u = 1/(1+g). */
function momentsOfU(models: ModelPosterior[]): { mean: number; sd: number } {
  let [total, sum, squares] = [0, 0, 0]
  for (const { weight: modelWeight, nodes } of models) {
    for (const { weight, u } of nodes) {
      total += modelWeight * weight
      sum += modelWeight * weight * u
      squares += modelWeight * weight * u * u
    }
  }
  return { mean: sum / total, sd: Math.sqrt(Math.max(squares / total - (sum / total) ** 2, 0)) }
}

/** At each of `shares`. A prior that depends on a model's size is averaged over the same models as the posterior. */
function densities(fit: LinearFit, law: Density, all: ModelPosterior[], shares: number[]): [number[], number[]] {
  const models = thin(all, MODELS, createRandom(0))
  const total = models.reduce((sum, { weight }) => sum + weight, 0)
  const [df, table] = [nullDf(fit.reduction), evidenceTable(fit)]
  const [prior, posterior] = [shares.map(() => 0), shares.map(() => 0)]
  const priorsBySize = new Map<number, number[]>()
  for (const { weight, columns, r } of models) {
    const k = columns.length
    if (!priorsBySize.has(k)) {
      priorsBySize.set(
        k,
        shares.map((s) => shrinkageDensity(law, s, k + fit.reduction.flatColumns)),
      )
    }
    const logEvidence = table.logWeight(k, r)
    priorsBySize.get(k)!.forEach((density, i) => {
      const logRatio = logBayesFactorAt(shares[i] / (1 - shares[i]), df, k, r) - logEvidence
      prior[i] += (weight / total) * density
      posterior[i] += (weight / total) * Math.exp(Math.log(density) + logRatio)
    })
  }
  return [prior, posterior]
}

/** From zero, unless the posterior crowds towards 1. */
function lowestShare(models: ModelPosterior[]): number {
  const { mean, sd } = momentsOfU(models)
  const reach = Math.max(mean + 7 * sd, 1e-12)
  return reach > 0.5 ? 0 : 1 - reach
}

function densityFigure(fit: LinearFit, law: Density, models: ModelPosterior[], caption: string): Figure {
  const min = lowestShare(models)
  // Both ends are left out, because a prior's density may be infinite there.
  const margin = (1 - min) / POINTS / 4
  const shares = evenSteps(min + margin, 1 - margin, POINTS)
  const [prior, posterior] = densities(fit, law, models, shares)
  return {
    ...FIGURE,
    caption: sentences(
      caption,
      'A posterior near 1 means effects that are large against the noise; one that follows the prior means that the data say little about their size.',
      min > 0 && 'The prior extends to the left of the plot.',
    ),
    x: { label: AXIS, min, max: 1 },
    y: { label: 'Density', min: 0, max: 1.12 * Math.max(...posterior, ...prior.slice(5, -5)) },
    layers: [
      { mark: 'line', label: 'Prior', tone: 'muted', dashed: true, x: shares, y: prior },
      ...area(shares, posterior, 'Posterior'),
    ],
  }
}

function localFigure(models: ModelPosterior[], caption: string): Figure {
  const min = lowestShare(models)
  const step = (1 - min) / BINS
  const total = models.reduce((sum, { weight }) => sum + weight, 0)
  const masses = new Array<number>(BINS).fill(0)
  for (const { weight, nodes } of models) {
    const bin = Math.floor((1 - nodes[0].u - min) / step)
    if (bin >= 0) masses[Math.min(bin, BINS - 1)] += weight / total
  }
  const edges = masses.flatMap((_, bin) => [min + bin * step, min + (bin + 1) * step])
  return {
    ...FIGURE,
    title: 'Posterior of g/(1+g)',
    caption: `${caption} Each model has its own estimate of g, so there is no prior to draw; the spread is that between models.`,
    x: { label: AXIS, min, max: 1 },
    y: { label: 'Probability', min: 0 },
    layers: area(
      edges,
      masses.flatMap((mass) => [mass, mass]),
    ),
  }
}

export const shrinkageSection: LinearSection = {
  id: 'shrinkage',
  title: 'Shrinkage',
  applies: ({ fit }) => settledLaw(fit).type !== 'criterion' && fit.ranking.some(({ k }) => k > 0),
  build({ sample, fit, analysis }) {
    const law = settledLaw(fit)
    const kept = (u: number): string =>
      `${formatPercent(1 - u)} of ${analysis.priorMean ? 'the distance from its prior mean to its' : 'its'} least-squares value`
    if (law.type === 'point') {
      const origin = analysis.prior.kind === 'fixed' ? 'is fixed at' : 'was chosen from the data as'
      const effect = `Within a model, each coefficient keeps ${kept(1 / (1 + law.g))}: that share is g/(1+g).`
      return [paragraph(`The value of g ${origin} ${formatNumber(law.g, 4)} for all models. ${effect}`)]
    }
    // The null model has no coefficient to shrink.
    const models = Posterior.ofAverage(sample, fit).models.filter(({ columns }) => columns.length > 0)
    if (models.length === 0)
      return [paragraph('The null model holds nearly all the probability, so nothing is shrunk.')]
    const caption = `Within a model, a coefficient keeps on average ${kept(momentsOfU(models).mean)}.`
    return [
      figureBlock(law.type === 'density' ? densityFigure(fit, law, models, caption) : localFigure(models, caption)),
    ]
  },
}
