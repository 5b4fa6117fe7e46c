import { formatCount, formatInteger } from '../../../report/format'
import type { GpFitted } from '../../method'
import { CHAINS } from '../chains'
import type { SelectionFit } from '../fit'
import { MAX_RUN_LENGTH } from '../priors'
import { TOLERANCE, type Monitor } from '../summary'

export type Context = GpFitted<SelectionFit>

/** Figures and documents show this many inputs. */
export const SHOWN_INPUTS = 15

/** An input may matter if its inclusion probability, or under a shrinkage prior its share, is above this. */
const WORTH_SHOWING = { probability: 0.2, share: 0.005 }

export const mayMatter = ({ inclusion, relevance }: SelectionFit, input: number): boolean =>
  inclusion ? inclusion[input].probability > WORTH_SHOWING.probability : relevance.shares[input] > WORTH_SHOWING.share

/** Indexes of the sample's predictors, the greatest `by` first. */
export const inputsBy = ({ sample }: Context, by: (input: number) => number): number[] =>
  [...sample.predictors.keys()].sort((a, b) => by(b) - by(a))

export const namesOf = ({ sample }: Context, inputs: number[]): string[] => inputs.map((j) => sample.predictors[j].name)

const QUANTITIES = {
  logLikelihood: 'Log-likelihood',
  g: 'Signal-to-noise ratio g',
  size: 'Number of predictors',
  globalScale: 'Global scale τ',
}

export const monitorName = ({ sample }: Context, { quantity, input }: Monitor): string =>
  quantity === 'theta' ? `θ of ${sample.predictors[input!].name}` : QUANTITIES[quantity]

/** Rounded up, so that a figure beyond a limit never shows as the limit. */
export const formatRHat = (rHat: number): string =>
  rHat < 100 ? (Math.ceil(100 * rHat - 1e-9) / 100).toFixed(2) : 'over 100'

export const worstOf = ({ monitors }: SelectionFit): { rHat: number; effectiveSize: number } => ({
  rHat: Math.max(1, ...monitors.map(({ rHat }) => rHat)),
  effectiveSize: Math.min(...monitors.map(({ effectiveSize }) => effectiveSize)),
})

function disagreement(context: Context): string {
  const { inclusion } = context.fit
  const gapOf = (j: number): number => (inclusion ? inclusion[j].range[1] - inclusion[j].range[0] : 0)
  const [widest] = inputsBy(context, gapOf)
  if (gapOf(widest) <= TOLERANCE.inclusionGap) {
    return `R-hat reaches ${formatRHat(worstOf(context.fit).rHat)}, and should be at most ${TOLERANCE.rHat}`
  }
  const [least, most] = inclusion![widest].range.map((probability) => Math.round(100 * probability))
  return `they put the probability that ${namesOf(context, [widest])[0]} matters anywhere from ${least}% to ${most}%`
}

/** What is wrong with the run and what to do about it, if anything is. */
export function convergenceWarning(context: Context): string | undefined {
  const { fit, analysis } = context
  if (fit.verdict === 'agree') return undefined
  const { runLength = 1 } = analysis.selection
  const remedy =
    runLength < MAX_RUN_LENGTH
      ? `Choose a longer run under “Length of the run”, or fewer predictors.`
      : 'This is the longest run, so choose fewer predictors or another prior.'
  return fit.verdict === 'disagree'
    ? `The ${CHAINS} chains disagree: ${disagreement(context)}. Do not rely on these results yet. ${remedy}`
    : `The chains agree but move slowly: their ${formatCount(CHAINS * fit.run.draws, 'draw')} are worth as few as ${formatInteger(worstOf(fit).effectiveSize)} independent ones, so the figures are rough. ${remedy}`
}
