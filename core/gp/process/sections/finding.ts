import { evidenceGrade } from '../../../linear/sections/wording'
import { finding, paragraph, warning } from '../../../report/blocks'
import { formatBayesFactor, formatPercent, listNames } from '../../../report/format'
import type { Block } from '../../../report/report'
import type { GpContext } from '../../method'
import type { Model } from '../../model/model'
import { shapeSentence } from '../../sections/shape'
import { accuracyOf, checksOf, coverageOf, rankedInputs, sharesOf } from '../../sections/summaries'
import { explainedSentence, LITTLE_EXPLAINED } from '../../sections/wording'
import type { ProcessFit } from '../fit'
import { modelOf } from '../rows'
import { approximationName } from './approximation'
import { explainedByLine, linearEvidence } from './rivals'

type Context = GpContext<ProcessFit>

const CLEAR = Math.log(3)
const NOTABLE_SHARE = 0.05
/** Hyperparameters at a peak can explain about this many rows' worth of pure noise. */
const ROWS_EXPLAINED = 25

/** A sentence on a log Bayes factor, from the words for each side and for the question between them. */
function graded(log: number, words: { above: string; below: string; question: string }): string {
  if (Math.abs(log) < CLEAR)
    return `The data hardly tell whether ${words.question} (Bayes factor ${formatBayesFactor(log)}).`
  const side = log > 0 ? words.above : words.below
  return `There is ${evidenceGrade(log)} evidence ${side} (Bayes factor ${formatBayesFactor(Math.abs(log))}).`
}

function verdict(context: Context): string | undefined {
  const { fit, sample, analysis } = context
  if (!fit.evidence) return undefined
  const own = fit.evidence.logBayesFactor
  if (analysis.trend === 'linear') {
    const question = 'the relation is curved'
    return graded(own, { question, above: `that ${question}`, below: 'that the linear trend is enough' })
  }
  const linear = linearEvidence(context)
  if (linear !== undefined && Math.max(own, linear) >= CLEAR) {
    return graded(own - linear, {
      question: 'the Gaussian process is better than the linear model',
      above: 'for the Gaussian process over the linear model',
      below: 'for the linear model over the Gaussian process',
    })
  }
  const [response, inputs] = [
    sample.response.name,
    sample.predictors.length > 1 ? 'these predictors' : sample.predictors[0].name,
  ]
  const question = `${response} depends on ${inputs}`
  return graded(own, { question, above: `that ${question}`, below: `that ${response} does not depend on ${inputs}` })
}

/** Shares of the variance explained in left-out rows. */
interface Explained {
  process: number
  line?: number
}

function leadingInputs(context: Context, model: Model, explained: number): (string | undefined)[] {
  const { inputs, y } = model.problem
  const shares = sharesOf(model, context.runtime)
  const mayBeChance = !context.fit.evidence && explained * y.length < ROWS_EXPLAINED
  const shapeOf = (j: number): string | undefined =>
    mayBeChance ? undefined : shapeSentence(context, model, j, explained * shares[j])
  if (inputs.length < 2) return [shapeOf(0)]
  const leading = rankedInputs(shares).filter((j, rank) => rank === 0 || (rank < 5 && shares[j] >= NOTABLE_SHARE))
  if (leading.length === 0) return []
  const named = listNames(leading.map((j) => `${inputs[j].name} (${formatPercent(shares[j], 0)})`))
  return [
    `The largest ${leading.length > 1 ? 'shares of that come' : 'share of that comes'} from ${named}.`,
    shapeOf(leading[0]),
  ]
}

function howComputed({ fit, analysis }: Context): string {
  const posterior = fit.approximation
    ? `The fit is an approximation, by ${approximationName(fit.approximation)}`
    : 'The posterior is exact'
  if (typeof analysis.hyperparameters === 'object') return `${posterior}, at the hyperparameters given.`
  if (fit.evidence) return `${posterior}, and averaged over sampled hyperparameters.`
  return `${posterior}, at the ${analysis.hyperparameters === 'bayes' ? 'most probable' : 'maximum-likelihood'} hyperparameters.`
}

function cautions(context: Context, explained: Explained): string[] {
  const { fit } = context
  const gain = (fit.evidence?.logBayesFactor ?? 0) - Math.max(linearEvidence(context) ?? 0, 0)
  return [
    gain >= CLEAR &&
      explained.process < Math.max(explained.line ?? 0, 0) - LITTLE_EXPLAINED &&
      'The Bayes factor favours the process, but its predictions are no better. That often means an outlier: see the leave-one-out check.',
    !fit.converged &&
      'The search for the hyperparameters stopped before it settled, so better values may exist. Try another kernel or seed.',
    fit.evidence?.rough &&
      'The hyperparameters are too many to sample well, so the Bayes factor may be too small and the intervals a little narrow. Try selection, or one length scale for all predictors.',
  ].filter((text) => typeof text === 'string')
}

export function processFinding(context: Context): Block[] {
  const model = modelOf(context)
  const checks = checksOf(model, context.runtime)
  const explained = { process: accuracyOf(model, checks).explained, line: explainedByLine(model.problem, checks) }
  const { level } = context.analysis.view
  const sentences = [
    verdict(context),
    explainedSentence(context.sample.response.name, explained.process, explained.line),
    ...(explained.process > LITTLE_EXPLAINED ? leadingInputs(context, model, explained.process) : []),
  ]
  const coverage = `Its ${formatPercent(level)} prediction intervals held ${formatPercent(coverageOf(model, checks, level), 0)} of the left-out rows.`
  return [
    finding(sentences.filter(Boolean).join(' ')),
    ...cautions(context, explained).map(warning),
    paragraph(checks.length > 0 ? `${howComputed(context)} ${coverage}` : howComputed(context)),
  ]
}
