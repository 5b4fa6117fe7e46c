import { medianInPlace } from '../../numeric/median'
import type { ColumnOf } from '../../report/blocks'
import type { LinearFit, ScoredModel } from '../fit'
import { modelName } from './wording'

/** Names longer than this many characters wrap, and hide how the models differ. */
const LONG_NAME = 50
const LEADING_MODELS = 10
const MOST_TERMS_SHOWN = 40

/** As “Model 1 + a − b”, unless that is no shorter than the model's own name. */
function asChange(fit: LinearFit, model: number[], maxTerms: number): string {
  const [best, own] = [new Set(fit.ranking[0].model), new Set(model)]
  const added = model.filter((term) => !best.has(term))
  const dropped = [...best].filter((term) => !own.has(term))
  const count = added.length + dropped.length
  if (count === 0 || count + 1 >= model.length || count > maxTerms) return modelName(fit, model, maxTerms)
  const signed = (sign: string, terms: number[]): string[] =>
    terms.map((term) => `${sign}\u00a0${modelName(fit, [term])}`)
  return ['Model\u00a01', ...signed('+', added), ...signed('−', dropped)].join(' ')
}

function areLong(fit: LinearFit): boolean {
  const lengths = fit.ranking.slice(0, LEADING_MODELS).map(({ model }) => modelName(fit, model).length)
  return medianInPlace(Float64Array.from(lengths)) > LONG_NAME
}

/** Names models so that they can be told apart at a glance. */
export function briefNamer(fit: LinearFit, maxTerms: number): (model: number[]) => string {
  const namer = areLong(fit) ? asChange : modelName
  return (model) => namer(fit, model, maxTerms)
}

/** The names of the first `count` models of the ranking, with a sentence for the caption if they are shortened. */
export function modelColumn(fit: LinearFit, count: number): { column: ColumnOf<ScoredModel>; key?: string } {
  const brief = fit.ranking
    .slice(0, count)
    .map(({ model }) => model)
    .map(briefNamer(fit, MOST_TERMS_SHOWN))
  return {
    column: ['Model', 'text', ({ model }) => modelName(fit, model), { brief }],
    key: areLong(fit) ? '“Model 1 + a − b” is model 1 with a and without b.' : undefined,
  }
}
