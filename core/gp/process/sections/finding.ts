import { evidenceGrade } from '../../../linear/sections/wording'
import { finding, paragraph, warning } from '../../../report/blocks'
import { formatBayesFactor, formatCount, formatPercent, listNames } from '../../../report/format'
import type { Block } from '../../../report/report'
import type { GpContext } from '../../method'
import type { Model } from '../../model/model'
import { accuracyOf, checksOf, coverageOf, rankedInputs, sharesOf } from '../../sections/summaries'
import type { ProcessFit } from '../fit'
import { modelOf } from '../rows'
import { approximationName } from './approximation'
import { explainedByLine, linearEvidence } from './rivals'

type Context = GpContext<ProcessFit>

const CLEAR = Math.log(3)
const NOTABLE_SHARE = 0.05
/** Below this share of the variance, it says nothing to name the inputs that explain it. */
const LITTLE = 0.02

const graded = (log: number, what: string): string =>
  `There is ${evidenceGrade(log)} evidence ${what} (Bayes factor ${formatBayesFactor(Math.abs(log))}).`

function verdict(context: Context): string | undefined {
  const { fit, sample, analysis } = context
  if (!fit.evidence) return undefined
  const own = fit.evidence.logBayesFactor
  if (analysis.trend === 'linear')
    return graded(own, own > 0 ? 'that the relation is curved' : 'that the linear trend is enough')
  const linear = linearEvidence(context)
  const related = `${sample.response.name} depends on ${sample.predictors.length > 1 ? 'these inputs' : sample.predictors[0].name}`
  if (linear === undefined || Math.max(own, linear) < CLEAR) {
    return graded(own, own > 0 ? `that ${related}` : `against the claim that ${related}`)
  }
  const gain = own - linear
  if (Math.abs(gain) >= CLEAR) {
    return graded(
      gain,
      gain > 0 ? 'for the Gaussian process over the linear model' : 'for the linear model over the Gaussian process',
    )
  }
  return `The data support the Gaussian process and the linear model about equally (Bayes factor ${formatBayesFactor(gain)}).`
}

function accuracy({ sample, runtime }: Context, model: Model, explained: number): string {
  const response = sample.response.name
  if (!(explained > 0.005)) return `The process predicts ${response} in left-out rows no better than its average does.`
  const byLine = explainedByLine(model.problem, checksOf(model, runtime))
  const decimals = explained > 0.99 ? 1 : 0
  const rival =
    byLine === undefined ? '' : `, against ${byLine > 0 ? formatPercent(byLine, decimals) : 'none'} for a linear fit`
  return `The process explains ${formatPercent(explained, decimals)} of the variation of ${response} in left-out rows${rival}.`
}

function leadingInputs({ runtime }: Context, model: Model): string | undefined {
  const { inputs } = model.problem
  if (inputs.length < 2) return undefined
  const shares = sharesOf(model, runtime)
  const leading = rankedInputs(shares).filter((j, rank) => rank === 0 || (rank < 5 && shares[j] >= NOTABLE_SHARE))
  const named = listNames(leading.map((j) => `${inputs[j].name} (${formatPercent(shares[j], 0)})`))
  return `The largest ${leading.length > 1 ? 'shares of that come' : 'share of that comes'} from ${named}.`
}

function howComputed({ fit, analysis }: Context): string {
  const posterior = fit.approximation
    ? `The fit is an approximation, by ${approximationName(fit.approximation)}`
    : 'The posterior is exact'
  if (typeof analysis.hyperparameters === 'object') return `${posterior}, at the hyperparameters given.`
  if (fit.evidence) return `${posterior}, and averaged over sampled hyperparameters.`
  return `${posterior}, at the ${analysis.hyperparameters === 'bayes' ? 'most probable' : 'maximum-likelihood'} hyperparameters.`
}

function cautions({ fit, sample }: Context, { problem }: Model): string[] {
  const constant = problem.inputs.filter(({ scale }) => scale === 0).map(({ name }) => name)
  const copies = sample.rows.length - problem.y.length
  return [
    copies > 0 &&
      `${formatCount(copies, 'row is an exact copy of another, and was', 'rows are exact copies of others, and were')} counted once. Counted again, copies would suggest that there is no noise.`,
    constant.length > 0 &&
      `${listNames(constant)} ${constant.length > 1 ? 'do' : 'does'} not vary in these rows, and played no part.`,
    !fit.converged &&
      'The search for the hyperparameters stopped before it settled, so better values may exist. Try another kernel or seed.',
    fit.evidence?.rough &&
      'The hyperparameters are too many to sample well, so the Bayes factor may be too small and the intervals a little narrow. Try selection, or one length scale for all inputs.',
  ].filter((text) => typeof text === 'string')
}

export function processFinding(context: Context): Block[] {
  const model = modelOf(context)
  const checks = checksOf(model, context.runtime)
  const { explained } = accuracyOf(model, checks)
  const { level } = context.analysis.view
  const sentences = [
    verdict(context),
    accuracy(context, model, explained),
    explained > LITTLE && leadingInputs(context, model),
  ]
  const coverage = `Its ${formatPercent(level)} prediction intervals held ${formatPercent(coverageOf(checks, level), 0)} of the left-out rows.`
  return [
    finding(sentences.filter(Boolean).join(' ')),
    ...cautions(context, model).map(warning),
    paragraph(checks.length > 0 ? `${howComputed(context)} ${coverage}` : howComputed(context)),
  ]
}
