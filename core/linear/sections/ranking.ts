import { logSumExp } from '../../numeric/log-space'
import { columnsFrom, paragraph, type ColumnOf } from '../../report/blocks'
import { formatBayesFactor, formatInteger, formatPercent } from '../../report/format'
import type { Block, ControlsBlock, TableBlock } from '../../report/report'
import type { LinearAnalysis } from '../analysis'
import type { LinearFit, ScoredModel } from '../fit'
import { Posterior } from '../posterior/posterior'
import { coefficientRows, coefficientTable } from './coefficient-table'
import { hasChoice, type LinearContext, type LinearSection } from './context'
import { modelColumn } from './model-column'
import { coefficientsIn } from './shown-posterior'
import { evidenceGrade, listTerms, nullContents, sentences } from './wording'

type View = LinearAnalysis['view']

const SHOWN_MODELS = 10
const BAYES_FACTOR_LABELS = { bf10: 'BF₁₀', bf01: 'BF₀₁', log: 'log BF₁₀' }

/** The log of a model's posterior odds over its prior odds. */
function logOddsChange(ranking: ScoredModel[], rank: number): number {
  const logComplement = (field: 'logPrior' | 'logPosterior'): number => {
    const rest = -Math.expm1(ranking[rank][field])
    // What a dominant model leaves is lost in rounding, but then the next models hold nearly all of it.
    return rest < 1e-7 ? logSumExp(ranking.filter((_, at) => at !== rank).map((model) => model[field])) : Math.log(rest)
  }
  const { logPrior, logPosterior } = ranking[rank]
  return logPosterior - logComplement('logPosterior') - (logPrior - logComplement('logPrior'))
}

const pickedRanks = ({ ranking }: LinearFit, { models }: View): number[] =>
  [...new Set(models)].filter((rank) => rank < ranking.length)

const controlsOf = (view: View): ControlsBlock => ({
  type: 'controls',
  help: 'Click a model for its own coefficients. Tick two for the Bayes factor between them.',
  controls: [
    {
      key: 'against',
      label: 'Compare with',
      input: 'select',
      value: view.against,
      options: [
        { value: 'best', label: 'Most probable model' },
        { value: 'null', label: 'Null model' },
      ],
    },
    {
      key: 'bayesFactor',
      label: 'Bayes factor as',
      input: 'select',
      value: view.bayesFactor,
      options: Object.entries(BAYES_FACTOR_LABELS).map(([value, label]) => ({ value, label })),
    },
  ],
})

function rankingCaption({ fit, analysis: { view } }: LinearContext): string {
  const { ranking, search, space } = fit
  const reference =
    view.against === 'best' ? 'the most probable model' : `the null model, which has ${nullContents(fit)}`
  const share = ranking.reduce((sum, { logPosterior }) => sum + Math.exp(logPosterior), 0)
  const listed = `The ${formatInteger(ranking.length)} most probable models`
  return sentences(
    Number.isNaN(share)
      ? 'P(M) is a model’s probability before the data.'
      : 'P(M) and P(M|data) are a model’s probability before and after the data, and BF M is the factor by which the data changed its odds.',
    {
      bf10: `BF₁₀ is how many times better it predicted the data than ${reference}.`,
      bf01: `BF₀₁ is how many times worse it predicted the data than ${reference}.`,
      log: `Log BF₁₀ is the natural log of how many times better it predicted the data than ${reference}.`,
    }[view.bayesFactor],
    ranking.slice(1, SHOWN_MODELS).some(({ logBayesFactor }) => logBayesFactor > ranking[0].logBayesFactor + 0.01) &&
      'A model can predict better than one ranked above it, because the ranking also counts P(M).',
    space.held.length > 0 && `Every model also holds ${listTerms(fit, space.held)}.`,
    search.method === 'exact' &&
      search.models > ranking.length &&
      `${listed} of ${formatInteger(search.models)} hold ${formatPercent(Math.min(share, 0.99999))} of the probability.`,
    search.method === 'sampled' &&
      (Number.isNaN(share)
        ? `${listed} that the search met are ranked. The probability is spread too thinly to estimate any one’s share; their order and Bayes factors are exact.`
        : `${listed} that the search met are ranked. Their order and Bayes factors are exact, and P(M|data) is an estimate.`),
  )
}

