import type { SectionContext, SectionDefinition } from '../../analysis/engine'
import { oncePer } from '../../remember'
import type { LinearAnalysis } from '../analysis'
import type { LinearFit } from '../fit'

export type LinearContext = SectionContext<LinearAnalysis, LinearFit>
export type LinearSection = SectionDefinition<LinearAnalysis, LinearFit>

/** The most rows in a figure that has one for each term. */
export const PLOTTED_TERMS = 20

/** Shares work between the sections of one fit. `compute` must not read the view. */
export const oncePerFit = <Value>(compute: (context: LinearContext) => Value): typeof compute =>
  oncePer(({ fit }: LinearContext) => fit, compute)

/** Whether there is more than one model to weigh. */
export const hasChoice = ({ fit }: LinearContext): boolean => fit.ranking.length > 1

/** The free terms, most probable first. Near 1 only the probabilities of exclusion still differ. */
export const rankedTerms = oncePerFit(({ fit: { space, inclusion } }) =>
  space.free.toSorted((a, b) =>
    Math.min(inclusion[a].posterior, inclusion[b].posterior) > 0.5
      ? inclusion[a].exclusion - inclusion[b].exclusion
      : inclusion[b].posterior - inclusion[a].posterior,
  ),
)
