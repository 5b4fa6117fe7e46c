import { subsample } from '../../../analysis/sample'
import { normaliseLogs } from '../../../numeric/log-space'
import { createRandom, permutation } from '../../../numeric/random'
import { columnsFrom, finding, note } from '../../../report/blocks'
import { formatBayesFactor, formatChance, formatInteger } from '../../../report/format'
import { withStage } from '../../../runtime'
import { kernelName, kernelPhrase, type Kernel } from '../../kernels/kernels'
import type { GpContext } from '../../method'
import type { GpSection } from '../../sections/context'
import { fitProcess, type ProcessFit } from '../fit'
import type { Evidence } from '../integrate'
import { sampleFitted } from '../rows'
import { baselineOf } from './evidence'

const CANDIDATES: Kernel[] = [
  { kind: 'exponential' },
  { kind: 'matern', nu: 1.5 },
  { kind: 'matern', nu: 2.5 },
  { kind: 'squared-exponential' },
]
const MAX_ROWS = 1500

function rankKernels({ sample: all, analysis, fit, runtime }: GpContext<ProcessFit>): {
  rows: number
  ranked: (Evidence & { kernel: Kernel })[]
} {
  const fitted = sampleFitted(all, fit.distinctRows)
  const isCut = fitted.rows.length > MAX_ROWS
  const sample = isCut
    ? subsample(fitted, permutation(fitted.rows.length, createRandom(analysis.seed)).slice(0, MAX_ROWS).sort())
    : fitted
  const byName = new Map([...CANDIDATES, analysis.kernel].map((kernel) => [kernelName(kernel), kernel]))
  const ranked = [...byName.values()].map((kernel, step) => {
    if (kernel === analysis.kernel && fit.evidence && !isCut) return { kernel, ...fit.evidence }
    const trial = { ...analysis, kernel, hyperparameters: 'bayes', approximation: 'exact' } as const
    return {
      kernel,
      ...fitProcess(sample, trial, withStage(runtime, `Trying the ${kernelPhrase(kernel)}`, step / byName.size), {
        keepCopies: true,
      }).evidence!,
    }
  })
  return { rows: sample.rows.length, ranked: ranked.sort((a, b) => b.logBayesFactor - a.logBayesFactor) }
}

export const kernelRankingSection: GpSection<ProcessFit> = {
  id: 'kernels',
  title: 'Kernels ranked by evidence',
  onDemand: 'Fits each kernel, from jagged to smooth, and tells which the data favour.',
  build(context) {
    const { rows, ranked } = rankKernels(context)
    const probabilities = normaliseLogs(ranked.map(({ logBayesFactor }) => logBayesFactor))
    const own = ranked.findIndex(({ kernel }) => kernel === context.analysis.kernel)
    const gap = ranked[0].logBayesFactor - ranked[own].logBayesFactor
    const best = `The ${kernelPhrase(ranked[0].kernel)} has the most evidence (probability ${formatChance(probabilities[0])})`
    const advice =
      own === 0
        ? ', and is the one in use.'
        : `. Its Bayes factor over the ${kernelPhrase(ranked[own].kernel)} in use is ${formatBayesFactor(gap)}, so ${gap > Math.log(10) ? 'consider changing to it' : 'there is little reason to change'}.`
    return [
      finding(best + advice),
      {
        type: 'table',
        id: 'kernels',
        title: 'Evidence for each kernel',
        caption:
          'Each kernel has its hyperparameters integrated out and the same prior probability. The one in use is in bold.',
        marked: [own],
        columns: columnsFrom(ranked, [
          ['Kernel', 'text', ({ kernel }) => kernelName(kernel)],
          ['Probability', 'probability', (_, k) => probabilities[k], { bar: true }],
          ['Against the best', 'bayes-factor', ({ logBayesFactor }) => logBayesFactor - ranked[0].logBayesFactor],
          [`Against ${baselineOf(context.analysis.trend)}`, 'bayes-factor', ({ logBayesFactor }) => logBayesFactor],
          [
            'Error of log',
            'number',
            ({ error }) => error,
            { help: 'The Monte Carlo error of the natural log of the Bayes factor' },
          ],
        ]),
      },
      ...(rows === MAX_ROWS && rows < context.sample.rows.length
        ? [note(`The ranking uses a random ${formatInteger(rows)} of the rows.`)]
        : []),
    ]
  },
}
