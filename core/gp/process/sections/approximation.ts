import { columnsFrom } from '../../../report/blocks'
import { formatCount, formatInteger } from '../../../report/format'
import { approximations } from '../../options'
import type { GpSection } from '../../sections/context'
import type { Approximation } from '../approximate'
import type { ProcessFit } from '../fit'
import { modelOf } from '../rows'

export function approximationName({ trials, chosen }: Approximation): string {
  const { kind, size } = trials[chosen]
  return kind === 'vecchia'
    ? `the ${formatInteger(size)} nearest rows (scaled Vecchia)`
    : formatCount(size, 'inducing point')
}

export const approximationSection: GpSection<ProcessFit> = {
  id: 'approximation',
  title: 'Approximation',
  applies: ({ fit }) => fit.approximation !== undefined,
  build(context) {
    const { trials, chosen, heldOutRows } = context.fit.approximation!
    const { scale } = modelOf(context).problem.response
    return [
      {
        type: 'table',
        id: 'approximation',
        title: 'Approximations tried',
        caption: `Each predicted ${formatCount(heldOutRows, 'held-out row')}. A higher log score is better, and the one in bold was used: a slower one must gain at least 0.01. Its intervals are multiplied by the calibration, so that they match its errors.`,
        marked: [chosen],
        columns: columnsFrom(trials, [
          ['Approximation', 'text', ({ kind }) => approximations[kind].label],
          ['Size', 'integer', ({ size }) => size, { help: 'Inducing points, or neighbours' }],
          ['RMSE', 'number', ({ rmse }) => scale * rmse],
          ['Log score', 'number', ({ logScore }) => logScore - Math.log(scale)],
          ['Calibration', 'number', ({ calibration }) => Math.sqrt(calibration)],
        ]),
      },
    ]
  },
}
