import type { Sample } from '../../analysis/sample'
import { InputError } from '../../errors'
import { formatCount, formatInteger } from '../../report/format'
import type { GpAnalysis } from '../analysis'
import { noPredictorVaries, requireDefaults } from '../refusals'
import { LIMITS } from './options'

function requireCompatible({ selection, compression }: GpAnalysis): void {
  if (selection.kind !== 'none') {
    throw new InputError(
      `Selection (“${selection.kind}”) and compression (“${compression.kind}”) cannot be used together, because compression mixes all the predictors and leaves none to select. Set one to “none”: keep selection if a few predictors matter, and compression if many move together.`,
    )
  }
}

/** At most the columns of X: a constant predictor is counted, although it has none. */
export const columnCount = ({ predictors }: Sample): number =>
  predictors.reduce((sum, { levels }) => sum + (levels?.length ?? 1), 0)

function requireSize(sample: Sample): void {
  const [rows, predictors, columns] = [sample.rows.length, sample.predictors.length, columnCount(sample)]
  if (predictors === 0) throw noPredictorVaries([])
  if (predictors > LIMITS.predictors) {
    throw new InputError(
      `There are ${formatCount(predictors, 'predictor')}, and compression is limited to ${formatInteger(LIMITS.predictors)}. Leave some out.`,
    )
  }
  if (columns > LIMITS.columns || columns * rows > 3 * LIMITS.cells) {
    const { name, levels } = sample.predictors.reduce((a, b) =>
      (b.levels?.length ?? 0) > (a.levels?.length ?? 0) ? b : a,
    )
    const most = Math.min(LIMITS.columns, Math.floor((3 * LIMITS.cells) / rows))
    if (levels) {
      throw new InputError(
        `With a column for each category the predictors make ${formatCount(columns, 'column')}, and with ${formatCount(rows, 'row')} compression is limited to ${formatInteger(most)}. Leave out those with the most categories, such as “${name}” with ${formatInteger(levels.length)}.`,
      )
    }
  }
  const mostRows = Math.min(LIMITS.rows, Math.floor(LIMITS.cells / predictors))
  if (rows > mostRows) {
    throw new InputError(
      `There are ${formatCount(rows, 'row')}, and with ${formatCount(predictors, 'predictor')} compression is limited to ${formatInteger(mostRows)}. Filter the rows${mostRows < LIMITS.rows ? ', or leave out some predictors' : ''}.`,
    )
  }
  if (rows < LIMITS.leastRows) {
    throw new InputError(
      `Compression is chosen by predicting held-out rows, which needs at least ${LIMITS.leastRows} complete rows, and there are ${rows}. Add rows, or use the linear model.`,
    )
  }
}

/** Refuses what cannot be done, before any work. */
export function requireCompressible(sample: Sample, analysis: GpAnalysis): void {
  requireCompatible(analysis)
  requireDefaults(analysis, 'compression')
  requireSize(sample)
}
