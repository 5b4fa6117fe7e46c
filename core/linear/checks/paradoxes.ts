import { evenSteps, geometricSteps } from '../../numeric/arrays'
import { columnsFrom, figureBlock, paragraph } from '../../report/blocks'
import type { Figure, Layer } from '../../report/figure'
import { formatBayesFactor, formatNumber, formatScientific } from '../../report/format'
import type { ScoredModel } from '../fit'
import { gPriors, type GPrior } from '../priors/g-priors'
import { rSquared } from '../reduction'
import { hasChoice, type LinearContext, type LinearSection } from '../sections/context'
import { gPriorName, sentences } from '../sections/wording'
import { chosenModel, isNotNull, nullModel } from './chosen-model'
import { bestG, logBayesFactorUnder, ZELLNER_SIOW } from './fixed-g'

const POINTS = 80
const MAX_G = 1e100
const LOG_AXIS = 'log₁₀ Bayes factor'
const MIXTURES: GPrior[] = [ZELLNER_SIOW, { kind: 'hyper-g', a: 3 }, { kind: 'hyper-g/n', a: 3 }, { kind: 'robust' }]

const fixed = (g: number): GPrior => ({ kind: 'fixed', g })

interface Subject {
  model: ScoredModel
  /** The fixed g to show: the user's, or else n. */
  g: number
  mixtures: GPrior[]
  /** In base 10, at the model's own fit or at another. */
  log10(prior: GPrior, r?: number): number
}

/** The g above which the null model wins, if the model wins at all. */
function turningPoint(context: LinearContext, { model, log10 }: Subject): number | undefined {
  let [low, high] = [Math.max(bestG(context, model), 1e-3), MAX_G]
  if (log10(fixed(low)) <= 0) return undefined
  if (log10(fixed(high)) > 0) return Infinity
  while (high > 1.0001 * low) {
    const middle = Math.sqrt(low * high)
    if (log10(fixed(middle)) > 0) low = middle
    else high = middle
  }
  return low
}

function againstG(context: LinearContext, subject: Subject, turning?: number): Figure {
  const { model, g, mixtures, log10 } = subject
  const near = 1000 * Math.max(bestG(context, model), context.fit.reduction.rows, g)
  const x = geometricSteps(Math.min(0.1, g / 10), Math.max(near, Math.min(100 * (turning ?? 0), 1e9 * near)), POINTS)
  const ends = [x[0], x.at(-1)!]
  return {
    id: 'bayes-factor-against-g',
    title: 'Bayes factor against g',
    caption: sentences(
      'The solid curve is the Bayes factor against the null model for each fixed g; 2 on the axis means 100. It falls without limit as g grows, so a “vague” prior ends up favouring the null model whatever the data: the Lindley-Bartlett paradox.',
      (turning ?? 0) > ends[1] && 'The evidence here is so strong that this happens only far beyond the plot.',
      'The dashed lines are the mixtures, priors that average over g and so give one value each.',
    ),
    x: { label: 'g', log: true },
    y: { label: LOG_AXIS },
    layers: [
      { mark: 'rule', axis: 'y', at: 0 },
      { mark: 'line', label: 'Fixed g', tone: 0, x, y: x.map((value) => log10(fixed(value))) },
      ...mixtures.map((prior, i): Layer => ({
        mark: 'line',
        label: gPriors[prior.kind].label,
        tone: i + 1,
        dashed: true,
        x: ends,
        y: ends.map(() => log10(prior)),
      })),
      { mark: 'points', label: `g = ${formatNumber(g)}`, tone: 0, x: [g], y: [log10(fixed(g))] },
    ],
  }
}