function rankingTable(context: LinearContext): TableBlock {
  const { fit, analysis } = context
  const { ranking } = fit
  const { against, bayesFactor } = analysis.view
  const reference = against === 'best' ? ranking[0].logBayesFactor : 0
  const format = bayesFactor === 'log' ? 'number' : 'bayes-factor'
  const hasProbabilities = !Number.isNaN(ranking[0].logPosterior)
  const names = modelColumn(fit, ranking.length)
  const columns: (ColumnOf<ScoredModel> | false)[] = [
    ['Rank', 'integer', (_, rank) => rank + 1],
    names.column,
    ['P(M)', 'probability', ({ logPrior }) => Math.exp(logPrior), { help: 'The model’s prior probability' }],
    hasProbabilities && [
      'P(M|data)',
      'probability',
      ({ logPosterior }) => Math.exp(logPosterior),
      { bar: true, help: 'The model’s posterior probability' },
    ],
    hasProbabilities && [
      bayesFactor === 'log' ? 'log BF M' : 'BF M',
      format,
      (_, rank) => logOddsChange(ranking, rank),
      { help: 'The model’s posterior odds over its prior odds' },
    ],
    [
      BAYES_FACTOR_LABELS[bayesFactor],
      format,
      ({ logBayesFactor }) => (bayesFactor === 'bf01' ? reference - logBayesFactor : logBayesFactor - reference),
      {
        help: `The Bayes factor between this model (1) and the ${against === 'best' ? 'most probable' : 'null'} model (0)`,
      },
    ],
    ['R²', 'probability', ({ r2 }) => r2, { help: 'The share of variance that least squares explains' }],
  ]
  return {
    type: 'table',
    id: 'models',
    title: 'The most probable models',
    caption: sentences(names.key, rankingCaption(context)),
    columns: columnsFrom(ranking, columns),
    rowLimit: SHOWN_MODELS,
    selection: { key: 'models', ids: [...ranking.keys()], selected: pickedRanks(fit, analysis.view), max: 2 },
  }
}

function comparison(fit: LinearFit, ranks: number[]): string {
  const [better, worse] = ranks.toSorted((a, b) => fit.ranking[b].logBayesFactor - fit.ranking[a].logBayesFactor)
  const [one, other] = [fit.ranking[better], fit.ranking[worse]]
  const log = one.logBayesFactor - other.logBayesFactor
  const logOdds = log + one.logPrior - other.logPrior
  const only = (a: ScoredModel, b: ScoredModel, rank: number): string[] => {
    const terms = a.model.filter((term) => !b.model.includes(term))
    return terms.length > 0 ? [`Only model ${rank + 1} has ${listTerms(fit, terms)}.`] : []
  }
  return sentences(
    `The Bayes factor for model ${better + 1} against model ${worse + 1} is ${formatBayesFactor(log)}: ${evidenceGrade(log)} evidence.`,
    one.logPrior !== other.logPrior &&
      `With their prior probabilities counted, model ${(logOdds >= 0 ? better : worse) + 1} is ${formatBayesFactor(Math.abs(logOdds))} times as probable as the other.`,
    ...only(one, other, better),
    ...only(other, one, worse),
  )
}

function pickedModels(context: LinearContext): Block[] {
  const { sample, fit, analysis } = context
  const ranks = pickedRanks(fit, analysis.view)
  const tables = ranks.map((rank) => {
    const { model } = fit.ranking[rank]
    const rows = coefficientRows(context, coefficientsIn(Posterior.ofModel(sample, fit, model)), false)
    return coefficientTable(context, rows, {
      id: `coefficients-model-${rank + 1}`,
      title: `${analysis.view.standardised ? 'Standardised coefficients' : 'Coefficients'} of model ${rank + 1}`,
      caption: 'These take this one model as true. Their units are those of the table under Coefficients.',
      withInclusion: false,
    })
  })
  return [...(ranks.length === 2 ? [paragraph(comparison(fit, ranks))] : []), ...tables]
}

export const rankingSection: LinearSection = {
  id: 'models',
  title: 'Model ranking',
  viewKeys: ['against', 'bayesFactor', 'models', 'level', 'standardised'],
  applies: hasChoice,
  build: (context) => [controlsOf(context.analysis.view), rankingTable(context), ...pickedModels(context)],
}
