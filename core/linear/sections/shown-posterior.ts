import { formatCount, formatInteger } from '../../report/format'
import type { LinearAnalysis } from '../analysis'
import { NARROW } from '../design/gram'
import { coefficientsOf, type Coefficient } from '../posterior/coefficients'
import { Posterior } from '../posterior/posterior'
import { modelColumns } from '../space'
import { hasChoice, oncePerFit, type LinearContext } from './context'

type Source = LinearAnalysis['view']['coefficientsOf']

export const SOURCE_LABELS: Record<Source, string> = {
  average: 'Model average',
  best: 'Best model',
  median: 'Median-probability model',
  full: 'Full model',
}

/** The posterior whose coefficients, means and residuals the view asks for. */
export interface ShownPosterior {
  source: Source
  /** For the middle of a sentence. */
  name: string
  posterior: Posterior
  /** Why the model average stands in for the model that was asked for. */
  refusal?: string
}

function modelOf({ fit: { space, ranking, inclusion } }: LinearContext, source: Source): number[] {
  if (source === 'best') return ranking[0].model
  return source === 'full' ? space.free : space.free.filter((term) => inclusion[term].posterior >= 0.5)
}

function findPosterior(context: LinearContext, source: Source): ShownPosterior {
  const { sample, fit } = context
  const name = hasChoice(context) ? `the ${SOURCE_LABELS[source].toLowerCase()}` : 'the model'
  if (source === 'average') return { source, name, posterior: Posterior.ofAverage(sample, fit) }
  const model = modelOf(context, source)
  const [columns, limit] = [modelColumns(fit.space, model).length, Math.min(fit.space.maxColumns, NARROW)]
  if (source === 'best' || columns <= limit) return { source, name, posterior: Posterior.ofModel(sample, fit, model) }
  const size = `${formatCount(columns, 'coefficient')}, and one model may have ${formatInteger(limit)} here`
  return {
    ...findPosterior(context, 'average'),
    refusal: `The ${SOURCE_LABELS[source].toLowerCase()} has ${size}. The model average is shown instead.`,
  }
}

const posteriorsOf = oncePerFit(() => new Map<Source, ShownPosterior>())

export function shownPosterior(context: LinearContext): ShownPosterior {
  const source = hasChoice(context) ? context.analysis.view.coefficientsOf : 'average'
  const known = posteriorsOf(context)
  if (!known.has(source)) known.set(source, findPosterior(context, source))
  return known.get(source)!
}

const coefficients = new WeakMap<Posterior, Coefficient[]>()

/** Those of a single model leave out the terms that it lacks. */
export function coefficientsIn(posterior: Posterior): Coefficient[] {
  if (!coefficients.has(posterior)) {
    coefficients.set(
      posterior,
      coefficientsOf(posterior).filter(({ inclusion }) => posterior.isAverage || inclusion > 0),
    )
  }
  return coefficients.get(posterior)!
}
