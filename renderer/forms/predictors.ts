import type { Regression } from '../../core/analysis/schema'
import type { ColumnOutline } from '../../core/data/view/types'

/** The predictors by name, also where the analysis leaves them to be every other column. */
export function predictorsOf(analysis: Regression, columns: ColumnOutline[]): string[] {
  const weights = analysis.analysis === 'linear' ? analysis.weights : undefined
  const isFree = ({ name, kind }: ColumnOutline): boolean =>
    kind !== 'label' && name !== analysis.response && name !== weights
  return analysis.predictors ?? columns.filter(isFree).map(({ name }) => name)
}
