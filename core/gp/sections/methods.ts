import { cite } from '../../analysis/citation'
import { settingsTable } from '../../analysis/sections/shared'
import { paragraph, reference } from '../../report/blocks'
import { listNames } from '../../report/format'
import { kernelName, kernelPhrase, kernels } from '../kernels/kernels'
import type { Description } from '../method'
import { methodOf } from '../methods'
import { trends, type Trend } from '../options'
import type { GpSection } from './context'

const TREND_WORDS: Record<Trend, string> = {
  constant: 'a constant with a flat prior',
  linear: 'a linear trend with a flat prior',
  none: 'its sample mean',
}

const SUMMARIES =
  'Effects are partial dependences (Friedman 2001), and shares are total effects (Jansen 1999) scaled to sum to 1.'
const SUMMARY_CITATIONS = [
  'Friedman, J. H. (2001). Greedy function approximation: a gradient boosting machine. Annals of Statistics, 29, 1189–1232.',
  'Jansen, M. J. W. (1999). Analysis of variance designs for model output. Computer Physics Communications, 117, 35–43.',
]

export const methodsSection: GpSection = {
  id: 'methods',
  title: 'Settings and methods',
  build(context) {
    const { analysis, sample } = context
    const { kernel, trend, seed } = analysis
    const method = methodOf(analysis)
    const own = method.describe(context)
    const namesOf = (predictors: typeof sample.predictors): string =>
      listNames(
        predictors.map(({ name }) => name),
        30,
      )
    const factors = sample.predictors.filter(({ levels }) => levels)
    const settings: Description['settings'] = [
      ['Response', sample.response.name],
      ['Predictors', namesOf(sample.predictors)],
      ['Factors', namesOf(factors)],
      ['Kernel', kernelName(kernel)],
      ['Trend', trends[trend].label],
      ...own.settings,
      ['Seed', String(seed)],
    ]
    const hasSummaries = !method.locate && sample.predictors.length > 1
    const sentences = [
      `${sample.response.name} was modelled as ${TREND_WORDS[trend]}, plus a Gaussian process with the ${kernelPhrase(kernel)} (${cite(kernels[kernel.kind].citation)}), plus normal noise of constant variance.`,
      factors.length > 0 && !method.locate && 'Any two levels of a factor were taken to be equally far apart.',
      ...own.sentences,
      hasSummaries && SUMMARIES,
    ]
    const citations = new Set([
      kernels[kernel.kind].citation,
      ...own.citations,
      ...(hasSummaries ? SUMMARY_CITATIONS : []),
    ])
    return [
      paragraph(sentences.filter(Boolean).join(' ')),
      settingsTable(settings.filter(([, value]) => value)),
      ...[...citations].sort().map(reference),
    ]
  },
}
