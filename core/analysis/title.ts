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
