import { uniqueNamer } from '../report/file-names'
import type { Analysis } from './schema'

export const KIND_LABELS = {
  linear: 'Linear regression',
  gp: 'Gaussian process',
  'james-stein': 'James-Stein shrinkage',
}

/** The user's own title, or one made from the kind of analysis and its response. */
export function analysisTitle({ analysis, title, response }: Analysis): string {
  return title?.trim() || (response === undefined ? KIND_LABELS[analysis] : `${KIND_LABELS[analysis]} of ${response}`)
}

/** The titles of a project's analyses by id, with namesakes numbered in order. */
export function distinctTitles(entries: { id: string; analysis: Analysis }[]): Map<string, string> {
  const unique = uniqueNamer((title, count) => `${title} (${count})`)
  return new Map(entries.map(({ id, analysis }) => [id, unique(analysisTitle(analysis))]))
}
