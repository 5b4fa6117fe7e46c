import { columnsFrom, figureBlock, paragraph } from '../../report/blocks'
import type { Figure, Layer } from '../../report/figure'
import { formatInteger, formatNumber } from '../../report/format'
import type { TableBlock } from '../../report/report'
import type { LinearFit } from '../fit'
import type { SampledSearch } from '../search'
import type { LinearSection } from './context'
import { termName } from './wording'

/** Below this, an error is rounding, and would stretch a log axis for nothing. */
const SMALLEST_PLOTTED = 1e-6

export const formatError = (error: number): string =>
  formatNumber(Math.max(error, 1e-4), 2).replace(/(\.\d*[1-9])0+$/, '$1')

/** What to say, beside the finding, of a search that did not reach its target. */
export function convergenceWarning({ search }: LinearFit): string | undefined {
  if (search.method === 'exact' || search.converged) return undefined
  const fault =
    search.error > search.targetError
      ? `its largest Monte Carlo error is ${formatError(search.error)}, and the target was ${formatError(search.targetError)}`
      : 'its chains do not agree'
  return (
    `The search stopped before it met its target: ${fault}. Chains differ by up to ${formatError(search.disagreement)} in an inclusion probability, so read the results as rough. ` +
    'A smaller target error lets the search run longer; fewer predictors, a cap on model size or a sparser model prior make it easier.'
  )
}

function summaryTable(search: SampledSearch): TableBlock {
  return {
    type: 'table',
    id: 'convergence',
    title: 'Precision of the search',
    caption:
      'A scan reconsiders every term once. The Monte Carlo error is the standard error, due to sampling, of the least precise inclusion probability. The gap is the most by which two chains, started far apart, differ on any inclusion probability.',
    columns: columnsFrom(
      [search],
      [
        ['Chains', 'integer', ({ chains }) => chains],
        ['Scans', 'integer', ({ steps }) => steps],
        ['Largest MC error', 'number', ({ error }) => error],
        ['Target', 'number', ({ targetError }) => targetError],
        ['Largest gap', 'number', ({ disagreement }) => disagreement],
        ['Target met', 'text', ({ converged }) => (converged ? 'Yes' : 'No')],
      ],
    ),
  }
}

function traceFigures(fit: LinearFit, { trace, tracedTerms, targetError }: SampledSearch): Figure[] {
  const x = trace.map(({ steps }) => steps)
  const series = (label: string, tone: number, y: number[]): Layer =>
    x.length > 1 ? { mark: 'line', label, tone, x, y } : { mark: 'points', label, tone, x, y }
  const floored = (field: 'error' | 'disagreement'): number[] =>
    trace.map((at) => Math.max(at[field], SMALLEST_PLOTTED))
  return [
    {
      id: 'convergence-error',
      title: 'Error as the search ran',
      caption: 'Both should fall steadily. The search stops once the error is under its target and the chains agree.',
      x: { label: 'Scans', log: true },
      y: { label: 'In inclusion probability', log: true },
      layers: [
        series('MC error', 0, floored('error')),
        series('Gap between chains', 1, floored('disagreement')),
        { mark: 'rule', axis: 'y', at: targetError, label: 'Target' },
      ],
    },
    {
      id: 'convergence-inclusion',
      title: 'The least precise probabilities',
      caption: 'Running estimates of the inclusion probabilities that were hardest to pin down. They should level off.',
      x: { label: 'Scans', log: true },
      y: { label: 'Probability of inclusion', min: 0, max: 1 },
      layers: tracedTerms.map((term, at) =>
        series(
          termName(fit, term),
          at,
          trace.map(({ inclusion }) => inclusion[at]),
        ),
      ),
    },
  ]
}

export const convergenceSection: LinearSection = {
  id: 'convergence',
  title: 'Convergence of the search',
  applies: ({ fit }) => fit.search.method === 'sampled',
  build({ fit }) {
    const search = fit.search as SampledSearch
    const verdict = search.converged
      ? `The search met its target after ${formatInteger(search.steps)} scans. Another seed would rarely move an inclusion probability by more than ${formatError(3 * search.error)}.`
      : `The search did not meet its target in ${formatInteger(search.steps)} scans. The true error may be larger than the estimate below.`
    return [
      paragraph(verdict),
      summaryTable(search),
      { ...figureBlock(...traceFigures(fit, search)), title: 'Convergence' },
    ]
  },
}
