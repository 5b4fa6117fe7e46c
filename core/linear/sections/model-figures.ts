import { sumOf } from '../../numeric/arrays'
import { figureBlock } from '../../report/blocks'
import type { Figure } from '../../report/figure'
import { formatNumber } from '../../report/format'
import type { LinearFit } from '../fit'
import { MixtureBuilder } from '../posterior/mixture-builder'
import { addModel, Posterior, type ModelPosterior } from '../posterior/posterior'
import { hasChoice, PLOTTED_TERMS, rankedTerms, type LinearContext, type LinearSection } from './context'
import { probabilityPositive } from './estimates'
import { sentences, termName, termNoun } from './wording'

const MAPPED_MODELS = 30
const MAX_BARS = 42
/** Sizes with less than this share of the likeliest size's probability need no bar. */
const INVISIBLE = 1e-3

/** P(β > 0) − P(β < 0), for the one of `columns` whose sign is surest. */
function surestSign(model: ModelPosterior, columns: number[]): number {
  const places = columns.map((column) => model.columns.indexOf(column)).filter((at) => at >= 0)
  if (places.length === 0) return 0
  const strength = (at: number): number => model.coefficients[at] ** 2 / model.inverseDiagonal[at]
  const at = places.reduce((best, other) => (strength(other) > strength(best) ? other : best))
  const builder = new MixtureBuilder()
  addModel(builder, model, model.coefficients[at], model.inverseDiagonal[at], 0)
  return 2 * probabilityPositive(builder.finish()) - 1
}

function modelMap(context: LinearContext): Figure {
  const { sample, fit } = context
  const average = Posterior.ofAverage(sample, fit)
  const posteriorOf = (model: number[]): ModelPosterior =>
    average.models.find(
      (known) => known.model.length === model.length && known.model.every((term, at) => term === model[at]),
    ) ?? average.refit({ model, weight: 1 })
  const models = fit.ranking.slice(0, MAPPED_MODELS).map(({ model }) => posteriorOf(model))
  const present = new Set(models.flatMap(({ model }) => model))
  const all = rankedTerms(context).filter((term) => present.has(term) || fit.space.free.length <= PLOTTED_TERMS)
  const terms = all.slice(0, PLOTTED_TERMS)
  const columnsOf = (term: number): number[] => fit.space.design.terms[term].columns
  const noun = termNoun(fit)
  return {
    id: 'model-map',
    title: `The top models by ${noun}`,
    caption: sentences(
      `Each column is a model, the most probable first, and a filled cell is a ${noun} that it includes.`,
      'Blue is a positive coefficient and orange a negative one; the fainter the cell, the less sure the sign, and a grey one could be either.',
      terms.some((term) => columnsOf(term).length > 1) && 'A term with several coefficients shows its surest.',
      terms.length < all.length &&
        `Of the ${all.length} ${noun}s in these models, the ${terms.length} most probable are shown.`,
    ),
    x: { label: 'Rank of the model', categories: models.map((_, rank) => String(rank + 1)) },
    y: { categories: terms.map((term) => termName(fit, term)) },
    layers: [
      {
        mark: 'heatmap',
        scale: 'diverging',
        range: [-1, 1],
        valueLabel: 'Sign',
        values: terms.map((term) =>
          models.map((model) => (model.model.includes(term) ? surestSign(model, columnsOf(term)) : null)),
        ),
      },
    ],
  }
}

const meanSize = (probabilities: Float64Array): number =>
  probabilities.reduce((sum, mass, size) => sum + mass * size, 0)

/** All possible sizes if they are few, and else those around the posterior. */
function sizeRange({ prior, posterior }: LinearFit['sizes']): [number, number] {
  const largest = prior.findLastIndex((mass, size) => mass > 0 || posterior[size] > 0)
  if (largest < MAX_BARS) return [0, largest]
  const peak = posterior.reduce((a, b) => Math.max(a, b))
  const isVisible = (mass: number): boolean => mass > INVISIBLE * peak
  const [first, last] = [posterior.findIndex(isVisible), posterior.findLastIndex(isVisible)]
  return [last + 3 < MAX_BARS ? 0 : Math.max(first - 3, 0), Math.min(last + 3, largest)]
}

function sizeFigure(fit: LinearFit): Figure {
  const { prior, posterior } = fit.sizes
  const [first, last] = sizeRange(fit.sizes)
  const width = Math.ceil((last - first + 1) / MAX_BARS)
  const starts = Array.from({ length: Math.ceil((last - first + 1) / width) }, (_, bar) => first + bar * width)
  const binned = (masses: Float64Array): number[] => starts.map((start) => sumOf(masses.subarray(start, start + width)))
  const noun = termNoun(fit)
  return {
    id: 'model-size',
    title: 'Model size',
    caption: sentences(
      `The expected number of ${noun}s${fit.space.held.length > 0 ? ', besides those in every model,' : ''} went from ${formatNumber(meanSize(prior))} before the data to ${formatNumber(meanSize(posterior))} after.`,
      sumOf(binned(prior)) < 0.99 && 'The prior extends beyond the sizes shown.',
    ),
    x: {
      label: `Number of ${noun}s`,
      categories: starts.map((start) => (width > 1 ? `${start}–${start + width - 1}` : String(start))),
    },
    y: { label: 'Probability', min: 0 },
    layers: [
      { mark: 'bars', label: 'Prior', tone: 'muted', values: binned(prior) },
      { mark: 'bars', label: 'Posterior', values: binned(posterior) },
    ],
  }
}

export const modelFiguresSection: LinearSection = {
  id: 'model-map',
  title: 'Model map and size',
  applies: hasChoice,
  build: (context) => [figureBlock(modelMap(context)), figureBlock(sizeFigure(context.fit))],
}
