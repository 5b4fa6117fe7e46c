import type { GpAnalysis } from '../gp/analysis'
import { uniqueNamer } from '../report/file-names'
import type { Analysis } from './schema'

export const KIND_LABELS = {
  linear: 'Linear regression',
  gp: 'Gaussian process',
  'james-stein': 'James-Stein shrinkage',
}

/** A saved draft that the schema refused may lack any field. */
function wayWithManyPredictors({ selection, compression }: Partial<GpAnalysis>): string {
  if (selection && selection.kind !== 'none') return ', with selection'
  return compression && compression.kind !== 'none' ? ', with compression' : ''
}

/** The user's own title, or one made from the kind of analysis and its response. */
export function analysisTitle(analysis: Analysis): string {
  const { title, response } = analysis
  const subject = response === undefined ? '' : ` of ${response}`
  const way = analysis.analysis === 'gp' ? wayWithManyPredictors(analysis) : ''
  return title?.trim() || KIND_LABELS[analysis.analysis] + subject + way
}

/** The titles of a project's analyses by id, with namesakes numbered in order. */
export function distinctTitles(entries: { id: string; analysis: Analysis }[]): Map<string, string> {
  const unique = uniqueNamer((title, count) => `${title} (${count})`)
  return new Map(entries.map(({ id, analysis }) => [id, unique(analysisTitle(analysis))]))
}