function againstFit(context: LinearContext, { model, g, mixtures, log10 }: Subject): Figure[] {
  const { reduction } = context.fit
  const unexplained = (r: number): number => r * (reduction.response.unit / reduction.response.norm) ** 2
  const worst = Math.min(hasChoice(context) ? nullModel(context).r : 1, 1 / unexplained(1))
  const nearPerfect = Math.max(Math.min(model.r / 30, 1e-3 / (1 + g)), 1e-16)
  const curves = (shares: number[], place: (r: number) => number): Layer[] => [
    ...[fixed(g), ...mixtures].map((prior, tone): Layer => ({
      mark: 'line',
      label: gPriors[prior.kind].label,
      tone,
      dashed: tone > 0,
      x: shares.map(place),
      y: shares.map((r) => log10(prior, r)),
    })),
    { mark: 'rule', axis: 'x', at: place(model.r) },
  ]
  const close = geometricSteps(nearPerfect, worst, POINTS / 2)
  const whole = [...close, ...evenSteps(worst / POINTS, worst, POINTS / 2)].sort((a, b) => b - a)
  const [ceiling, floor] = [log10(fixed(g), 0), Math.min(log10(fixed(g), worst), 0)]
  const top = Math.max(ceiling, log10(ZELLNER_SIOW), 1)
  return [
    {
      id: 'bayes-factor-against-r2',
      title: 'Any fit',
      caption:
        'What a model of this size would score with a worse or a better fit than its own, which the upright line marks. Under a fixed g even a perfect fit gives only a finite Bayes factor: the information paradox.',
      x: { label: 'R²', max: 1 },
      y: { label: LOG_AXIS, max: top + 0.3 * (top - floor) },
      layers: curves(whole, (r) => rSquared(reduction, r)),
    },
    {
      id: 'bayes-factor-near-perfect',
      title: 'Close to a perfect fit',
      caption:
        'The fit improves towards the left. The fixed g levels off at its ceiling, while the mixtures keep rising.',
      x: { label: '1 − R²', log: true },
      y: { label: LOG_AXIS },
      layers: curves(close, unexplained),
    },
  ]
}

export const paradoxesSection: LinearSection = {
  id: 'paradoxes',
  title: 'Bayes factor against g and R²',
  onDemand: 'How one model’s evidence depends on g, and the two paradoxes of a fixed g.',
  viewKeys: ['checkedModel'],
  applies: (context) => hasChoice(context) || context.fit.ranking[0].k > 0,
  build(context) {
    const { fit } = context
    const { model, blocks } = chosenModel(context, isNotNull)
    const subject: Subject = {
      model,
      g: fit.g ?? fit.reduction.rows,
      mixtures: MIXTURES.map((prior) => (prior.kind === fit.prior.kind ? fit.prior : prior)),
      log10: (prior, r = model.r) => logBayesFactorUnder(context, prior, model.k, r) / Math.LN10,
    }
    const { g, mixtures, log10 } = subject
    const turning = turningPoint(context, subject)
    const priors = [fixed(g), ...mixtures]
    const summary = sentences(
      turning === undefined
        ? 'No fixed g makes the data favour this model much over the null model.'
        : `A fixed g suits this model best near ${formatNumber(bestG(context, model))}, and the same data would favour the null model ${turning < Infinity ? `above g = ${turning < 1e5 ? formatNumber(turning) : formatScientific(turning, 2)}` : 'only at a g of over a hundred digits'}.`,
      `With g = ${formatNumber(g)}, no fit could take its Bayes factor past ${formatBayesFactor(Math.LN10 * log10(fixed(g), 0))}.`,
    )
    return [
      ...blocks,
      paragraph(summary),
      {
        type: 'table',
        id: 'bayes-factor-by-prior',
        title: 'This model’s Bayes factor under each prior',
        caption: 'Each is against the null model.',
        columns: columnsFrom(priors, [
          ['Prior on g', 'text', gPriorName],
          ['BF₁₀', 'bayes-factor', (prior) => Math.LN10 * log10(prior)],
          ['log₁₀ BF₁₀', 'number', (prior) => log10(prior)],
        ]),
      },
      figureBlock(againstG(context, subject, turning)),
      {
        ...figureBlock(...againstFit(context, subject)),
        title: `Bayes factor against R², with a fixed g = ${formatNumber(g)} and with the mixtures`,
      },
    ]
  },
}
