import type { SectionDefinition } from '../../../analysis/engine'
import { InputError } from '../../../errors'
import { linearAnalysis } from '../../../linear/analysis'
import { fitLinear } from '../../../linear/fit'
import { columnsFrom, figureBlock, finding, note } from '../../../report/blocks'
import type { Figure } from '../../../report/figure'
import { formatChance, formatNumber, listNames } from '../../../report/format'
import type { Block } from '../../../report/report'
import type { GpAnalysis } from '../../analysis'
import type { SelectionFit } from '../fit'
import { priorInclusion } from '../priors'
import { inputsBy, namesOf, SHOWN_INPUTS, type Context } from './wording'

/** Enough for a comparison, and much quicker than the linear analysis's own default. */
const LINEAR_ERROR = 0.01
const MOST_ENUMERATED = 22
/** Probabilities on either side of a half must differ by this much to be called different. */
const GAP = 0.25
const LEAST_ROWS = 8

/** By predictor, under the linear analysis's default priors. A string says why there are none. */
function linearInclusion({ sample, analysis: { seed }, runtime }: Context): number[] | string {
  const search = sample.predictors.length > MOST_ENUMERATED ? 'sampled' : 'auto'
  try {
    const { space, inclusion } = fitLinear(
      sample,
      linearAnalysis.parse({ analysis: 'linear', seed, search, targetError: LINEAR_ERROR }),
      runtime,
    )
    const byName = new Map(space.design.terms.map(({ name }, term) => [name, inclusion[term].posterior]))
    return sample.predictors.map(({ name }) => byName.get(name) ?? 0)
  } catch (error) {
    if (error instanceof InputError) return error.message
    throw error
  }
}

const onlyIn = (first: number, second: number): boolean => first > 0.5 && second < 0.5 && first - second > GAP

function foundBy(process: number, linear: number): string {
  if (onlyIn(process, linear)) return 'Process only'
  if (onlyIn(linear, process)) return 'Linear only'
  return Math.min(process, linear) > 0.5 ? 'Both' : ''
}

function comparison(context: Context, ranked: number[], process: number[], linear: number[]): string {
  const curved = ranked.filter((j) => onlyIn(process[j], linear[j]))
  const straight = ranked.filter((j) => onlyIn(linear[j], process[j]))
  const names = (inputs: number[]): string => listNames(namesOf(context, inputs))
  const highest = (inputs: number[], probabilities: number[]): string =>
    `${inputs.length > 1 ? 'highest ' : ''}probability ${formatChance(Math.max(...inputs.map((j) => probabilities[j])))}`
  const sentences = [
    curved.length > 0 &&
      `The process finds ${names(curved)}, which the linear model misses (${highest(curved, linear)}).`,
    curved.length > 0 && 'Such an effect is often curved, or depends on another predictor: see the effect curves.',
    straight.length > 0 &&
      `The linear model includes ${names(straight)}, which the process leaves out (${highest(straight, process)}).`,
  ]
  const agreement = ranked.some((j) => Math.max(process[j], linear[j]) > 0.5)
    ? 'The process and the linear model broadly agree on which predictors matter.'
    : 'Neither the process nor the linear model singles out a predictor.'
  return sentences.filter(Boolean).join(' ') || agreement
}

function inclusionFigure(context: Context, shown: number[], process: number[], linear?: number[]): Figure {
  return {
    id: 'gp-inclusion',
    title: 'Probability that each predictor matters',
    caption:
      linear &&
      'A long bar for the process beside a short one for the linear model marks an effect that a straight line misses.',
    x: { label: 'Inclusion probability', min: 0, max: 1 },
    y: { categories: namesOf(context, shown) },
    layers: [
      { mark: 'bars', label: 'Gaussian process', tone: 'accent', values: shown.map((j) => process[j]) },
      ...(linear
        ? [{ mark: 'bars', label: 'Linear model', tone: 'muted', values: shown.map((j) => linear[j]) } as const]
        : []),
      { mark: 'rule', axis: 'x', at: 0.5 },
    ],
  }
}

function build(context: Context): Block[] {
  const { fit, sample } = context
  const inclusion = fit.inclusion!
  const process = inclusion.map(({ probability }) => probability)
  const found = linearInclusion(context)
  const linear = typeof found === 'string' ? undefined : found
  // What the process selects comes first, by its share. The rest go by whichever model gives them more.
  const ranked = inputsBy(context, (j) =>
    process[j] > 0.5 ? 2 + process[j] + fit.relevance.shares[j] / 1e3 : Math.max(process[j], linear?.[j] ?? 0),
  )
  const noticeable = ranked.filter((j) => Math.max(process[j], linear?.[j] ?? 0) > 0.1).length
  const shown = Math.min(noticeable + 3, SHOWN_INPUTS)
  return [
    linear
      ? finding(comparison(context, ranked, process, linear))
      : note(`There is no linear model to compare with. ${found}`),
    figureBlock(inclusionFigure(context, ranked.slice(0, shown), process, linear)),
    {
      type: 'table',
      id: 'gp-inclusion',
      title: 'Inclusion probabilities',
      caption: `The probability that a predictor matters, given the data. Under the process it was ${formatNumber(priorInclusion(fit.candidates.length), 2)} for each before the data.${linear ? ' The linear model has the default priors of a linear analysis, which are more lenient when the rows outnumber the predictors. Predictors in bold are found by the process alone.' : ''}`,
      rowLimit: Math.max(shown, LEAST_ROWS, process.filter((probability) => probability > 0.5).length),
      marked: ranked.flatMap((j, row) => (linear && onlyIn(process[j], linear[j]) ? [row] : [])),
      columns: columnsFrom(ranked, [
        ['Predictor', 'text', (j) => sample.predictors[j].name],
        ['Gaussian process', 'probability', (j) => process[j], { bar: true }],
        [
          'MC error',
          'number',
          (j) => inclusion[j].error,
          { decimals: 4, help: 'The Monte Carlo standard error of the process’s probability.' },
        ],
        !!linear && ['Linear model', 'probability', (j) => linear[j], { bar: true }],
        !!linear && ['Found by', 'text', (j) => foundBy(process[j], linear[j])],
      ]),
    },
  ]
}

export const inclusionSection: SectionDefinition<GpAnalysis, SelectionFit> = {
  id: 'gp-inclusion',
  title: 'Which predictors matter',
  applies: ({ fit }) => fit.inclusion !== undefined,
  build,
}
