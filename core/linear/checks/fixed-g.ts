import { formatNumber, formatPercent } from '../../report/format'
import { evidenceOf, nullDf, type SettledLaw } from '../evidence/evidence'
import type { ScoredModel } from '../fit'
import { gLawOf, type GPrior } from '../priors/g-priors'
import { priorSetting } from '../problem'
import { hasChoice, oncePerFit, type LinearContext } from '../sections/context'
import { isNotNull, nullModel } from './chosen-model'

/** A fixed g this many times above both n and the g that suits the data is felt as a penalty on every column. */
const EXCESSIVE_G = 100
export const ZELLNER_SIOW: GPrior = { kind: 'zellner-siow', scale: 1 }

const settingOf = oncePerFit(({ fit }) => priorSetting(fit))

/** The log Bayes factor against the null model, under any prior that needs no tuning. */
export function logBayesFactorUnder(context: LinearContext, prior: GPrior, k: number, r: number): number {
  const { reduction } = context.fit
  const law = gLawOf(prior, settingOf(context)) as SettledLaw
  const log = evidenceOf(law, reduction, k, r).logBayesFactor
  if (!hasChoice(context)) return log + (reduction.logPriorMeanGain ?? 0)
  const base = nullModel(context)
  return log - evidenceOf(law, reduction, base.k, base.r).logBayesFactor
}

/** The g under which the model is most probable, its F statistic less 1. */
export const bestG = ({ fit }: LinearContext, { k, r }: ScoredModel): number =>
  Math.max(((1 - r) * (nullDf(fit.reduction) - k)) / (r * k) - 1, 0)

function lindleyWarning(context: LinearContext, g: number): string | undefined {
  const { fit } = context
  const { rows } = fit.reduction
  // A huge g pushes the good models out of the ranking, but the best of each size is the same under any g.
  const candidates = fit.bestBySize.filter((model) => model.k > 0 && (isNotNull(model) || !hasChoice(context)))
  const weighed = candidates.map((model) => ({
    model,
    log: logBayesFactorUnder(context, ZELLNER_SIOW, model.k, model.r),
  }))
  const [leader] = weighed.sort((a, b) => b.log + b.model.logPrior - (a.log + a.model.logPrior))
  if (!leader) return undefined
  const suited = Math.max(bestG(context, leader.model), rows)
  const isReversed = g > suited && leader.log > Math.log(3) && leader.model.logBayesFactor < 0
  if (!isReversed && g < EXCESSIVE_G * suited) return undefined
  return `The fixed g = ${formatNumber(g)} expects far larger effects than these data show: about ${formatNumber(Math.round(suited))} or less would suit them. Such a g favours small models whatever the data say (the Lindley-Bartlett paradox), so real effects may be dismissed. Zellner-Siow or hyper-g/n avoids this.`
}

function informationWarning(context: LinearContext, g: number): string | undefined {
  const [{ k, r, r2 }] = context.fit.ranking
  // Shrinkage adds (1 − r)/(1 + g) to the share left unexplained. Once that exceeds r, a better fit gains little.
  if (k === 0 || (1 - r) / (1 + g) <= r) return undefined
  return `The fixed g = ${formatNumber(g)} is too small for a fit as good as this one (R² = ${formatPercent(r2, 2)}). Its Bayes factors are near a ceiling that no better fit can raise (the information paradox), so good models are hardly told apart and the intervals are too wide. Zellner-Siow or hyper-g/n avoids this.`
}

/** For a g that the user fixed. */
export function paradoxWarning(context: LinearContext): string | undefined {
  const { g } = context.fit
  if (context.analysis.prior.kind !== 'fixed' || g === undefined) return undefined
  return lindleyWarning(context, g) ?? informationWarning(context, g)
}
