import { finding, note, warning } from '../../../report/blocks'
import { formatChance, formatCount, formatPercent, listNames } from '../../../report/format'
import type { Block } from '../../../report/report'
import { modelOf } from '../../process/rows'
import { accuracyOf, checksOf } from '../../sections/summaries'
import { explainedSentence, LITTLE_EXPLAINED } from '../../sections/wording'
import { CHAINS } from '../chains'
import { intervalOf } from '../relevance'
import type { Estimate } from '../summary'
import { convergenceWarning, formatRHat, inputsBy, mayMatter, namesOf, worstOf, type Context } from './wording'

/** An input is named if its share is credibly above this. */
const CLEAR_SHARE = 0.01

/** “Of 20 inputs, 3 clearly matter for y”, “Both inputs matter for y”. */
function matter({ sample }: Context, count: number, how: string): string {
  const total = sample.predictors.length
  const all = ['The predictor', 'Both predictors'][total - 1] ?? `All ${formatCount(total, 'predictor')}`
  const subject = count === total ? all : `Of ${formatCount(total, 'predictor')}, ${count || 'none'}`
  return [subject, how, count > 1 ? 'matter' : 'matters', 'for', sample.response.name].filter(Boolean).join(' ')
}

function selectedSentences(context: Context, inclusion: Estimate[]): string[] {
  const { fit, sample, analysis } = context
  const ranked = inputsBy(context, (j) => inclusion[j].probability + fit.relevance.shares[j] / 1e3)
  const selected = ranked.filter((j) => inclusion[j].probability > 0.5)
  const open = ranked.filter((j) => mayMatter(fit, j) && inclusion[j].probability <= 0.5)
  const withChances = (inputs: number[]): string =>
    listNames(namesOf(context, inputs).map((name, k) => `${name} (${formatChance(inclusion[inputs[k]].probability)})`))
  // A linear trend holds every input, so selection is then of what the trend misses.
  const beyond = analysis.trend === 'linear' ? ' beyond a straight line' : ''
  const empty = fit.sets!.find(({ inputs }) => inputs.length === 0)?.probability ?? 0
  const each = selected.length > 1 ? 'each ' : ''
  const lead =
    selected.length === 0
      ? `No single predictor is likely to matter for ${sample.response.name}${beyond}. The probability that none does is ${formatChance(empty)}.`
      : selected.every((j) => inclusion[j].probability > 0.99)
        ? `${matter(context, selected.length, '')}${beyond}: ${listNames(namesOf(context, selected))}, ${each}with a probability above 99%.`
        : `${matter(context, selected.length, 'probably')}${beyond}: ${withChances(selected)}.`
  return open.length > 0 ? [lead, `The evidence is open on ${withChances(open)}.`] : [lead]
}

function shrunkSentences(context: Context, explained: number): string[] {
  const { fit, sample, analysis } = context
  const { shares, sharesByInput } = fit.relevance
  if (sample.predictors.length === 1) return []
  const isClear = (j: number): boolean =>
    explained > LITTLE_EXPLAINED && intervalOf(sharesByInput[j], analysis.view.level).lower > CLEAR_SHARE
  const clear = inputsBy(context, (j) => shares[j]).filter(isClear)
  const lead = matter(context, clear.length, 'clearly')
  if (clear.length === 0) return [`${lead}.`]
  const named = listNames(namesOf(context, clear).map((name, k) => `${name} (${formatPercent(shares[clear[k]], 0)})`))
  return [`${lead}, with ${clear.length > 1 ? 'these shares' : 'this share'} of what is explained: ${named}.`]
}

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
    finding([...sentences, explainedSentence(context.sample.response.name, explained)].join(' ')),
    ...(trouble ? [warning(trouble)] : []),
    note(samplingNote(context)),
  ]
}
