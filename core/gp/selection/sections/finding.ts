import { finding, note, warning } from '../../../report/blocks'
import { formatChance, formatCount, formatInteger, formatPercent, listNames } from '../../../report/format'
import type { Block } from '../../../report/report'
import { modelOf } from '../../process/rows'
import { accuracyOf, checksOf } from '../../sections/summaries'
import { CHAINS } from '../chains'
import { intervalOf } from '../relevance'
import type { Estimate } from '../summary'
import { convergenceWarning, formatRHat, inputsBy, mayMatter, namesOf, worstOf, type Context } from './wording'

/** Below this share of the response's variance, it says nothing to name the inputs that explain it. */
const NEGLIGIBLE = 0.02
/** An input is named if its share is credibly above this. */
const CLEAR_SHARE = 0.01

function selectedSentences(context: Context, inclusion: Estimate[]): string[] {
  const { fit, sample } = context
  const ranked = inputsBy(context, (j) => inclusion[j].probability + fit.relevance.shares[j] / 1e3)
  const selected = ranked.filter((j) => inclusion[j].probability > 0.5)
  const open = ranked.filter((j) => mayMatter(fit, j) && inclusion[j].probability <= 0.5)
  const withChances = (inputs: number[]): string =>
    listNames(namesOf(context, inputs).map((name, k) => `${name} (${formatChance(inclusion[inputs[k]].probability)})`))
  const all = formatCount(sample.predictors.length, 'input')
  const openSentences = open.length > 0 ? [`The evidence is open on ${withChances(open)}.`] : []
  if (selected.length === 0) {
    const empty = fit.sets!.find(({ inputs }) => inputs.length === 0)?.probability ?? 0
    return [
      `No single input of the ${formatInteger(sample.predictors.length)} is likely to ${roleOf(context, 'matter')}. The probability that none does is ${formatChance(empty)}.`,
      ...openSentences,
    ]
  }
  const areSure = selected.every((j) => inclusion[j].probability > 0.99)
  const which = areSure
    ? `${listNames(namesOf(context, selected))}, ${selected.length > 1 ? 'each ' : ''}with a probability above 99%`
    : withChances(selected)
  return [
    `Of ${all}, ${selected.length} ${areSure ? '' : 'probably '}${roleOf(context, selected.length > 1 ? 'matter' : 'matters')}: ${which}.`,
    ...openSentences,
  ]
}

/** A linear trend holds every input, so selection is then of what the trend misses. */
const roleOf = ({ analysis, sample }: Context, verb: string): string =>
  `${verb} for ${sample.response.name}${analysis.trend === 'linear' ? ' beyond a straight line' : ''}`

function shrunkSentences(context: Context, explained: number): string[] {
  const { fit, sample, analysis } = context
  const { shares, sharesByInput } = fit.relevance
  const clear = inputsBy(context, (j) => shares[j]).filter(
    (j) => intervalOf(sharesByInput[j], analysis.view.level).lower > CLEAR_SHARE,
  )
  const all = formatCount(sample.predictors.length, 'input')
  if (clear.length === 0 || !(explained > NEGLIGIBLE))
    return [`Of ${all}, none has a clear share in explaining ${sample.response.name}.`]
  const named = listNames(namesOf(context, clear).map((name, k) => `${name} (${formatPercent(shares[clear[k]], 0)})`))
  return [
    `Of ${all}, ${clear.length} clearly ${clear.length > 1 ? 'matter' : 'matters'} for ${sample.response.name}, with ${clear.length > 1 ? 'these shares' : 'this share'} of what is explained: ${named}.`,
  ]
}

const explainedSentence = ({ sample: { response } }: Context, explained: number): string =>
  explained > NEGLIGIBLE
    ? `The process explains ${formatPercent(explained, explained > 0.99 ? 1 : 0)} of the variation of ${response.name} in left-out rows.`
    : `The process predicts ${response.name} in left-out rows hardly better than its average does.`

function samplingNote({ fit, sample }: Context): string {
  const { plan, verdict, inclusion, approximation, distinctRows } = fit
  const error = inclusion?.reduce((most, estimate) => Math.max(most, estimate.error), 0)
  const rows = (distinctRows ?? sample.rows).length
  return [
    `Sampled by ${CHAINS} chains${verdict === 'agree' ? `, which agree (R-hat at most ${formatRHat(worstOf(fit).rHat)})` : ''}.`,
    error !== undefined &&
      `Each probability has a Monte Carlo error of at most ${Math.max(Math.ceil(1000 * error) / 1000, 0.001)}.`,
    plan.approximate &&
      `The sampler used an approximate likelihood${plan.rows < rows ? ` and a random ${formatCount(plan.rows, 'row')}` : ''}.`,
    plan.approximate && `Predictions ${approximation ? 'are approximate too, but' : 'are exact, and'} use all rows.`,
  ]
    .filter(Boolean)
    .join(' ')
}

export function selectionFinding(context: Context): Block[] {
  const { inclusion } = context.fit
  const model = modelOf(context)
  const { explained } = accuracyOf(model, checksOf(model, context.runtime))
  const sentences = inclusion ? selectedSentences(context, inclusion) : shrunkSentences(context, explained)
  const trouble = convergenceWarning(context)
  return [
    finding([...sentences, explainedSentence(context, explained)].join(' ')),
    ...(trouble ? [warning(trouble)] : []),
    note(samplingNote(context)),
  ]
}
