import type { SectionDefinition } from '../../../analysis/engine'
import { columnsFrom, note, paragraph, warning } from '../../../report/blocks'
import type { Figure } from '../../../report/figure'
import { formatCount, formatInteger } from '../../../report/format'
import type { Block } from '../../../report/report'
import { evenIndexes } from '../../../report/thin'
import type { GpAnalysis } from '../../analysis'
import { CHAINS } from '../chains'
import type { SelectionFit } from '../fit'
import { TOLERANCE, TRACE_POINTS, type Monitor } from '../summary'
import { convergenceWarning, formatRHat, monitorName, worstOf, type Context } from './wording'

const TRACES = 4

function traceFigure(context: Context, monitor: Monitor, index: number): Figure {
  const { quantity, traces } = monitor
  const draws = evenIndexes(context.fit.run.draws, TRACE_POINTS).map((draw) => draw + 1)
  const isScale = quantity !== 'logLikelihood' && quantity !== 'size'
  return {
    id: `trace-${index + 1}`,
    title: monitorName(context, monitor),
    x: { label: 'Draw', min: 0, max: context.fit.run.draws },
    y: { log: isScale && traces.flat().every((value) => value > 0), integer: quantity === 'size' },
    layers: traces.map((y, chain) => ({ mark: 'line', thin: true, tone: chain, x: draws, y })),
  }
}

const isPoor = ({ rHat, effectiveSize }: Monitor): boolean =>
  rHat > TOLERANCE.rHat || effectiveSize < TOLERANCE.effectiveSize

function build(context: Context): Block[] {
  const { fit } = context
  const { monitors, run } = fit
  const { rHat, effectiveSize } = worstOf(fit)
  const trouble = convergenceWarning(context)
  const whole = monitors.filter(({ quantity }) => quantity !== 'theta')
  const slowest = monitors
    .filter(({ quantity }) => quantity === 'theta')
    .sort((a, b) => a.effectiveSize - b.effectiveSize)
  const history = [
    run.restarted > 0 &&
      `During the warm-up, ${formatCount(run.restarted, 'chain')} that had found a much worse fit ${run.restarted > 1 ? 'were' : 'was'} moved to the best one.`,
    run.extension > 1 &&
      `The run was made ${run.extension === 2 ? 'twice' : `${run.extension} times`} as long as planned, to let the chains settle.`,
  ].filter(Boolean)
  return [
    trouble
      ? warning(trouble)
      : paragraph(
          `The ${CHAINS} chains agree: R-hat is at most ${formatRHat(rHat)}, and their ${formatCount(CHAINS * run.draws, 'draw')} are worth at least ${formatInteger(effectiveSize)} independent ones.`,
        ),
    ...(history.length > 0 ? [note(history.join(' '))] : []),
    {
      type: 'figures',
      title: 'Trace plots',
      caption: `One colour for each chain, after the warm-up. They should overlap, with no drift.${slowest.length > 1 ? ' Of the inverse length scales θ, the slowest to mix come first.' : ''}`,
      figures: [...whole, ...slowest].slice(0, TRACES).map((monitor, index) => traceFigure(context, monitor, index)),
    },
    {
      type: 'table',
      id: 'chains',
      title: 'Agreement of the chains',
      caption: `R-hat compares the halves of all the chains, and should be at most ${TOLERANCE.rHat}. The effective sample size counts independent draws, and should be at least ${TOLERANCE.effectiveSize}. Rows that fail are in bold.`,
      marked: monitors.flatMap((monitor, row) => (isPoor(monitor) ? [row] : [])),
      columns: columnsFrom(monitors, [
        ['Quantity', 'text', (monitor) => monitorName(context, monitor)],
        ['Split R-hat', 'number', (monitor) => monitor.rHat],
        ['Effective sample size', 'integer', (monitor) => Math.round(monitor.effectiveSize)],
      ]),
    },
  ]
}

export const convergenceSection: SectionDefinition<GpAnalysis, SelectionFit> = {
  id: 'chains',
  title: 'Convergence',
  build,
}
