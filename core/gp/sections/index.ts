import type { SectionDefinition } from '../../analysis/engine'
import type { GpAnalysis } from '../analysis'
import type { GpFit } from '../method'
import { methodOf, methods } from '../methods'

export type GpSection = SectionDefinition<GpAnalysis, GpFit>

const findingSection: GpSection = {
  id: 'finding',
  title: 'Finding',
  viewKeys: ['level'],
  build: (context) => methodOf(context.analysis).finding(context),
}

const ownSections = methods.flatMap((method) =>
  method.sections.map((section): GpSection => ({
    ...section,
    applies: (context) => methodOf(context.analysis) === method && (section.applies?.(context) ?? true),
  })),
)

export const gpSections: GpSection[] = [findingSection, ...ownSections]
